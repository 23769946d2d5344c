"""The clauses that an attack can have, one to a file."""

from pf_tracker.monsters.clauses.clause import Clause, Consequence
from pf_tracker.monsters.clauses.drain import Drain
from pf_tracker.monsters.clauses.effect import Effect
from pf_tracker.monsters.clauses.extra_damage import ExtraDamage
from pf_tracker.monsters.clauses.if_all_hit import IfAllHit
from pf_tracker.monsters.clauses.no_defense import NoDefense
from pf_tracker.monsters.clauses.on_natural import OnNatural
from pf_tracker.monsters.clauses.once_a_round import OnceARound
from pf_tracker.monsters.clauses.plus import Plus
from pf_tracker.monsters.clauses.save import Save
from pf_tracker.monsters.clauses.sure_against import SureAgainst
from pf_tracker.monsters.clauses.targets import Targets
from pf_tracker.monsters.clauses.uses import Recharge, UsesAFight

SAVE, PLUS, NO_DEFENSE = Save(), Plus(), NoDefense()
CLAUSES: tuple[Clause, ...] = (
    SAVE,
    Effect(),
    ExtraDamage(),
    Drain(),
    PLUS,
    NO_DEFENSE,
    Targets(),
    IfAllHit(),
    OnNatural(),
    SureAgainst(),
    OnceARound(),
    Recharge(),
    UsesAFight(),
)
"""In the order of an attack's words and of its form."""
CONSEQUENCES = sorted(
    (clause for clause in CLAUSES if isinstance(clause, Consequence)), key=lambda clause: clause.comes_last
)
"""In the order that they land."""
