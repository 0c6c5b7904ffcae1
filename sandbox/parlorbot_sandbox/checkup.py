"""What every game must get right, whatever its rules. The `check_game` fixture runs it."""

from collections.abc import Callable

from peewee import fn

from parlorbot import Game
from parlorbot.engine import ownership
from parlorbot.engine.storage import schema
from parlorbot.engine.tables import ClaimRow, TimerRow
from parlorbot_sandbox.parlor import Parlor

Play = Callable[[Parlor], object]
DAY = 24 * 3600


def check_tables(game: Game) -> None:
    differences = schema.differences(game)
    advice = f"Draft the missing migration: parlorbot migration {game.name}"
    assert not differences, "\n".join([*differences, advice])
    for model in game.models:
        assert ownership.in_server(model, 0) is not None, (
            f"Give {model.__name__} a ServerField, or a foreign key to a table that has one, "
            "so that its rows go when a server removes the bot."
        )


def check_conduct(parlor: Parlor, game: Game, play: Play | None) -> None:
    """The parlor itself fails the test on any error, and on any request that Discord refuses."""
    parlor.enable(game.name)
    assert game.name in parlor.owner.slash("/help", game=game.name).text.lower()
    names = {command.slash[0] for command in game._declared.commands}
    assert names <= set(parlor.owner.commands), "Discord did not take the slash commands."

    def begin() -> None:
        if play:
            play(parlor)
        elif game.opener:
            parlor.owner.say(f"{parlor.config.prefix}{game.name} {game.opener}")

    before = _everything(game)
    begin()
    assert _everything(game) != before or not (play or game.opener), (
        "Nothing was stored, so no game began. Correct the Game's `opener`, or pass `play`."
    )
    for model in game.models:
        for column in (f for f in model._meta.sorted_fields if f.field_type == "INT"):
            assert not model.select().where(fn.ABS(column) > 2**31 - 1).exists(), (
                f"{model.__name__}.{column.name} overflows on PostgreSQL. Use a BigIntegerField."
            )
    running = _running()
    parlor.restart(crash=True)
    assert _running() == running, "A restart changed which channels and timers the game has."
    _check_stop(parlor, game)

    parlor.enable(game.name)
    begin()
    for person in parlor.people:
        parlor.forget(person)
        assert not (left := parlor.traces_of(person)), (
            f"/privacy forget left a member's id in {left}. Keep ids in a MemberField."
        )
    parlor.advance(DAY)
    _check_stop(parlor, game)


def _check_stop(parlor: Parlor, game: Game) -> None:
    answer = parlor.owner.slash("/games disable", game=game.name).text
    assert "is off" in answer, answer
    assert not any(_running()), "The game kept a channel or a timer."
    pins = [m.text for m in parlor.discord.messages.values() if m.pinned and not m.deleted]
    assert not pins, f"Unpin this in @game.on_stop: {pins}"


def _running() -> tuple[set[object], set[object]]:
    timers = TimerRow.select(TimerRow.channel, TimerRow.name, TimerRow.key)
    return set(ClaimRow.select(ClaimRow.channel).tuples()), set(timers.tuples())


def _everything(game: Game) -> object:
    return _running(), [list(model.select().tuples()) for model in game.models]
