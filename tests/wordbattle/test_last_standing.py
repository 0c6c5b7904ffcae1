import pytest

from parlorbot_wordbattle.battle import colour
from parlorbot_wordbattle.rules.levels import TITLES


@pytest.fixture
def brawl(arena, ann, bob, cat):
    """Three fighters of level 10, with 50 HP each."""
    for each in (ann, bob, cat):
        arena.equip(each, level=10)
    arena.fight(ann, bob, cat, mode="lms")


def hp(arena, *people):
    return [arena.fighter(each).hp for each in people]


def test_a_duel_from_full_bars_to_the_report(arena, ann, bob):
    arena.equip(bob, level=3)
    arena.fight(ann, bob, mode="lms")
    assert "Bob · 15/15 HP · 1/3 PP\n❤️ ██████████ ⚡ █░░░░" in arena.card.text
    said = arena.solve(ann)
    assert "10 damage\nBob · 5/15 HP\n❤️ ███░░░░░░░" in said
    assert "4 damage" in arena.solve(bob, after=55)
    said = arena.solve(ann, after=40)
    assert "Out!" in said
    assert "🏆 Ann wins!" in said
    assert "Fiercest: Ann, with 17 damage" in said
    assert arena.gold(ann, bob) == [25 + 17 + 5 + 30, 10 + 5]
    assert "Rounds: 2 to 1\nBattles: 1 to 0\nKnockouts: 1 to 0" in ann.say("!w c Bob").answer


def test_gear_counts_as_it_was_when_the_battle_began(arena, ann, bob):
    arena.equip(ann, level=10, weapon="W3")
    arena.equip(bob, level=10, armour="A1", purse=600)
    arena.fight(ann, bob, mode="lms")
    assert "from your next battle" in bob.say("!w b A2").answer
    assert "13 damage (10 for speed, +4 Steel Quill, −1 Dust Jacket)" in arena.solve(ann)


def test_the_greatest_threat_is_struck_and_harder_if_facing_away(arena, brawl, ann, bob, cat):
    arena.solve(cat)
    assert hp(arena, ann, bob, cat) == [40, 50, 50]
    for each in (cat, cat, bob):
        arena.solve(each)
    assert "10 damage\n" in arena.solve(bob)  # Cat faces Bob, who has more solves than Ann
    assert "15 damage (10 for speed, +5 from the flank)" in arena.solve(ann)
    assert hp(arena, ann, bob, cat) == [20, 50, 15]


def test_priorities_choose_the_victim_and_the_flank(arena, brawl, ann, bob, cat):
    ann.say("!w t Bob -3 Cat -1")
    cat.say(f"!w t {bob.mention} 1")
    arena.solve(ann)
    assert hp(arena, bob, cat) == [50, 35]
    cat.say("!leave")
    arena.solve(ann)
    assert hp(arena, bob) == [40]


def test_a_member_has_one_priority_and_a_priority_one_member(ann, bob, cat, dan):
    assert "greatest threat" in ann.say("!w t").answer
    ann.say(f"!w t {bob.mention}1 {cat.mention} 2")
    assert "@Bob (3), then @Cat (2), then the" in ann.say("!w t bob 3").answer
    ann.say(f"!w t {dan.mention} 2")
    assert "strike @Bob (3), then @Dan (2), then the" in ann.slash("/wordbattle target").text
    assert "To choose" in ann.say("!w t clear").answer


def test_names_may_have_spaces_and_numbers(arena, ann):
    for name in ("Player 1", "Mary Jane"):
        arena.parlor.member(name).say("!w i")
    said = ann.say("!w t player 1 5000000000, mary jane +7").answer
    assert "@Player 1 (5000000000), then @Mary Jane (7)" in said


@pytest.mark.parametrize(
    ("pairs", "answer"),
    [
        ("Bob 2 Ann 1", "can't target yourself"),
        ("Bob 1.5", "whole number as priority"),
        ("Bob Cat 1", "whole number as priority"),
        ("Bob 2 Cat", "whole number as priority"),
        ("Zed 1", "don't know who Zed is"),
        ("Bob " + "9" * 19, "up to 18 digits"),
        ("Bob 1 " * 300, "too long"),
    ],
)
def test_bad_targets_are_explained_and_change_nothing(brawl, ann, pairs, answer):
    assert answer in ann.say(f"!w t {pairs}").answer
    assert "To choose" in ann.say("!w t").answer


def test_teammates_are_never_struck_and_the_fallen_share_the_win(arena, ann, bob, cat):
    arena.fight(ann, bob, cat, mode="lms", teams={"Red": [ann, bob]})
    bob.say("!w t Ann 9")
    arena.solve(cat)
    assert "💀 Ann" in arena.card.text
    assert "@Ann, you are out of this battle" in arena.solve(ann)
    assert "Team Red wins" in arena.solve(bob)
    assert arena.gold(ann, bob, cat) == [5 + 10, 25 + 5 + 10, 25 + 5]
    # Three fought the first round, and two the second.
    assert [arena.character(each).skill for each in (ann, bob, cat)] == [-100, 0, 50]


def test_pp_gather_each_round_and_for_a_solve_up_to_the_level(arena, ann, bob, cat):
    arena.equip(ann, level=3)
    arena.equip(bob, level=10)
    arena.fight(ann, bob, mode="lms")
    arena.solve(cat)  # a replay is the same round
    seen = [[arena.fighter(each).pp for each in (ann, bob)]]
    for _ in range(2):
        arena.solve(ann)
        seen.append([arena.fighter(each).pp for each in (ann, bob)])
    assert seen == [[1, 1], [3, 2], [3, 3]]


def test_a_right_power_strike_adds_the_pp_held_and_spends_them(arena, brawl, ann):
    arena.solve(ann)
    assert "13 damage (10 for speed, +3 PP)" in arena.solve(ann, ending=" !")
    assert arena.fighter(ann).pp == 2  # one for that solve, and one for the new round


def test_a_wrong_power_strike_only_empties_them(arena, brawl, ann, bob):
    for harmless in ("banana", "banana!", "nice one !"):
        ann.say(harmless)
    assert arena.fighter(ann).pp == 1
    assert ann.say("banana !").answers == []
    assert "Ann · 50/50 HP · 0/10 PP" in arena.card.text
    assert (hp(arena, ann, bob), arena.fighter(bob).pp) == ([50, 50], 1)
    assert "10 damage\n" in arena.solve(ann, ending=" !")


def test_in_rounds_a_power_strike_is_an_ordinary_guess(arena, ann, bob):
    arena.fight(ann, bob)
    said = arena.solve(ann, ending=" !")
    assert "+100 points" in said
    assert "damage" not in said


@pytest.mark.parametrize("class_name", TITLES)
def test_every_class_has_blows_that_name_both_fighters(arena, class_name):
    told = {
        colour.blow(arena.parlor.random, class_name, 10, flank=False, power=False)
        for _ in range(99)
    }
    assert len(told) > 3
    assert all("{a}" in line and "{b}" in line for line in told)


def test_pp_count_in_full_against_armour_that_stops_the_blow(arena, ann, bob):
    arena.equip(bob, level=3, armour="A5")
    arena.fight(ann, bob, mode="lms")
    assert "2 damage (4 for speed, −7 Plot Armour, +1 PP)" in arena.solve(ann, 56, " !")
