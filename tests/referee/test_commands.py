"""Moderators ban and unban, and see who is banned."""

import json

import pytest

from parlorbot.builtins.referee.bans import read
from parlorbot.builtins.referee.models import Banned, BanNote

HOUR, DAY = 3600, 86400


def stored():
    """Give the only ban's game, length and reason."""
    [ban] = read(Banned.get())
    return ban.game, ban.until and round(ban.until - ban.since), BanNote.get().reason


def is_barred(person, command="/snake current"):
    return "You are banned" in person.slash(command).text


def test_a_ban_and_its_lifting_are_answered_privately_and_logged(snake, mod, bob, choose):
    own, games = snake.channel("referee-log"), snake.channel("snake-log")
    choose(log_channel=own)
    snake.enable("snake", log_channel=games)
    banned = mod.slash("/referee ban", member=bob, game="snake", reason="broke *ten* chains")
    news = "🚫 @Bob is banned from Snake for good.\nReason: broke *ten* chains"
    assert (banned.text, banned.private, is_barred(bob)) == (news, True, True)
    assert mod.slash("/referee unban", member=bob).text == "🕊️ @Bob's ban from Snake is lifted."
    entries = [f"{news}\nBanned by @Mo.", "🕊️ @Bob's ban from Snake is lifted.\nLifted by @Mo."]
    assert (own.bot_said, games.bot_said, is_barred(bob)) == (entries, entries, False)
    assert "isn't banned" in mod.slash("/referee unban", member=bob).text


def test_a_log_that_several_games_share_gets_one_entry(snake, mod, bob, choose):
    log = snake.channel("log")
    choose(log_channel=log)
    for game in ("snake", "shiritori"):
        snake.enable(game, log_channel=log)
    mod.slash("/referee ban", member=bob)
    assert log.bot_said == ["🚫 @Bob is banned from all games for good.\nBanned by @Mo."]


def test_a_ban_from_one_game_leaves_the_others(snake, mod, bob):
    snake.enable("shiritori")
    mod.slash("/referee ban", member=bob, game="Shiritori")
    assert (is_barred(bob), is_barred(bob, "/shiritori stats")) == (False, True)


def test_a_timed_ban_ends_by_itself_across_a_restart_and_leaves_nothing(snake, mod, bob):
    mod.slash("/referee ban", member=bob, duration="2 hours")
    snake.restart(2 * HOUR - 60, crash=True)
    assert is_barred(bob)
    snake.advance(60)
    assert (is_barred(bob), mod.slash("/referee list").text) == (False, "Nobody is banned here.")
    snake.advance(HOUR + 1)
    assert (Banned.select().count(), BanNote.select().count()) == (0, 0)


@pytest.mark.parametrize("wait", [0, 61])
def test_a_new_ban_is_not_ended_by_the_old_ones_clock(snake, mod, bob, wait):
    mod.slash("/referee ban", member=bob, duration="1m")
    snake.advance(wait)
    again = mod.slash("/referee ban", member=bob).text
    snake.advance(DAY)
    assert ("replaces their earlier ban" in again, is_barred(bob)) == (not wait, True)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("10m", 600), ("2 hours", 2 * HOUR), ("1d12h", 36 * HOUR), ("1W", 7 * DAY),
        ("1.5h", 5400), ("1 day and 2 hrs", 26 * HOUR), ("an hour", HOUR), ("90 s", 90),
        ("1mo", 30 * DAY), ("1h, 30 min", 5400), ("Forever", None), ("permanent", None),
    ],
)  # fmt: skip
def test_durations_are_read_as_people_type_them(mod, bob, text, seconds):
    mod.slash("/referee ban", member=bob, duration=text)
    assert stored() == ("*", seconds, "")


