import pytest

from parlorbot_wordbattle.models import Lineup, Rivalry, Sanction, WordReport
from parlorbot_wordbattle.rules.starters import STARTER_WORDS


@pytest.fixture
def log(arena):
    channel = arena.parlor.channel("log")
    arena.parlor.enable("wordbattle", log_channel=channel.mention)
    return channel


@pytest.mark.parametrize(
    "line",
    ["warn Ann", "fine Ann 5", "ban Ann", "unban Ann", "wipe Ann", "retire apple", "keep apple"],
)
def test_only_managers_have_the_tools_and_other_bots_keep_the_short_names(ann, owner, line):
    assert "Manage Server" in ann.say(f"!wordbattle {line}").answer
    assert owner.say(f"!{line}").answers == []


def test_every_sanction_is_logged_and_kept_on_record(arena, log, ann, owner):
    arena.equip(ann, purse=30)
    warning = owner.slash("/wordbattle admin warn", member=ann, reason="used a *solver*").message
    assert warning.pinged == {ann.mention}
    for line in ("fine Ann 20", "ban Ann again", "unban Ann", "wipe Ann"):
        owner.say(f"!wordbattle admin {line}")
    owner.click(arena.last, "Wipe")
    assert log.bot_said == [
        "⚠️ @Ann was warned in Wordbattle by @Olive: used a *solver*",
        "💸 @Ann was fined 20 gold in Wordbattle by @Olive.",
        "🚫 @Ann was banned in Wordbattle by @Olive: again",
        "🕊️ @Ann was unbanned in Wordbattle by @Olive.",
        "🧹 @Ann was wiped in Wordbattle by @Olive.",
    ]
    record = owner.slash("/wordbattle admin record", member=ann)
    assert (record.private, len(record.text.splitlines())) == (True, 5)


def test_a_fine_stops_at_nothing_and_reminds_of_the_warning(arena, ann, owner):
    arena.equip(ann, purse=30)
    said = owner.say(f"!wordbattle fine {ann.mention} 100").answer
    assert "fined 30 gold" in said
    assert "a first offence earns a warning" in said
    assert "no gold to take" in owner.say("!wordbattle fine Ann 1").answer
    assert "from 1 to" in owner.say("!wordbattle fine Ann -5").answer
    assert arena.gold(ann) == [0]


def test_a_stored_reason_names_nobody(ann, bob, owner):
    owner.say(f"!wordbattle warn {ann.mention} passed answers to {bob.mention}")
    assert Sanction.get().reason == "passed answers to someone"


def test_the_banned_cannot_play_or_buy_until_unbanned(arena, ann, bob, owner):
    arena.equip(ann, purse=500)
    owner.slash("/wordbattle admin ban", member=ann)
    assert "banned already" in owner.say("!wordbattle ban Ann").answer
    for line in ("!word", "!wordbattle", "!w b W1", "!wordclass rogue", "!wordreport apple"):
        assert "You are banned" in ann.say(line).answer
    bob.say("!word")
    assert "You are banned" in ann.say("!w b 1").answer
    assert arena.solve(ann) == ""
    arena.solve(bob)
    arena.open(bob)
    for line in ("join", "team Red"):
        assert "You are banned" in ann.say(line).answer
    owner.say("!wordbattle unban Ann")
    assert "isn't banned" in owner.say("!wordbattle unban Ann").answer
    assert (ann.say("join").reactions, arena.gold(ann)) == (["✅"], [500])


def test_a_ban_from_elsewhere_takes_them_out_of_a_battle(arena, log, ann, bob, owner):
    arena.fight(ann, bob)
    arena.solve(ann)
    owner.at(log).slash("/wordbattle admin ban", member=ann)
    assert "Bob wins" in arena.last.text
    assert arena.gold(ann, bob) == [25, 15]


def test_a_ban_outlasts_forgetting(arena, ann, owner):
    owner.slash("/wordbattle admin ban", member=ann)
    arena.parlor.forget(ann)
    assert "You are banned" in ann.say("!word").answer
    assert "is banned" in owner.slash("/wordbattle admin record", member=ann).text


def test_a_wipe_in_mid_battle_erases_the_character_and_balances_the_books(
    arena, ann, bob, cat, owner
):
    arena.equip(ann, level=5, purse=100, weapon="W5")
    arena.fight(ann, bob, cat)
    arena.solve(ann)
    ann.say("!w b 4")
    [question] = owner.say("!wordbattle wipe Ann").answers
    assert "Manage Server" in bob.click(question, "Wipe").text
    assert arena.character(ann).level == 5
    owner.click(question, "Wipe")
    owner.say("!abort")
    wiped = arena.character(ann)
    assert (wiped.points, wiped.gold, wiped.weapon, wiped.battles) == (0, 0, None, 0)
    assert (Lineup.select().count(), Rivalry.select().count()) == (0, 0)


def test_a_report_reaches_the_managers_who_retire_the_word(arena, log, ann, owner):
    assert "Thanks" in ann.say("!wordreport APPLE the clue is wrong").answer
    assert "reported apple already" in ann.say("!wordreport apple").answer
    assert "not a word that I set" in ann.say("!wordreport ppale").answer
    [notice] = log.messages
    assert notice.text == "📮 Word report: apple, from @Ann · the clue is wrong"
    assert "apple, from @Ann" in owner.slash("/wordbattle admin reports").text
    assert "Manage Server" in ann.click(notice, "Retire it").text
    owner.click(notice, "Retire it")
    assert "retired already" in ann.say("!wordreport apple").answer
    assert "No reports" in owner.slash("/wordbattle admin reports").text
    owner.say("!wordbattle keep apple")
    assert "kept apple" in log.bot_said[-1]
    assert "Thanks" in ann.say("!wordreport apple").answer


def test_one_member_cannot_flood_the_managers(ann):
    said = [ann.say(f"!wordreport {word}").answer for word in STARTER_WORDS[:21]]
    assert "20 of your reports are waiting" in said[-1]
    assert WordReport.select().count() == 20
