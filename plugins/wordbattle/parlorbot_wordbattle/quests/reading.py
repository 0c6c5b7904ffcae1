"""This module reads a file's text as a `Quest`. docs/writing-quests.md has the format."""

import functools
import re
import tomllib
from typing import Any, cast, get_args

from parlorbot import Refused
from parlorbot.kit import parse_toml
from parlorbot_lexicon import Tier
from parlorbot_wordbattle.quests.fields import LONGEST_NAME, Faulty, Fields, plain
from parlorbot_wordbattle.quests.story import Condition, Line, Quest, Scene, Test, Trial, Way, Who
from parlorbot_wordbattle.rules.clues import ROUND_SECONDS
from parlorbot_wordbattle.rules.puzzles import LONGEST, SHORTEST

MOST_PLAYERS = 10
MOST_CHOICES = 10
LONGEST_TEXT = 2000
LONGEST_LABEL = 80

# A heading has only one meaning, whatever its letter case and however many brackets it has.
_HEADING = re.compile(r"(?im)^[ \t]*\[\[? *(scene(?:\.\w+)?) *\]\]?(?=[ \t]*(?:#|$))")
_IF = re.compile(r"\[ *if\b([^\]]*)\](?!\() *", re.IGNORECASE)
_TEST = re.compile(r"(not )?(?:([0-9]{1,6}) )?([\w -]+)")


@functools.lru_cache(maxsize=64)
def read(source: str) -> Quest:
    """Raises `Faulty`. Whether the scenes fit together is for `checks` to say."""
    faults: list[str] = []
    fields = Fields("quest", _parse(source), "", faults)
    fields.require("title", "The Lost Sock")
    scenes: dict[str, Scene] = {}
    for number, table in enumerate(fields.tables("scene", "[[scene]]"), 1):
        scene = _scene(table, number, faults)
        if scene.name and scene.name in scenes:
            fields.fault(f'Two scenes are named "{scene.name}". Rename one.')
        scenes[scene.name] = scene
    if not scenes:
        fields.fault("There are no scenes. Start each with a line that says [[scene]].")
    quest = Quest(
        title=fields.line("title", 60),
        blurb=fields.line("blurb", 200),
        players=fields.span("players", (1, MOST_PLAYERS), 1, MOST_PLAYERS),
        record=plain(fields.line("record", LONGEST_NAME)),
        scenes=scenes,
        source=source,
    )
    if faults:
        raise Faulty(*faults)
    return quest


def _parse(source: str) -> dict[str, Any]:
    try:
        return parse_toml(_HEADING.sub(lambda found: f"[[{found[1].lower()}]]", source))
    except tomllib.TOMLDecodeError as error:
        raise Faulty(_explain(str(error), source)) from None
    except (Refused, ValueError) as error:
        raise Faulty(str(error) if type(error) is Refused else "Shorten its long number.") from None


def _explain(error: str, source: str) -> str:
    found = re.search(r"at line (\d+)", error)
    before = source.split("\n")[: int(found[1]) if found else None]
    names = re.findall(r'(?im)^[ \t]*name[ \t]*=[ \t]*"(.+)"', "\n".join(before))
    if not found:
        advice = "A quote or a bracket is opened and never closed. Close it."
    elif re.search("= *[“”‘’]|[”’] *$", before[-1]):
        advice = 'Put straight "quotes" around a value, not curly ones.'
    elif re.search("twice|overwrite", error):
        advice = "Give each key once in a scene, and start each scene with [[scene]]."
    elif "\\" in before[-1]:
        advice = "Write a backslash twice."
    else:
        advice = 'Write key = "value", with """three quotes""" around text that has several lines.'
    place = f'scene "{plain(names[-1])}": ' if names else ""
    return f"{place}This is not valid TOML: {error}. {advice}"


def _scene(table: dict[str, Any], number: int, faults: list[str]) -> Scene:
    name = next((plain(str(value)) for key, value in table.items() if plain(key) == "name"), "")
    fields = Fields("scene", table, f'scene "{name}"' if name else f"scene {number}", faults)
    fields.require("name", "kitchen")
    trials = fields.tables("trial", "[scene.trial]")
    scene = Scene(
        name=plain(fields.line("name", LONGEST_NAME)),
        lines=tuple(_line(fields, each) for each in fields.text("text", LONGEST_TEXT).splitlines()),
        remember=fields.names("remember"),
        forget=fields.names("forget"),
        gold=fields.number("gold", 0, 0, 1000),
        button=fields.line("button", LONGEST_LABEL),
        detours=_ways(fields, "detour"),
        next=fields.names("next"),
        pick_hero=fields.flag("pick_hero"),
        choices=_ways(fields, "choice"),
        trial=_trial(Fields("trial", trials[0], fields.place, faults)) if trials else None,
        ending=fields.line("ending", 60),
        defeat=fields.flag("defeat"),
    )
    if len(trials) > 1:
        fields.fault("It has more than one trial. Give each a scene of its own.")
    _check_shape(fields, scene)
    return scene


