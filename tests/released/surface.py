"""Describes the public surface as one fact a line, so that growth only ever adds lines.

`python -m released.surface` prints it, for a release's `surface.txt`.
"""

import ast
import dataclasses
import enum
import inspect
import re
from types import SimpleNamespace

import parlorbot
import parlorbot_lexicon
from parlorbot import config
from parlorbot.cli import parser
from parlorbot.game import load_game
from parlorbot.plugins import discover
from parlorbot_sandbox import fixtures
from parlorbot_sandbox.discord import model, people, simulator, world
from parlorbot_sandbox.parlor import Parlor

PACKAGES = [parlorbot, parlorbot_lexicon]
# What a test gets from the fixtures.
TEST_CLASSES = [
    *(Parlor, people.Person, world.World, simulator.Simulator),
    *(model.Message, model.Interaction, model.Channel, model.Server, model.Role),
]
_NEEDS = re.compile(r"(.+) needs (\d+) arguments")
_RANGE = re.compile(r"(.*) ranges from (\S+) to (\S+)")


def facts():
    found = [*_python(), *_fixtures(), *_program()]
    for game in (*discover().builtin_games, *discover().games):
        found += _game(load_game(game), game.name, game.settings())
    return sorted(set(found))


def broken(released, current):
    """The released facts that no longer hold. A range may have widened, or a call need less."""
    needs = {m[1]: int(m[2]) for m in map(_NEEDS.fullmatch, current) if m}
    ranges = {m[1]: (float(m[2]), float(m[3])) for m in map(_RANGE.fullmatch, current) if m}

    def has_widened(fact):
        if call := _NEEDS.fullmatch(fact):
            return needs.get(call[1], int(call[2]) + 1) <= int(call[2])
        old = _RANGE.fullmatch(fact)
        low, high = ranges.get(old and old[1], (1, 0))
        return bool(old) and low <= float(old[2]) and float(old[3]) <= high

    return [fact for fact in sorted(set(released) - set(current)) if not has_widened(fact)]


def _python():
    for package in PACKAGES:
        for name in package.__all__:
            yield from _thing(f"{package.__name__}.{name}", getattr(package, name))


def _thing(name, thing):
    yield f"{name} exists"
    if isinstance(thing, enum.EnumType):
        yield from (f"{name}.{each.name} is {each.value}" for each in thing)
    elif inspect.isclass(thing):
        yield from _class(name, thing)
    elif inspect.isfunction(thing):
        yield from _call(name, thing)


def _class(name, cls, made_by_users=True):
    ours = [each for each in cls.__mro__ if each.__module__.startswith("parlorbot")]
    bases = (each for each in cls.__mro__[1:-1] if each.__module__ in ("builtins", "peewee"))
    yield from (f"{name} is a {each.__name__}" for each in bases if each.__name__[0] != "_")
    init = next((vars(each)["__init__"] for each in ours if "__init__" in vars(each)), None)
    if init and made_by_users and cls not in (parlorbot.Context, parlorbot.Server):
        yield from _call(name, init)
    members = {key for each in ours for key in (*vars(each), *inspect.get_annotations(each))}
    members |= {key for each in ours for key in _assigned(each)}
    for member in (each for each in members if not each.startswith("_")):
        yield f"{name}.{member} exists"
        if inspect.isroutine(value := getattr(cls, member, None)):
            yield from _call(f"{name}.{member}", value)


def _assigned(cls):
    nodes = ast.walk(ast.parse(inspect.getsource(cls)))
    stored = (it for it in nodes if isinstance(it, ast.Attribute) and type(it.ctx) is ast.Store)
    return [each.attr for each in stored if ast.unparse(each.value) == "self"]


