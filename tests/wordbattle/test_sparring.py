"""Sparring partners fight in every mode, pay a little, and change no standing."""

from random import Random
from statistics import median

import pytest

from parlorbot_wordbattle.models import Fighter, Lineup, Rivalry
from parlorbot_wordbattle.rules import partners


def spar(arena, person, *lines):
    person.say("!wordspar")
    for line in (*lines, "start"):
        person.say(line)
    arena.parlor.advance(arena.pause)


def said(arena):
    return "\n".join(each.text for each in arena.shown)


def watch(arena):
    """Let the partners play on until the battle ends."""
    for _ in range(200):
        if not arena.is_fighting:
            return arena.last.text
        arena.parlor.advance(30)
    raise AssertionError("The battle never ended.")


def test_someone_alone_in_a_lobby_is_two_taps_from_a_fight(arena, ann):
    arena.open(ann)
    assert "type spar" in ann.say("start").answer
    ann.click(arena.lobby, "Spar with the bot")
    assert "🤖 Doodle · easy" in arena.lobby.text
    assert "pays half" in arena.lobby.text
    ann.click(arena.lobby, "Start")
    assert "Rounds: @Ann vs 🤖 Doodle" in arena.last.text
    assert "> 🤖 Doodle: " in arena.last.content.replace("**", "")
    assert arena.last.pinged == {ann.mention}


def test_it_pays_half_toward_a_level_and_nothing_toward_a_board_or_skill(arena, ann):
    spar(arena, ann, "rounds 4")
    assert "+50 points (100 × 0.50, sparring) and 12 gold" in arena.solve(ann)
    report = [arena.solve(ann) for _ in range(3)][-1]
    assert "Ann · 4 solves · +200 points · +70 gold\n└ ⬆️ Level 2" in report
    assert "Rank" not in report
    profile = ann.click(arena.last, "Profile").text
    assert "Level 2" in profile
    assert "70 gold" in profile
    for board in ("!wordrank", "!wordrank wins", "!wordrank skill"):
        assert ann.say(board).answer.startswith("Nobody")
    assert (arena.character(ann).rounds, Lineup.select().count(), Rivalry.select().count()) == (
        0,
        0,
        0,
    )


def test_a_newcomers_spar_has_even_health(arena, ann):
    spar(arena, ann, "mode lms")
    assert "🤖 Doodle · 40/40 HP" in arena.card.text


def test_the_pay_has_a_daily_cap(arena, ann):
    for _ in range(3):
        spar(arena, ann, "rounds 10")
        told = [arena.solve(ann) for _ in range(10)]
    assert "+0 points and 0 gold\nYou've reached today's cap" in told[0]
    assert "10 solves · +0 points · +0 gold" in told[-1]
    assert (arena.character(ann).experience, *arena.gold(ann)) == (800, 300)
    arena.parlor.advance(24 * 3600)
    spar(arena, ann)
    assert "+50 points" in arena.solve(ann)


@pytest.mark.parametrize("mode", ["rounds", "lms", "turns"])
def test_a_partner_wins_in_every_mode_if_nobody_answers(arena, ann, mode):
    spar(arena, ann, "spar none", "spar rex", f"mode {mode}", "extras all")
    assert "🏆 🤖 Rex wins" in watch(arena)
    assert "✅ 🤖 Rex got " in said(arena)
    assert arena.gold(ann) == [0]


def test_in_turns_a_partner_leaves_a_persons_word_alone_for_40_seconds(arena, ann):
    spar(arena, ann, "spar none", "spar rex", "mode turns")
    watch(arena)
    steals = [each.text for each in arena.shown if "Stolen from Ann" in each.text]
    assert steals
    assert all(float(each.split(" in ")[1].split()[0]) > 43 for each in steals)


