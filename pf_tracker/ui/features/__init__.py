"""All that the tracker's screen does beyond running commands, one feature a file.

They are all loaded at launch, so each imports its screens only when it opens them.
"""

from pf_tracker.ui.features.adventure import Adventuring
from pf_tracker.ui.features.campaign import CampaignFights
from pf_tracker.ui.features.campaigns import Campaigns
from pf_tracker.ui.features.forecast import LiveForecast
from pf_tracker.ui.features.forms import Forms
from pf_tracker.ui.features.guidance import Guidance
from pf_tracker.ui.features.importing import Importing
from pf_tracker.ui.features.last_time import LastTime
from pf_tracker.ui.features.lookup import LookingUp
from pf_tracker.ui.features.menus import Menus
from pf_tracker.ui.features.played_over import PlayedOver
from pf_tracker.ui.features.reminders import Reminders
from pf_tracker.ui.features.review import Review
from pf_tracker.ui.features.settings import Settings
from pf_tracker.ui.features.sharing import Sharing
from pf_tracker.ui.features.shopping import Shopping
from pf_tracker.ui.features.treasure import Treasure
from pf_tracker.ui.features.workbench import Preparing

FEATURES = (
    Treasure,
    Forms,
    Menus,
    LookingUp,
    Shopping,
    LiveForecast,
    Preparing,
    Adventuring,
    Review,
    Reminders,
    Sharing,
    PlayedOver,
    Campaigns,
    CampaignFights,
    Importing,
    Settings,
    LastTime,
    Guidance,
)
"""In the order of their verbs, offers and badges."""
