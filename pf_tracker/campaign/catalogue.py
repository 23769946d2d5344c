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
    lines = {rules: PartyLine(campaign, rules) for rules in {entry.header.rules for entry in listing.fights}}
    ends = {rules: line.ends() for rules, line in lines.items()}
    lost = [holder for line in lines.values() for holder in line.losses.missing(listing)]
    for entry in listing.fights:
        rivals = ends[entry.header.rules]
        is_sure = len(rivals) == 1 and all(holder.rules != entry.header.rules for holder in lost)
        has_party = any(end is entry for end in rivals)
        remark = ("has the party" if is_sure else "may have the party") if has_party else ""
        remark = ", ".join(filter(None, (remark, "cut off" * entry.cut_off)))
        listed.append(Listed(entry.path, entry, "a what-if" if entry.header.branch_of else remark, has_party))
    current = {entry.header.id: entry.path.name for entry in listing.fights}
    for entry in sorted(listing.superseded, key=lambda entry: entry.path):
        if entry.path.parent != campaign.saved.spares:
            listed.append(Listed(entry.path, entry, f"{current[entry.header.id]} has all of it", is_copy=True))
    listed += [Listed(broken.path, None, broken.problem) for broken in listing.broken]
    for holder in lost:
        path = campaign.saved.whereabouts.path_of(holder.file)
        listed += [] if path.exists() else [Listed(path, None, f"{path.name}: it had the party, and is missing.")]
    return listed + [Listed(entry.path, entry, is_example=True) for entry in campaign.examples()]
