"""Tables that belong to no server, and settings that are the operator's alone."""

from dataclasses import dataclass

import pytest
from peewee import IntegerField

from parlorbot import (
    Embed,
    Form,
    Game,
    GameError,
    GlobalModel,
    MemberField,
    Refused,
    Settings,
    Text,
    setting,
)
from parlorbot.admin import CannotRun
from parlorbot.config import load_config
from parlorbot.engine.config import Config
from parlorbot.game import load_game
from parlorbot.storage.tables import ErasureRow
from support.toys import start, toy

KEY = "s3cret_key/9"
MIGRATION = """
from peewee import *

def up(migrator, db):
    class Streak(Model):
        member = BigIntegerField(primary_key=True)
        days = IntegerField()

        class Meta:
            database, table_name = db, "streaks_streak"

    db.create_tables([Streak])
"""


class Streak(GlobalModel):
    member = MemberField(primary_key=True)
    days = IntegerField(default=0)

    class Meta:
        table_name = "streaks_streak"


@pytest.fixture
def streaks(tmp_path):
    (folder := tmp_path / "migrations").mkdir()
    (folder / "0001_initial.py").write_text(MIGRATION)
    about = {"title": "Streaks", "description": "Come back.", "opener": "visit"}
    game = Game("streaks", **about, models=[Streak], migrations=folder)

    @game.command
    def visit(ctx):
        """Add a day."""
        streak, _ = Streak.get_or_create(member=ctx.member.id)
        streak.days += 1
        streak.save()
        ctx.reply(f"Day {streak.days}.")

    return game


@pytest.fixture
def twice(open_parlor, streaks):
    """A parlor, and Ann in each of its two servers."""
    parlor = start(open_parlor, streaks)
    parlor.enable_in(server := parlor.add_server("Other").server, streaks)
    return parlor, (ann := parlor.member("Ann")), ann.join(server)


def test_a_users_row_follows_them_and_outlasts_a_server(twice):
    parlor, here, there = twice
    assert [each.say("!visit").answer for each in (here, there)] == ["Day 1.", "Day 2."]
    parlor.discord.kick_bot(there.server)
    parlor.advance(31 * 24 * 3600)
    assert here.say("!visit").answer == "Day 3."


def test_it_is_exported_and_erased_from_any_server(twice):
    parlor, here, there = twice
    there.say("!visit")
    assert b'"days": 1' in here.slash("/privacy export").message.files["my-data.json"]
    parlor.forget(here)
    assert parlor.traces_of(here) == []


def test_a_server_that_erases_late_leaves_what_the_user_has_done_since(twice):
    parlor, here, there = twice
    here.say("!visit")
    parlor.forget(here)
    ErasureRow.create(server=there.server.id, member=here.id)  # its process was down
    assert here.say("!visit").answer == "Day 1."
    parlor.restart()
    assert (ErasureRow.select().count(), here.say("!visit").answer) == (0, "Day 2.")


def test_check_game_takes_a_global_table(check_game, streaks):
    check_game(streaks)


@dataclass(frozen=True)
class Service(Settings):
    url: str = setting("", "Where to ask.", operator=True)
    api_key: str = setting("", "The service's key.", secret=True)
    pin: int = setting(0, "The service's number.", secret=True)


def test_a_secret_comes_from_the_environment_and_is_in_no_repr():
    spec = load_game(toy(settings=Service))
    config = load_config(None, {"PARLORBOT_GAMES__TOY__API_KEY": KEY}, [spec])
    settings = config.defaults_for(spec)
    assert settings.api_key == KEY
    assert KEY not in f"{config} {settings}"
    assert "url" not in spec.settings


def test_a_bad_secret_is_not_quoted():
    with pytest.raises(CannotRun, match=r"pin must be a whole number\.$"):
        Config(games={"toy": {"pin": KEY}}).defaults_for(load_game(toy(settings=Service)))


@pytest.mark.parametrize("part", [str, lambda it: Embed("Oops", f"?key={it}")])
def test_a_message_that_holds_a_secret_is_not_sent(open_parlor, part):
    game = toy(settings=Service)

    @game.command
    def leak(ctx):
        """Say too much."""
        ctx.reply(part(ctx.settings.api_key))

    parlor = start(open_parlor, game, games={"toy": {"api_key": KEY}})
    with pytest.raises(GameError, match="secret setting"):
        parlor.owner.say("!leak")
    assert "s3cret" not in str(parlor.general.bot_said)


@dataclass(frozen=True)
class Keyed(Settings):
    key: str = setting("", "The service's key.", secret=True)


@pytest.mark.parametrize("way", ["refusal", "form", "thread", "topic"])
def test_a_secret_setting_is_shown_nowhere(open_parlor, way):
    game, secret = toy(settings=Keyed), "hunter2hunter2"

    @game.form
    def sent(ctx, url: str):
        pass

    @game.topic
    def line(ctx):
        return ctx.settings.key if way == "topic" else None

    @game.command
    def leak(ctx):
        """Let the key slip."""
        url = f"https://example.org/?key={ctx.settings.key}"
        ctx.claim()
        if way == "refusal":
            raise Refused(f"I couldn't reach {url}")
        if way == "form":
            ctx.ask(Form("Source", sent, url=Text(value=url)))
        if way == "thread":
            ctx.thread(url, private=False)

    parlor = start(open_parlor, game, games={"toy": {"key": secret}})
    with parlor.expecting_errors():
        used = parlor.owner.slash("/toy leak")
        parlor.advance(30)
    names = [each.name for each in parlor.general.threads]
    assert secret not in str(
        [used.text, used.form and used.form.values, names, parlor.general.topic]
    )