def test_what_is_no_duration_or_no_game_bans_nobody(mod, bob):
    for text in ("10", "soon", "-5m", "1h30", "5 miles", "1,5h", "1ſ", "9" * 90 + "d"):
        assert "Write it like 10m" in mod.slash("/referee ban", member=bob, duration=text).text
    for text in ("0m", "11y"):
        assert "1 second to 10 years" in mod.slash("/referee ban", member=bob, duration=text).text
    assert "Did you mean snake?" in mod.slash("/referee ban", member=bob, game="snak").text
    assert not Banned.select().count()


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("", ("*", None, "")),
        ("spamming a lot", ("*", None, "spamming a lot")),
        ("1h spamming", ("*", HOUR, "spamming")),
        ("snake 2 hours broke 3 chains", ("snake", 2 * HOUR, "broke 3 chains")),
        ("1d 12h Snake", ("snake", 36 * HOUR, "")),
        ("from snake for a week: rude", ("snake", 7 * DAY, "rude")),
        ("all forever 10 days of spam", ("*", None, "10 days of spam")),
        ("for spamming", ("*", None, "for spamming")),
        ("a second account", ("*", None, "a second account")),
        ('"being rude"', ("*", None, "being rude")),
    ],
)
def test_a_typed_ban_does_what_is_meant(snake, mod, bob, line, meant):
    bob.slash("/snake current")
    assert "@Bob is banned" in mod.say(f"!referee ban Bob {line}").answer
    assert stored() == meant


def test_an_unclear_typed_ban_says_how_to_write_it(snake, mod, bob):
    for person in (bob, snake.member("Bob Smith")):
        person.slash("/snake current")
    for line, advice in {
        "snak 1h": "Did you mean the game snake?",
        "from snak": "Did you mean the game snake?",
        "10 spamming": "I can't read 10 as a length of time",
        "snake 1x": "I can't read 1x as a length of time",
        "spamming for 2 hours": "Put the game and the time before the reason",
        "Smith 1h": "could be @Bob or @Bob Smith",
        "x" * 400: "up to 300 characters",
    }.items():
        assert advice in mod.say(f"!referee ban Bob {line}").answer
    assert not Banned.select().count()
    assert "@Bob Smith is banned" in mod.say('!referee ban "Bob Smith" 1h').answer
    assert "is lifted" in mod.say('!referee unban "Bob Smith" all games').answer


def test_the_short_names_are_left_to_other_bots(snake, mod, bob):
    assert [mod.say(f"!{it} {bob.mention}").answers for it in ("ban", "unban")] == [[], []]


def test_a_plain_member_can_do_none_of_it(snake, ann, bob, mod):
    mod.slash("/referee ban", member=bob)
    for command, options in {"ban": {"member": mod}, "unban": {"member": bob}, "list": {}}.items():
        assert "you need the Timeout Members" in ann.slash(f"/referee {command}", **options).text
    assert (is_barred(bob), is_barred(mod)) == (True, False)


@pytest.mark.parametrize("permission", ["MANAGE_GUILD", "ADMINISTRATOR"])
def test_whoever_manages_the_server_moderates(snake, bob, permission):
    snake.member("Ray", snake.role("Staff", permission)).slash("/referee ban", member=bob)
    assert is_barred(bob)


def test_a_games_manager_referees_that_game_only(snake, keeper, bob):
    snake.enable("shiritori")
    for game in ({}, {"game": "shiritori"}):
        said = keeper.slash("/referee ban", member=bob, **game).text
        assert "Name a game that you manage: snake." in said
    assert keeper.start_typing("/referee ban", game="").choices == {"Snake": "snake"}
    keeper.slash("/referee ban", member=bob, game="snake")
    assert is_barred(bob)
    keeper.slash("/referee unban", member=bob)
    assert not is_barred(bob)


def test_a_games_manager_can_neither_lift_nor_shorten_a_wider_ban(snake, keeper, mod, bob):
    mod.slash("/referee ban", member=bob)
    for game in ({}, {"game": "snake"}, {"game": "all"}):
        assert "takes Timeout Members" in keeper.slash("/referee unban", member=bob, **game).text
    shorter = keeper.slash("/referee ban", member=bob, game="snake", duration="1m")
    assert "still banned from all games for good" in shorter.text
    assert "still banned from all games" in keeper.slash("/referee unban", member=bob).text
    snake.advance(DAY)
    assert is_barred(bob)
    assert "leave out the game" in mod.slash("/referee unban", member=bob, game="snake").text


def test_a_banned_manager_referees_nobody_and_manages_nothing(snake, keeper, mod, bob):
    mod.slash("/referee ban", member=keeper, game="snake")
    for command, member in [("unban", keeper), ("ban", keeper), ("ban", bob)]:
        said = keeper.slash(f"/referee {command}", member=member, game="snake").text
        assert said == "You can't referee a game while you are banned from it."
    assert is_barred(keeper, "/snake remove")


