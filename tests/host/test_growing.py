"""A game can be split into groups, rename its handlers, and call its settings what it likes."""

import functools
import re
import tomllib
from dataclasses import dataclass
from typing import Literal

import pytest

from parlorbot import Button, GameError, Handlers, Model, ServerField, Settings, setting
from parlorbot.config import load_config
from parlorbot.game import check_complete, load_game
from support import postponed
from support.toys import start, toy


def fails_with(message):
    return pytest.raises(GameError, match=re.escape(message))


def with_command(game, act, name="go"):
    @game.command(name=name)
    def go(ctx):
        """Act."""
        act(ctx)

    return game


def version(name, **options):
    """A game whose one button and timer have that name."""
    game = toy()

    def handler(ctx, word: str):
        ctx.post(f"{name}: {word}")

    def act(ctx):
        ctx.after(30, handler, "timer", key="k")
        ctx.reply(Button("Press", handler, "button"))

    handler.__name__ = name
    game.timer(raced=True, **options)(game.button(**options)(handler))
    with_command(game, lambda ctx: ctx.reply(f"{ctx.time_left(handler, key='k')}"), "left")
    return with_command(game, act)


def test_a_renamed_handler_still_gets_its_posted_buttons_and_stored_timers(open_parlor):
    parlor = start(open_parlor, version("old"), held=True)
    message = parlor.owner.slash("/toy go").message
    parlor.advance(10)
    with parlor.stopped():
        parlor.games = [version("new", former_names=["older", "old"])]
    parlor.owner.click(message, "Press")
    assert parlor.general.bot_said[-1] == "new: button"
    parlor.restart(crash=True)
    assert parlor.owner.say("!left").answer == "20.0"
    parlor.advance(60)
    assert parlor.general.bot_said.count("new: timer") == 1


def test_setting_a_renamed_timer_again_replaces_the_stored_one(open_parlor):
    parlor = start(open_parlor, version("old"))
    parlor.owner.slash("/toy go")
    with parlor.stopped():
        parlor.games = [version("new", former_names=["old"])]
    parlor.owner.slash("/toy go")
    parlor.restart()
    parlor.advance(60)
    assert parlor.general.bot_said.count("new: timer") == 1


def test_a_former_name_cannot_be_another_handlers():
    with fails_with("Two handlers are called old"):
        version("old").button(former_names=["old"])(lambda ctx: None)


def test_a_games_api_version_is_kept():
    assert load_game(toy(api_version=1)).api_version == 1


def test_groups_add_their_commands_and_each_hears_events_in_order(open_parlor):
    first, second, game = Handlers(), Handlers(), toy()
    first.on_message(lambda ctx, message: ctx.post("First."))
    second.on_message(lambda ctx, message: ctx.post("Second."))
    with_command(second, lambda ctx: ctx.reply(Button("Press", "pressed", 3)))

    @first.button
    def pressed(ctx, number: int):
        ctx.reply(f"Got {number}.")

    game.include(first, second)
    owner = start(open_parlor, game, held=True).owner
    assert owner.say("hello").answer == "First.\nSecond."
    assert owner.click(owner.slash("/toy go").message, "Press").text == "Got 3."


def test_groups_that_clash_are_refused_when_they_are_included():
    with fails_with("go and go share a name"):
        toy().include(*(with_command(Handlers(), print) for _ in range(2)))


@pytest.mark.parametrize(
    "slip", [lambda ctx, it: ctx.post(Button("Go", it)), lambda ctx, it: ctx.after(1, it)]
)
def test_a_function_that_only_shares_a_handlers_name_is_refused(open_parlor, slip):
    def old(ctx):
        pass

    game = with_command(version("old"), lambda ctx: slip(ctx, old), "slip")
    with fails_with("Another function called old has @game."):
        start(open_parlor, game).owner.say("!slip")


def test_a_handler_may_be_wrapped_or_be_a_method(open_parlor):
    class Bell:
        def ring(self, ctx):
            ctx.post("Rung.")

    game, bell = toy(), Bell()
    game.timer(bell.ring)
    pressed = game.button(lambda ctx: ctx.reply("Pressed."))
    wrapped = functools.wraps(pressed)(lambda ctx: pressed(ctx))
    with_command(game, lambda ctx: (ctx.after(1, bell.ring), ctx.reply(Button("Go", wrapped))))
    parlor = start(open_parlor, game)
    parlor.owner.click(parlor.owner.slash("/toy go").message, "Go")
    parlor.advance(1)
    assert parlor.general.bot_said[-2:] == ["Pressed.", "Rung."]


