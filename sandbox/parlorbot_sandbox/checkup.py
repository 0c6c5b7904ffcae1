"""This module checks what every game must get right. The `check_game` fixture runs it."""

from collections.abc import Callable
from types import ModuleType

from peewee import fn

from parlorbot import Game, GlobalModel, Model, hookimpl
from parlorbot.builtins.authoring import schema
from parlorbot.engine.spec import GameSpec
from parlorbot.game import load_game
from parlorbot.plugins import Source, builtin_sources, load_plugins
from parlorbot.storage import ownership
from parlorbot.storage.tables import ClaimRow, PlaceRow, TimerRow
from parlorbot_sandbox.parlor import Parlor
from parlorbot_sandbox.variables import ModuleVariables

Play = Callable[[Parlor], object]
DAY = 24 * 3600
_NOTHING_STORED = (
    "Nothing was stored, so no game began. Correct the Game's `opener`, or pass `play`."
)
_NO_OPENER = (
    "Play was never started, so little was checked. Give the Game an `opener`, or pass `play`."
)


def check_loading(game: Game) -> None:
    """Check that the host would take the game, beside its own builtins."""
    plugin = ModuleType(game.name)
    vars(plugin)["register_game"] = hookimpl(lambda: game)
    problems = load_plugins(
        [*builtin_sources(), Source(game.name, game.name, lambda: plugin)]
    ).problems
    assert not problems, f"The host would not load it. {problems[0].cause}"


def check_tables(game: Game) -> None:
    differences = schema.differences(load_game(game).schema)
    advice = f"Draft the missing migration: parlorbot migration {game.name}"
    assert not differences, "\n".join([*differences, advice])
    for model in game.models:
        assert ownership.in_server(model, 0) is not None or _is_global(model), (
            f"Give {model.__name__} a ServerField, or a foreign key to a table that has one, "
            "so that its rows go when a server removes the bot. If they belong to no server, "
            "make it a GlobalModel."
        )


def _is_global(model: type[Model]) -> bool:
    parents = (key.rel_model for key in model._meta.refs if key.rel_model is not model)
    return issubclass(model, GlobalModel) or any(issubclass(it, GlobalModel) for it in parents)


def check_conduct(parlor: Parlor, game: Game, play: Play | None) -> None:
    """Check play from start to stop. The parlor itself fails on any error or refused request."""
    spec = load_game(game)
    if not game.always_on:
        parlor.enable(game.name)
    assert game.name in parlor.owner.slash("/help", game=game.name).text.lower()
    names = {command.slash[0] for command in spec.commands}
    assert names <= set(parlor.owner.commands), "Discord did not take the slash commands."
    variables = ModuleVariables(spec)

    def begin(again: bool = False) -> None:
        before = _everything(game)
        _start_play(parlor, spec, play)
        variables.check(parlor, may_fill_caches=not again)
        has_begun = _everything(game) != before
        if play or game.opener:
            assert has_begun or again, _NOTHING_STORED
        else:
            is_stateless = not (spec.models or spec.timers or spec.buttons or spec.listeners)
            assert is_stateless, _NO_OPENER
            assert not has_begun, _NO_OPENER

    begin()
    for model in game.models:
        for column in (f for f in model._meta.sorted_fields if f.field_type == "INT"):
            assert not model.select().where(fn.ABS(column) > 2**31 - 1).exists(), (
                f"{model.__name__}.{column.name} overflows on PostgreSQL. Use a BigIntegerField."
            )
    running = _running()
    parlor.restart(crash=True)
    assert _running() == running, "A restart changed which channels and timers the game has."
    if not game.always_on:
        _check_stop(parlor, game)
        variables.check(parlor, may_fill_caches=True)
        parlor.enable(game.name)
        begin(again=True)
    for person in parlor.people:
        parlor.forget(person)
        assert not (left := parlor.traces_of(person)), (
            f"/privacy forget left a member's id in {left}. Keep ids in a MemberField."
        )
    parlor.advance(DAY)
    variables.check(parlor, may_fill_caches=True)
    if not game.always_on:
        _check_stop(parlor, game)


def _start_play(parlor: Parlor, game: GameSpec, play: Play | None) -> None:
    """With no way given, try every command that needs nothing, to see if any keeps something."""
    if play:
        play(parlor)
        return
    bare = (each for each in game.commands if not any(it.required for it in each.parameters))
    untyped = {" ".join(each.name): each for each in game.commands if not each.typed}
    for line in [game.opener] if game.opener else [" ".join(each.name) for each in bare]:
        if line in untyped:
            parlor.owner.slash(untyped[line].slash_name)
        else:
            parlor.owner.say(f"{parlor.config.prefix}{game.name} {line}")


def _check_stop(parlor: Parlor, game: Game) -> None:
    answer = parlor.owner.slash("/games disable", game=game.name).text
    assert "is off" in answer, answer
    assert not any(_running()), "The game kept a channel or a timer."
    pins = [m.text for m in parlor.discord.messages.values() if m.pinned and not m.deleted]
    assert not pins, f"Unpin this in @game.on_stop: {pins}"


def _running() -> tuple[set[object], set[object]]:
    timers = TimerRow.select(TimerRow.channel, TimerRow.name, TimerRow.key)
    places = [*ClaimRow.select(ClaimRow.channel).tuples(), *PlaceRow.select(PlaceRow.id).tuples()]
    return set(places), set(timers.tuples())


def _everything(game: Game) -> object:
    return _running(), [list(model.select().tuples()) for model in game.models]