def test_a_partner_can_be_a_teammate_and_comes_back_for_the_rematch(arena, ann):
    ann.say("!wordspar")
    panel = ann.click(arena.more(ann), "Partners").message
    ann.click(panel, "Add a teammate", "Rex (fierce)")
    assert "Team Red\n└ Ann · level 1 Blank Page\n└ 🤖 Rex · fierce\n🤖 Doodle" in arena.lobby.text
    lineup = arena.lobby.text.partition("3 fighters")[2]
    ann.say("start")
    assert "Team Red wins" in watch(arena)
    assert arena.gold(ann) == [0]  # she solved nothing
    ann.click(arena.last, "Fight again")
    assert arena.lobby.text.endswith(lineup)


def test_a_partner_fights_at_the_players_level_and_can_be_targeted(arena, ann):
    arena.equip(ann, level=8)
    spar(arena, ann, "spar doodle", "mode lms")
    assert "🤖 Quill · 40/40 HP" in arena.card.text
    assert "You strike 🤖 Doodle (1)" in ann.say("!w t doodle").answer
    assert "🤖 Doodle · 30/40 HP" in arena.solve(ann)


def test_no_gold_is_staked_on_sparring(arena, ann, bob, cat):
    arena.equip(cat, purse=50)
    arena.open(ann, bob)
    cat.say("bet 10 Ann")
    assert "Sparring takes no stakes, so gold goes back: 10 to Cat" in ann.say("spar inky").answer
    assert "No gold can be staked" in cat.say("bet 10 Inky").answer
    assert "No gold can be staked" in ann.say("ante 10").answer
    assert "cheers for 🤖 Inky" in cat.say("cheer inky").answer
    assert arena.gold(cat) == [50]


def test_partners_neither_lead_nor_vote_nor_play_on_alone(arena, ann, bob):
    ann.say("!wordspar")
    bob.say("join")
    ann.say("leave")
    assert "@Bob, press Start" in arena.lobby.text
    assert "Everyone has left" in bob.say("leave").answer
    spar(arena, ann, "spar inky")
    assert "The fighters called it off" in ann.say("!abort").answer
    spar(arena, ann, "spar inky")
    assert "Only sparring partners were left" in ann.say("!leave").answer
    spar(arena, ann, "spar inky")
    arena.parlor.forget(ann)
    assert (arena.is_fighting, Fighter.select().count()) == (False, 0)


def test_an_answer_typed_during_downtime_beats_a_partner(arena, ann):
    spar(arena, ann, "spar rex")
    word = arena.word
    with arena.parlor.stopped():
        arena.parlor.advance(300)
        ann.say(word)
    assert f"@Ann got {word.upper()}" in said(arena)
    assert "Rex got" not in said(arena)


def test_the_last_person_can_leave_a_sparring_lobby_in_any_mode(arena, ann):
    for line in ("!wordspar", "mode lms", "spar with quill", "spar inky please"):
        ann.say(line)
    assert "4 fighters" in arena.lobby.text
    assert "I didn't expect lms" in ann.say("spar rex lms").answer
    assert "🤖 Inky (2), then 🤖 Quill (1)" in ann.say("!w t inky, quill").answer
    assert "Everyone has left" in ann.say("leave").answer


def test_an_unknown_partner_is_explained_and_opens_nothing(arena, ann):
    assert "Pick Doodle (easy), Inky (medium)" in ann.say("!wordspar Zed").answer
    assert not arena.is_fighting


def test_solving_times_vary_as_peoples_do():
    def times(name, length):
        random, speed = Random(1), partners.named(name).speed
        return [partners.solving_seconds(speed, length, random) or 100 for _ in range(500)]

    by_strength = [median(times(name, 6)) for name in ("rex", "quill", "inky", "doodle")]
    assert by_strength == sorted(by_strength)
    assert median(times("inky", 4)) < median(times("inky", 6)) < median(times("inky", 8))
    assert min(times("rex", 4)) > 3
    assert 100 in times("doodle", 6)
