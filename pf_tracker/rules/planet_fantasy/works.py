"""Glassteel and resonance, which take several checks and several days."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker.errors import Refused
from pf_tracker.fight.events import PASSES
from pf_tracker.fight.model import Combatant, Mark, Thing
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import belongings, checks, gear, purse
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of, talents
from pf_tracker.text import counted

_STAGES = Mark("work-stages", "lasting")
_PASSED = Mark("work-passed", "lasting")
_DAYS = Mark("work-days", "lasting")
"""These three are about the work's id in the book."""
_ON = Mark("work-on", "lasting")
"""It is about the label of the thing being infused. A scientist infuses one at a time."""


class Project(NamedTuple):
    """A work that has been begun and paid for."""

    work: str
    stages: int
    passed: int = 0
    days: int = 0
    on: str = ""


def projects(book: Book, maker: Combatant) -> Iterator[Project]:
    on = next((mark.about for mark in maker.marks if mark.name == _ON.name), "")
    for name, work in book.works.items():
        if stages := maker.marked(_STAGES, name):
            passed, days = maker.marked(_PASSED, name), maker.marked(_DAYS, name)
            yield Project(name, stages, passed, days, on if work.infused else "")


def name_of(book: Book, project: Project) -> str:
    work = book.works[project.work]
    if not work.infused:
        return f"{project.stages} cm of +{work.bonus} glassteel"
    return f"+{work.bonus} resonance" + (f" for the {project.on}" if project.on else "")


def progress(project: Project) -> str:
    return f"{project.passed} of {counted(project.stages, 'stage')} after {counted(project.days, 'day')}"


def can_infuse(book: Book, maker: Combatant) -> bool:
    return "recipes" in talents(book, sheet_of(maker))


def infusible(book: Book, maker: Combatant) -> list[Thing]:
    """What they carry that resonance takes to. Of several alike, it is the one in use."""
    kinds = {
        *gear.weapons(book, sheet_of(maker)),
        *(name for name, armor in book.armor.items() if armor.worn != "hand"),
    }
    found: dict[str, Thing] = {}
    for thing in gear.owned(book, maker):
        if thing.kind in kinds:
            found.setdefault(thing.label, thing)
    return list(found.values())


def work_on(play: Play, maker: Combatant, name: str, words: tuple[str, ...], on: str, cm: int) -> None:
    """One check. The first also buys all the materials."""
    book = book_of(play)
    work = book.works[name]
    play.require_able(maker)
    if cm if work.infused else on:
        raise Refused("cm= is for glassteel, and on= for resonance.")
    if on:
        maker = _give_up_what_is_gone(play, maker)
    project = next((project for project in projects(book, maker) if project.work == name), None)
    if project and cm not in (0, project.stages):
        raise Refused(f"{maker.name} is still making {name_of(book, project)}.")
    thing = _to_infuse(book, maker, on, work.bonus) if on else None
    if project and project.on:
        if thing and thing.label != project.on:
            raise Refused(f"{maker.name} is still making {name_of(book, project)}.")
        if not (thing := _carried(book, maker, project.on)):
            raise Refused(f"{maker.name} no longer carries the {project.on}.", advice="on= begins on something else.")
    label = thing.label if thing else ""
    project = project._replace(on=label) if project else _begin(play, maker, name, label, cm)
    outcome = checks.task(play, maker, "alchemy", words, hd=work.hd, what=f"making {book.name(name)}")
    days = work.days_a_stage if outcome in PASSES else book.numbers.days_a_failure
    project = project._replace(passed=project.passed + (outcome in PASSES), days=project.days + days)
    is_over = outcome == "fumble" or project.passed == project.stages
    _record(play, maker, Project(name, 0) if is_over else project)
    if outcome == "fumble":
        result = "no resonance takes hold" if work.infused else "the glass is brittle"
        play.tell(maker, f"ruins the work: {result}, and the materials are lost.")
    elif is_over:
        _finish(play, maker, project, thing)
    else:
        result = "completes a stage" if outcome in PASSES else "needs another day and another check"
        play.tell(maker, f"{result}: {progress(project)}.")


def _carried(book: Book, maker: Combatant, label: str) -> Thing | None:
    return next((thing for thing in infusible(book, maker) if thing.label == label), None)


def _give_up_what_is_gone(play: Play, maker: Combatant) -> Combatant:
    book = book_of(play)
    for project in projects(book, maker):
        if project.on and not _carried(book, maker, project.on):
            play.tell(maker, f"gives up {name_of(book, project)}, and the materials are lost.")
            _record(play, maker, Project(project.work, 0))
    return play.now(maker)


def _begin(play: Play, maker: Combatant, name: str, on: str, cm: int) -> Project:
    book = book_of(play)
    work = book.works[name]
    if work.infused and not can_infuse(book, maker):
        raise Refused("Only a scientist can infuse resonance.")
    for other in projects(book, maker):
        if work.infused and book.works[other.work].infused:
            raise Refused(f"{maker.name} is still making {name_of(book, other)}.")
    project = Project(name, work.bonus if work.infused else cm or 1, on=on)
    price = work.price * (cm or 1)
    purse.require(maker, price)
    play.tell(
        maker, f"begins {name_of(book, project)}, with {counted(price, 'tal')} of materials.", explains=purse.TALS
    )
    purse.pay(play, maker, price)
    return project


def _to_infuse(book: Book, maker: Combatant, words: str, bonus: int) -> Thing:
    label = belongings.find(book, maker, words).label
    if not (thing := _carried(book, maker, label)):
        raise Refused(f"The {label} cannot be resonant; only weapons and armor can.")
    if thing.plus >= bonus:
        raise Refused(f"The {thing.name or thing.kind} is +{thing.plus} already.")
    return thing


def _record(play: Play, maker: Combatant, project: Project) -> None:
    for mark, value in ((_STAGES, project.stages), (_PASSED, project.passed), (_DAYS, project.days)):
        play.mark(maker, mark, value, project.work)
    if book_of(play).works[project.work].infused:
        for mark in maker.marks:
            if mark.name == _ON.name and mark.about != project.on:
                play.mark(maker, _ON, 0, mark.about)
        if project.on:
            play.mark(maker, _ON, about=project.on)


def _finish(play: Play, maker: Combatant, project: Project, thing: Thing | None) -> None:
    book, maker = book_of(play), play.now(maker)
    work = book.works[project.work]
    play.tell(maker, f"finishes {name_of(book, project)}, after {counted(project.days, 'day')}.")
    if not work.infused:
        belongings.award(play, maker, [Thing(name=f"glassteel +{work.bonus} ({project.stages} cm)")])
    elif thing:
        owned = gear.owned(book, maker)
        owned[owned.index(thing)] = replace(thing, plus=work.bonus)
        gear.own(play, maker, owned)
