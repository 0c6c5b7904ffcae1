"""A database that version 1 left with every game in mid-play opens whole, and play goes on."""

import re
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from parlorbot_wordbattle.models import Round
from released import mid_play

V1 = Path(__file__).parent / "v1"
# Starting moves the cards and clocks on, so the tests below check these by playing.
CHANGED_BY_STARTING = {"host_timer", "host_message", "host_commands", "host_topic", "host_claim"}


@pytest.fixture
def bot(open_parlor):
    parlor = open_parlor(*mid_play.games())
    server = mid_play.restore(parlor, V1, downtime=60)
    parlor.who = partial(mid_play.person, parlor, server)
    yield parlor
    assert [each for each in parlor.logs if each["log_level"] == "warning"] == []


def said(person):
    return "\n".join(person.channel.bot_said)


def test_every_row_is_still_there(open_parlor):
    bot = open_parlor(*mid_play.games())
    mid_play.restore(bot, V1, downtime=0)
    with (
        closing(sqlite3.connect(":memory:")) as old,
        closing(sqlite3.connect(bot.config.database)) as new,
    ):
        old.executescript((V1 / "database.sql").read_text("utf-8"))
        tables = {
            name for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        }
        assert len(tables) > 60
        for table in tables - CHANGED_BY_STARTING:
            columns = [row[1] for row in old.execute(f"PRAGMA table_info({table})")]
            query = f"SELECT {', '.join(f'[{each}]' for each in columns)} FROM {table}"
            assert set(old.execute(query)) <= set(new.execute(query)), table


@pytest.mark.parametrize(
    ("channel", "seconds", "shown"),
    [
        ("battle", 15, "💡"),
        ("turns", 19, "Round 2"),
        ("lobby", 300, "Nobody started the battle"),
        ("practice", 100, "Time's up! It was PIANO"),
        ("quest", 61, "Unscramble"),
        ("invitation", 300, "Nobody set out"),
        ("shiritori", 0, "Scholar plays"),
        ("shiritori", 240, "Scholar leaves"),
        ("veto", 35, "10 seconds left"),
        ("veto", 45, "Round 1 is over"),
        ("paused", 540, "The pause has lapsed"),
        ("room", 1740, "closed after 30 quiet minutes"),
        ("relay", 600, "Time! Ann wins after 1 laps."),
    ],
)
def test_each_timer_fires_on_time(bot, channel, seconds, shown):
    ann = bot.who("Ann", channel)
    if seconds:
        bot.advance(seconds - 1)
        assert shown not in said(ann)
    bot.advance(1)
    assert shown in said(ann)


@pytest.mark.parametrize(
    ("channel", "name", "control", "shown"),
    [
        ("general", "Olive", ["Disable Snake"], "Snake is off and has left #snake"),
        ("general", "Ann", ["Erase my data"], "Your data is erased"),
        ("report", "Bob", ["Fight again"], "Type join to fight"),
        ("battle", "Ann", ["Buy a clue early", 0], "You paid"),
        ("turns", "Ann", ["Guard"], "raises a guard"),
        ("lobby", "Dan", ["Join"], "3 fighters"),
        ("lobby", "Bob", ["Leave"], "1 fighter"),
        ("lobby", "Ann", ["Start"], "Get ready"),
        ("lobby", "Ann", ["More"], "Fighters may type"),
        ("quest", "Bob", ["Squint at it (1)"], "Unscramble"),
        ("camp", "Bob", ["Resume Nan's Soup"], "Back to Nan's Soup"),
        ("invitation", "Ann", ["Set out"], "Ann and Bob set out"),
        ("invitation", "Cat", ["Join"], "Ann, Bob and Cat"),
        ("shiritori", "Cat", ["Appeal"], "already appealed today"),
        ("shiritori", "Olive", ["Allow"], "allowed eqqq"),
        ("veto", "Bob", ["Show my word"], "Your word for round 1 is g x"),
        ("veto", "Bob", ["Guess word"], "Which word does the other team have"),
        ("paused", "Dan", ["Unpause"], "unpaused the round"),
        ("room", "Ivy", ["Join"], "Players (3)"),
        ("relay", "Bob", ["Join"], "Runners\n1"),
        ("relay", "Bob", ["Cry", 1], "go, loud"),
    ],
)
def test_each_posted_button_works(bot, channel, name, control, shown):
    person, (label, *places) = bot.who(name, channel), control
    old = next(each for each in person.channel.messages if label in each.labels)
    old.deleted = False  # a game may have replaced its card at the start
    options = old.controls[old.labels.index(label)].get("options")
    pressed = person.click(old, label, *(options[place]["label"] for place in places))
    bot.advance(1)
    assert shown in f"{pressed.text}\n{said(person)}"


def test_snake_goes_on_with_its_settings_and_can_restore_its_broken_chain(bot):
    olive, ann, bob = (bot.who(name, "snake") for name in ("Olive", "Ann", "Bob"))
    assert ann.say("orange").reactions == ["✅"]
    assert "Length: 2 · Record: 2\nWords need at least 4 letters" in bob.say("?snake").answer
    assert "ending in eagle" in olive.slash("/snake restore").text


def test_shiritori_keeps_its_word_lists_and_its_cooldown(bot):
    ann = bot.who("Ann", "shiritori")
    assert "azzze is a word" in ann.slash("/check", word="azzze").text
    ann.slash("/shiritori dismiss")
    assert "Ask again in 1 minute" in ann.slash("/invite_ai", personality="scholar").text


def test_shibboleths_veto_can_still_be_overridden(bot):
    assert "Winner: @Ann" in bot.who("Ann", "veto").say("?gw g x").answer


def test_wordbattle_keeps_its_battle_its_gold_and_its_bans(bot):
    ann = bot.who("Ann", "battle")
    assert "damage" in ann.say(Round.here(ann.channel.id).word).answer
    assert "Won 4 of 4 battles" in ann.slash("/wordbattle profile").text
    assert "banned" in bot.who("Ivy", "lobby").say("join").answer


@pytest.mark.parametrize(
    ("game", "board", "table", "column"),
    [
        ("snake", "words", "snake_player", "words"),
        ("shiritori", "words", "shiritori_player", "words"),
        ("wordbattle", "points", "wordbattle_character", "points"),
    ],
)
def test_totals_carry_over_to_the_boards_and_count_for_no_week(bot, game, board, table, column):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript((V1 / "database.sql").read_text("utf-8"))
        query = f"SELECT {column} FROM {table} WHERE {column} > 0 ORDER BY 1 DESC LIMIT 10"
        totals = [str(each) for (each,) in old.execute(query)]
    look = partial(bot.who("Olive", "snake").slash, "/leaderboard", game=game, board=board)
    assert totals
    assert re.findall(r" · (\d+) ", look().text) == totals
    assert "Nobody has scored yet" in look(period="week").text