def test_only_manage_server_lifts_its_own_ban(snake, mod):
    owner = snake.owner
    owner.slash("/referee ban", member=mod)
    assert "can't lift your own ban" in mod.slash("/referee unban", member=mod).text
    assert "can't ban yourself" in mod.slash("/referee ban", member=mod, duration="1s").text
    mod.slash("/referee ban", member=owner)
    owner.slash("/referee unban", member=owner)
    assert (is_barred(mod), is_barred(owner)) == (True, False)


def test_a_bot_cannot_be_banned(snake, mod):
    assert "is a bot" in mod.say(f"!referee ban <@{snake.discord.bot.id}>").answer
    assert not Banned.select().count()


def test_a_ban_stays_in_its_server(snake, mod, bob):
    other = snake.add_server("Other")
    snake.enable_in(other.server, "snake")
    mod.slash("/referee ban", member=bob)
    assert not is_barred(bob.join(other.server))
    assert other.slash("/referee list").text == "Nobody is banned here."


def test_the_list_is_private_newest_first_and_paged(snake, mod):
    people = [snake.member(f"P{number}") for number in range(10)]
    for each in people:
        mod.slash("/referee ban", member=each, game="snake", reason="*" * 300)
        snake.advance(2)
    listed = mod.slash("/referee list")
    page = listed.message
    assert (listed.private, page.labels) == (True, ["Next ▶"])
    assert page.text.startswith("Bans\nP9 · Snake · for good\nby Mo · ***")
    assert page.text.endswith("10 bans · Page 1 of 2")
    mod.click(page, "Next ▶")
    assert (page.text.count("Snake"), "P0 ·" in page.text, page.labels) == (2, True, ["◀ Previous"])
    mod.click(page, "◀ Previous")
    for each in people[:5]:
        mod.slash("/referee unban", member=each)
    mod.click(page, "Next ▶")
    assert (page.text.count("Snake"), page.labels) == (5, [])


def test_a_typed_list_goes_by_dm_and_a_manager_sees_only_their_games(keeper, mod, ann, bob, cat):
    for person, game in [(ann, "all"), (bob, "snake"), (cat, "shiritori")]:
        mod.slash("/referee ban", member=person, game=game)
    assert keeper.say("!referee list").answers == []
    assert [name in keeper.dms[0] for name in ("Ann", "Bob", "Cat")] == [True, True, False]


def test_a_ban_outlasts_erasure_and_nothing_else_does(snake, mod, bob):
    mod.slash("/referee ban", member=bob, duration="1w", reason="Bob spams")
    bob.say("apple")
    copy = json.loads(bob.slash("/privacy export").message.files["my-data.json"])
    assert copy["referee_ban_note"][0]["reason"] == "Bob spams"
    snake.forget(bob)
    assert snake.traces_of(bob) == []
    listed = mod.slash("/referee list").text
    assert ("Someone who erased their data · all games" in listed, "Bob" in listed) == (True, False)
    assert is_barred(bob)
    assert "Bob · all games" in mod.slash("/referee list").text
    mod.slash("/referee unban", member=bob)
    assert not is_barred(bob)


def test_erasure_takes_a_moderator_and_whoever_a_reason_names(snake, mod, ann, bob, cat):
    said = snake.owner.say(f"!referee ban {bob.mention} insulted {cat.mention}").answer
    assert "Reason: insulted Cat" in said
    assert BanNote.get().reason == "insulted someone"
    snake.owner.slash("/referee ban", member=bob, game="snake", reason="rude to CAT.")
    snake.owner.slash("/referee ban", member=ann, game="snake", reason="scattered spam")
    mod.slash("/referee ban", member=ann, reason="insulted me")
    for each in (cat, mod):
        snake.forget(each)
        assert snake.traces_of(each) == []
    reasons = sorted(each.reason for each in BanNote.select())
    assert reasons == ["", "", "insulted someone", "scattered spam"]
    assert (is_barred(ann), is_barred(bob)) == (True, True)


def test_bans_go_with_the_servers_data(snake, mod, bob):
    mod.slash("/referee ban", member=bob, duration="1y")
    bob.say("apple")
    snake.discord.kick_bot(snake.server)
    snake.advance(31 * DAY)
    assert snake.traces_of(snake.server) == []