def _check_shape(fields: Fields, scene: Scene) -> None:
    ways_out = [key for key in ("next", "choice", "trial", "ending") if key in fields]
    if not ways_out:
        fields.fault('It leads nowhere. Give it "next", choices, a trial or an "ending".')
    elif len(ways_out) > 1:
        fields.fault(f"It has {' and '.join(ways_out)}. Keep one, and move the rest to new scenes.")
    elif ways_out[0] in ("next", "ending"):
        fields.require(ways_out[0], "kitchen" if "next" in fields else "Home and Dry")
    if "next" not in fields or scene.gold or scene.pick_hero:
        fields.require("text", "It is raining.")
    if scene.pick_hero and "next" not in fields:
        fields.fault('"pick_hero" needs "next". Pick the hero in a scene of its own.')
    if scene.defeat and "ending" not in fields:
        fields.fault('"defeat" needs an "ending". Add one, or delete it.')
    if len(scene.choices) > MOST_CHOICES:
        fields.fault(f"It has {len(scene.choices)} choices. Keep {MOST_CHOICES} at most.")
    if scene.choices and all(way.condition.alternatives for way in scene.choices):
        fields.fault('Every choice has an "if", so a party could be stuck. Leave one without.')


def _line(fields: Fields, written: str) -> Line:
    text = written.strip()
    found = _IF.match(text)
    rest = text[found.end() :] if found else text
    if _IF.search(rest):
        fields.fault("An [if ...] only works at the start of a line. Move it to a new one.")
    return Line(rest, _condition(fields, found[1]) if found else Condition())


def _condition(fields: Fields, written: str) -> Condition:
    alternatives = []
    for alternative in " ".join(written.casefold().split()).split(" or "):
        tests = [_TEST.fullmatch(each) for each in alternative.split(" and ")]
        if not all(tests):
            advice = 'Write it like "key", "not key", "3 coins" or "key and not torch".'
            fields.fault(f'I can\'t read the condition "{written.strip()}". {advice}')
        alternatives.append(tuple(Test(plain(t[3]), int(t[2] or 1), not t[1]) for t in tests if t))
    return Condition(tuple(alternatives))


def _ways(scene: Fields, kind: str) -> tuple[Way, ...]:
    ways = []
    for number, table in enumerate(scene.tables(kind, f"[[scene.{kind}]]"), 1):
        fields = Fields(kind, table, f"{scene.place}, {kind} {number}", scene.faults)
        fields.require("next", "kitchen")
        fields.require(*(("label", "Open the door") if kind == "choice" else ("if", "key")))
        written = fields.line("if", 200)
        condition = _condition(fields, written) if written else Condition()
        label = fields.line("label", LONGEST_LABEL)
        changes = fields.names("remember"), fields.names("forget")
        ways.append(Way(fields.names("next"), condition, label, *changes))
    return tuple(ways)


def _trial(fields: Fields) -> Trial:
    fields.require("win", "kitchen")
    fields.require("lose", "cellar")
    if "words" in fields:
        for key in ("length", "tier", "category", "harder_every"):
            if key in fields:
                fields.fault(f'The trial lists its own "words", so "{key}" does nothing. Drop one.')
    tier = fields.one_of("tier", ("common", "everyday", "uncommon", "rare"))
    return Trial(
        count=fields.number("count", 1, 1, 20),
        misses=fields.number("misses", 0, 0, 20),
        seconds=fields.number("seconds", ROUND_SECONDS, 10, 600),
        who=cast(Who, fields.one_of("who", get_args(Who))),
        words=tuple(dict.fromkeys(fields.names("words"))),
        lengths=fields.span("length", (4, 7), SHORTEST, LONGEST),
        tier=Tier[tier.upper()],
        category=plain(fields.line("category", LONGEST_NAME)).replace("_", " ") or None,
        harder_every=fields.number("harder_every", 0, 0, 100),
        win=fields.names("win"),
        lose=fields.names("lose"),
    )