@pytest.mark.parametrize(
    ("slip", "given"),
    [
        (lambda ctx: ctx.post(Button("Go", postponed.pick, "one")), "(str)"),
        (lambda ctx: ctx.after(1, postponed.pick, 1, 2), "(int, int)"),
    ],
)
def test_arguments_are_checked_even_where_annotations_are_postponed(open_parlor, slip, given):
    game = with_command(toy(), slip)
    game.timer(game.button(postponed.pick))
    with fails_with(f"but would get {given}"):
        start(open_parlor, game).owner.say("!go")


def test_a_base_that_models_inherit_from_needs_no_table():
    class ChessBase(Model):
        server = ServerField()

    class Board(ChessBase):
        class Meta:
            table_name = "chess_board"

    folder = toy().migrations
    check_complete(toy("chess", models=[Board], migrations=folder))

    class Clock(ChessBase):
        class Meta:
            table_name = "chess_clock"

    with fails_with("Add Clock to the Game's `models`"):
        check_complete(toy("chess", models=[Board], migrations=folder))


def test_another_packages_class_does_not_stop_a_game_of_a_like_name():
    stranger = type("YachtHelper", (Model,), {"__module__": "someone_else"})
    assert stranger._meta.table_name == "yacht_helper"
    check_complete(toy("yacht"))


def test_the_events_message_stays_in_its_channel_when_the_context_moves(open_parlor):
    game = toy()

    @game.on_message
    def hear(ctx, message):
        elsewhere = ctx.at(other.id)
        elsewhere.delete(message) if message.text == "rude" else elsewhere.react(message, "👍")

    parlor = start(open_parlor, game, held=True)
    other = parlor.channel("other")
    assert parlor.owner.say("kind").reactions == ["👍"]
    assert parlor.owner.say("rude").deleted


@dataclass(frozen=True)
class Awkward(Settings):
    hints: bool | None = setting(None, "Left empty, it depends.")
    strict: bool | None = setting(False, "It starts off.")
    sound: Literal["none", "off", "loud"] | None = setting(None, "A choice may be called none.")
    theme: Literal["dark", "default"] = setting("dark", "Or default.")
    enabled: bool = setting(True, "The game's own.")
    prefix: str = setting("re", "The game's own.")
    maxPlayers: int = setting(4, "It has a capital.")  # noqa: N815


def awkward():
    return with_command(toy(settings=Awkward), lambda ctx: ctx.reply(repr(ctx.settings)))


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        *[("hints", each, False) for each in ("off", "false", "no")],
        *[("hints", "on", True), ("strict", "none", None)],
        *[("sound", "off", "off"), ("sound", "none", "none"), ("theme", "default", "default")],
        *[("enabled", "off", False), ("prefix", "un", "un"), ("maxPlayers", "6", 6)],
    ],
)
def test_a_setting_takes_each_of_its_values_and_keeps_it(open_parlor, name, typed, value):
    parlor = open_parlor(awkward())
    parlor.enable("toy", **{name: typed})
    parlor.restart()
    assert f" {name}={value!r}" in parlor.owner.say("!go").answer


def test_settings_named_like_the_hosts_travel_beside_the_hosts(open_parlor):
    parlor = open_parlor(awkward())
    parlor.enable("toy", enabled="off", prefix="un", hints="off", maxPlayers=6)
    chosen = parlor.owner.say("!go").answer
    [file] = parlor.owner.slash("/games export").message.files.values()
    table = tomllib.loads(file.decode())["games"]["toy"]
    assert (table["game_enabled"], table["enabled"], table["hints"]) == (True, False, False)
    parlor.enable("toy", enabled="on", prefix="re", hints="none", sound="loud", maxPlayers=2)
    parlor.owner.slash("/games disable", game="toy")
    assert "Imported!" in parlor.owner.slash("/games import", file=("a", file)).text
    assert parlor.owner.say("!go").answer == chosen


def test_the_operator_can_set_them_too(tmp_path):
    (path := tmp_path / "settings.toml").write_text('[games.toy]\nprefix = "un"\nmaxPlayers = 6')
    game = load_game(awkward())
    config = load_config(path, {}, [game])
    defaults = config.defaults_for(game)
    assert (config.prefix, defaults.prefix, defaults.maxPlayers) == ("!", "un", 6)
