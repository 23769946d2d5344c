"""Every file that the list of fights shows, with what there is to say of it."""

from pathlib import Path
from typing import NamedTuple

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.party_line import PartyLine
from pf_tracker.storage.fight_list import Entry


class Listed(NamedTuple):
    path: Path
    entry: Entry | None
    """None if it cannot be read."""
    remark: str = ""
    has_party: bool = False
    is_copy: bool = False
    is_example: bool = False


def catalogue(campaign: Campaign) -> list[Listed]:
    """The campaign's fights, newest first; older copies; those that cannot be read; then the recorded examples."""
    listing, listed = campaign.saved.listing(), []
    ends = {rules: PartyLine(campaign, rules).ends() for rules in {entry.header.rules for entry in listing.fights}}
    for entry in listing.fights:
        rivals = ends[entry.header.rules]
        has_party = any(end is entry for end in rivals)
        remark = ("has the party" if len(rivals) == 1 else "may have the party") if has_party else ""
        remark = ", ".join(filter(None, (remark, "cut off" * entry.cut_off)))
        listed.append(Listed(entry.path, entry, "a what-if" if entry.header.branch_of else remark, has_party))
    current = {entry.header.id: entry.path.name for entry in listing.fights}
    for entry in sorted(listing.superseded, key=lambda entry: entry.path):
        if entry.path.parent != campaign.saved.spares:
            listed.append(Listed(entry.path, entry, f"{current[entry.header.id]} has all of it", is_copy=True))
    listed += [Listed(broken.path, None, broken.problem) for broken in listing.broken]
    return listed + [Listed(entry.path, entry, is_example=True) for entry in campaign.examples()]
