"""Random command lines for any game, made from the verb registry. Most are sound; some are mangled or junk."""

from pf_tracker.commands.session.offers import on_offer, options_of
from pf_tracker.errors import Refused
from pf_tracker.fight.model import opposite
from pf_tracker.game.verbs import EDGE_WORDS, GROUPS, Amount, Number, Pairs, Text, Who, Word
from pf_tracker.text import quoted

JUNK = (
    *'",@=*_:-0d²٣ßİ龍🐺{\\\x00\t\ud800',
    *('""', "-1", "d0", "1e9", "{other}", "%s", "\x1b[2J", "e\u0301"),
    *("a[/]b", "Zo'ra", "999999999d6", "9" * 30, "x" * 80, "hp=", "=3", "a=b=c", "party", "foes", "up", "Rat 2"),
)
NAMES = ("Ash", "Old Tom", "Rat", "Rat 2", "Zo'ra", "a[/]b", "b", "7", "adv", "party", "龍", '"Tom, Jr."', '"x=y"')
DICE = ("0", "1", "3", "7", "12", "40", "d6", "2d6+1", "d6 + d8", "d4-3", "d%")
SMALL_DICE = ("1", "2", "3", "d3")

_WEIGHTS = {"attack": 10, "next": 12, "damage": 5, "use": 5, "set": 4, "add": 3, "heal": 2, "condition": 3, "end": 0.3}
_ON_FILES = ("import", "export", "report", "saveas", "party")


REWRITING = ("fix", "strike", "insert", "restore")


def any_line(random, session):
    """No line names a file to read or write: random text could be any path."""
    offered = on_offer(session)
    everyone = session.fight.present()
    if offered and random.random() < 0.4:
        line = filled(random.choice(offered).command, _name(random, everyone))
    elif everyone and random.random() < 0.15 and (options := options_of(session, random.choice(everyone))):
        line = filled(random.choice(options).command, _name(random, everyone))
    else:
        verbs = [verb for verb in session.verbs.values() if verb.name not in _ON_FILES]
        (verb,) = random.choices(verbs, [_WEIGHTS.get(each.name, 1) for each in verbs])
        line = " ".join([verb.name, *_arguments(random, session, verb)])
    if random.random() < 0.25:
        line += " @ " + " ".join(str(random.choice((1, 1, 2, 4, 20))) for _ in range(random.randint(1, 3)))
    return _mangled(random, line) if random.random() < 0.15 else line


def filled(command, name):
    """An offered command with its target picked."""
    return " ".join(name if word == "_" else word for word in command.split(" "))


def _name(random, everyone):
    return quoted(random.choice(everyone).name) if everyone else "nobody"


def _mangled(random, line):
    verb, _, rest = line.partition(" ")
    cut = random.randint(0, len(rest))
    junk = random.choice(JUNK)
    return f"{verb} " + random.choice((rest[:cut], rest[:cut] + junk + rest[cut:], f"{junk} {rest}", f"{rest} {junk}"))


def _arguments(random, session, verb):
    """Later choices depend on earlier arguments, so those are kept as the parser would have them."""
    fight, given = session.fight, {}
    for param in verb.params:
        if param.optional and random.random() < 0.5:
            if isinstance(param, Who) and param.acting:
                if fight.acting is None:
                    return
                given[param.name] = fight.acting
            continue
        match param:
            case Who():
                aimed = "actor" in given and random.random() < 0.9
                if not (
                    everyone := list(
                        filter(param.among.holds, fight.present(opposite(given["actor"].side) if aimed else None))
                    )
                ):
                    return
                chosen = random.choices(everyone, k=random.choice((1, 1, 1, 2)) if param.many else 1)
                given[param.name] = chosen if param.many else chosen[0]
                text = ",".join(random.choice((quoted(each.name), each.tag)) for each in chosen)
                if param.many and random.random() < 0.05:
                    text = random.choice([*GROUPS, "r*"])
            case Word():
                choices = [*_options(param, fight, given), *(NAMES if param.free else ())] or JUNK
                chosen = random.choices(choices, k=random.randint(1, 2) if param.many else 1)
                given[param.name], text = tuple(chosen) if param.many else chosen[0], " ".join(chosen)
            case Amount():
                text = random.choice(SMALL_DICE if param.name == "count" else DICE)
            case Number():
                text = str(random.randint(param.low, min(param.high, param.low + 4)))
            case Text():
                suggested = list(param.suggest("")) if param.suggest else []
                text = given[param.name] = random.choice(suggested if suggested and random.random() < 0.8 else NAMES)
            case Pairs():
                fields = param.fields(fight, given)
                chosen = random.sample(list(fields), min(len(fields), random.randint(1, 3)))
                text = " ".join(f"{field.name}={_value(random, field)}" for field in chosen)
        yield f"{param.name}={text}" if param.keyed else text


def _options(param, fight, given):
    try:
        return param.options(fight, given)
    except Refused:
        return EDGE_WORDS


def _value(random, field):
    match field.kind:
        case "number":
            return random.randint(field.low, min(field.high, field.low + random.choice((3, 20))))
        case "dice":
            return random.choice(SMALL_DICE if field.name == "pack" else DICE)
        case "choice":
            return random.choice(list(field.choices))
        case "list" | "lines":
            return ",".join(random.choices(list(field.choices) or NAMES, k=random.choice((0, 1, 2, 3, 12))))
    return random.choice(NAMES)