def _call(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    needed = [p for p in parameters if p.default is p.empty and p.kind not in stars]
    yield f"{name}() needs {len(needed)} arguments"
    for place, each in enumerate(parameters):
        if each.kind in stars:
            where = f" from place {place}" if each.kind is each.VAR_POSITIONAL else ""
            yield f"{name}() takes {stars[each.kind]}{where}"
            continue
        if each.kind is not each.KEYWORD_ONLY:
            called = "" if each.kind is each.POSITIONAL_ONLY else f" as {each.name}"
            yield f"{name}() takes place {place}{called}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{name}() takes {each.name}="
        if each.default is not each.empty:
            default = getattr(each.default, "__name__", None) or repr(each.default)
            yield f"{name}() has {each.name}={default} by default"


def _fixtures():
    for name, value in vars(fixtures).items():
        if type(value).__name__.startswith("FixtureFunction") and not name.startswith("_"):
            yield f"fixture {name} exists"
    options = []
    fixtures.pytest_addoption(SimpleNamespace(addoption=lambda flag, **_: options.append(flag)))
    yield from (f"pytest takes {flag}" for flag in options)
    for cls in TEST_CLASSES:
        yield from _class(f"fixtures' {cls.__name__}", cls, made_by_users=False)
    for each in dataclasses.fields(config.Config):
        yield f"open_parlor() takes {each.name}="


def _program():
    for key in config._READERS:
        default = str(getattr(config.Config(), key)).replace("\\", "/")  # a path, on Windows
        yield f"settings.toml has {key}, {default} by default"
    program = parser(discover())
    [commands] = [each.choices for each in program._actions if isinstance(each.choices, dict)]
    for name, command in {"": program, **commands}.items():
        called = f"`{f'parlorbot {name}'.strip()}`"
        places = [each for each in command._actions if not each.option_strings]
        yield f"{called} needs {sum(each.nargs is None for each in places)} arguments"
        yield from (f"{called} takes {it.metavar} in place {n}" for n, it in enumerate(places))
        for action in command._actions:
            yield from (f"{called} takes {flag}" for flag in action.option_strings)


def _game(spec, name, defaults):
    for command in spec.commands:
        slash = command.slash_name
        yield f"{slash} needs {[each.name for each in command.parameters if each.required]}"
        yield f"{slash} is for managers"
        if not command.managers:
            yield f"{slash} is for anyone"
        yield from (f"{slash} is !{name} {' '.join(words)}" for words in command.text_names)
        for words in command.bare_names:
            yield f"{slash} is !{' '.join(words)} in its game's channels"
            if command.bare != "held":
                yield f"{slash} is !{' '.join(words)} anywhere"
        if command.default:
            yield f"{slash} is !{name}"
        if command.unprefixed:
            yield f"{slash} may be typed without the prefix"
        for place, each in enumerate(command.parameters):
            yield f"{slash} takes {each.name} in place {place}"
            yield from _values(f"{slash} {each.name}", each.kind)
    for each in spec.all_settings.values():
        default = each.kind.store(getattr(defaults, each.name))
        yield f"setting {name}.{each.name} is {default} by default"
        yield from _values(f"setting {name}.{each.name}", each.kind)
    # Stored timers and posted buttons know their handlers by name, and hold their arguments.
    for what, handlers in (("button", spec.buttons), ("timer", spec.timers)):
        for stored_name, declared in handlers.items():
            parameters = list(inspect.signature(declared.handler).parameters.values())[1:]
            hints = [str(getattr(each.annotation, "__name__", "any")) for each in parameters]
            for size in range(sum(p.default is p.empty for p in parameters), len(parameters) + 1):
                yield f"{what} {name}.{stored_name} takes ({', '.join(hints[:size])})"


def _values(name, kind):
    yield f"{name} takes a {type(kind).__name__.removesuffix('Kind').lower()}"
    yield from (f"{name} may be {choice}" for choice in getattr(kind, "choices", ()))
    if bounds := getattr(kind, "bounds", None) or getattr(kind, "length", None):
        yield f"{name} ranges from {bounds.low} to {bounds.high}"
    if inner := getattr(kind, "inner", None) or getattr(kind, "of", None):
        yield from _values(name, inner)


if __name__ == "__main__":
    print(*facts(), sep="\n")
