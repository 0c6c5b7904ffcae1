import io
import subprocess
import sys

import pytest
from PIL import Image

from parlorbot_wordbattle.records import characters, history


def test_a_newcomers_profile(ann):
    [profile] = ann.say("!wordrating").answers
    assert "Ann, Blank Page\nLevel 1 Knight · 5 HP · 1 PP · 0 gold" in profile.text
    assert "Skill 0 · No battles yet" in profile.text
    assert "No gear yet" in profile.text
    assert profile.files == {}


def test_a_veterans_profile_has_it_all(arena, ann, bob, cat):
    arena.equip(ann, level=3, weapon="W1", armour="A2")
    arena.fight(ann, bob, cat)
    for each in (ann, bob, ann):
        arena.solve(each)
    profile = bob.slash("/wordbattle profile", member=ann).message
    assert profile.text.splitlines() == [
        "Ann, Shield Polisher",
        "Level 3 Knight · 15 HP · 3 PP · 85 gold",
        "█████░░░░░ 600 points, 200 to the next level",
        "Rank #1 · Skill +100 · Won 1 of 1 battle and 2 of 3 rounds",
        "Gear",
        "🗡️ Sharpened Pencil (+1 damage)",
        "🛡️ Leather Binding (blocks 2)",
        "Rivals",
        "Bob · rounds won 2, lost 1",
        "Cat · rounds won 2, lost 0",
    ]
    chart = Image.open(io.BytesIO(profile.files["skill.png"]))
    assert (chart.format, chart.size) == ("PNG", (640, 260))
    assert (0xE8, 0xB3, 0x39) in {colour for _, colour in chart.getcolors(10**6)}


def test_the_top_level_has_nothing_to_reach(arena, ann):
    arena.equip(ann, level=21)
    assert "100,000 points, at the top level" in ann.say("!wordrating").answer


def test_the_chart_spans_a_long_career_with_a_few_marks(arena, ann):
    arena.equip(ann)
    for day in range(200):
        history.count_battle(arena.parlor.server.id, [ann.id], day * 86400)
    marks = [mark.battle for mark in history.skill_marks(arena.character(ann))]
    assert (len(marks), marks[0], marks[-1]) == (60, 1, 200)


def test_loading_the_game_loads_no_drawing_library():
    check = "import sys, parlorbot_wordbattle; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_the_ranking_shares_ranks_and_finds_room_for_whoever_asks(arena, ann):
    for number, level in enumerate([9, 9, 8, *[5] * 9]):
        player = arena.parlor.member(f"P{number}")
        player.say("!w i")
        arena.equip(player, level=level)
    arena.equip(ann, level=2)
    characters.ensure(arena.parlor.server.id + 1, ann.id)
    characters.change(arena.parlor.server.id + 1, ann.id, points=99_999)
    rows = ann.say("!wordrank").answer.splitlines()[1:12]
    assert [row.split()[0] for row in rows] == ["🥇", "🥇", "🥉", *["#4"] * 7, "#13"]
    assert rows[-1] == "#13 Ann · 200 points · level 2 Stable Speller"


def test_head_to_head_with_a_stranger_or_oneself(ann, bob):
    assert "yet to fight" in ann.say(f"!w c {bob.mention}").answer
    assert "Name someone else" in ann.say("!w c Ann").answer


def test_a_change_of_class_costs_5_gold(arena, ann):
    arena.equip(ann, purse=9)
    assert "Barbarian: Grunter" in ann.say("!wordclass").answer
    assert "Knight already" in ann.say("!wordclass knight").answer
    assert "wizard is not a class" in ann.say("!wordclass wizard").answer
    assert "your title Floor Sweeper. 4 gold left" in ann.say("!wordclass martial ARTIST").answer
    assert "costs 5 gold, and you have 4" in ann.say("!wordclass rogue").answer
    assert (arena.character(ann).class_name, arena.gold(ann)) == ("Martial Artist", [4])


def test_replacing_a_piece_returns_half_its_price_which_helps_to_pay(arena, ann):
    arena.equip(ann, purse=150 + 524)
    ann.say("!w b w1")
    assert "Sharpened Pencil (+1 damage) · yours" in ann.say("!w store").answer
    assert "already" in ann.say("!w b W1").answer
    refusal = ann.say("!w b W2").answer
    assert "525 gold after trading in your Sharpened Pencil, and you have 524" in refusal
    arena.equip(ann, purse=1)
    assert "fetched 75" in ann.say("!w b W2").answer
    assert "0 gold\n🗡️ Letter Opener (+2 damage)\nLatest: -600" in ann.say("!w i").answer


def test_a_worse_piece_is_sold_only_after_a_warning(arena, ann, bob):
    arena.equip(ann, armour="A3")
    [offer], [second] = (ann.say("!w b A1").answers for _ in range(2))
    assert arena.character(ann).armour == "A3"
    assert "someone else" in bob.click(offer, "Buy it anyway").text
    ann.click(offer, "Buy it anyway")
    assert "has changed" in ann.click(second, "Buy it anyway").text
    assert (arena.character(ann).armour, arena.gold(ann)) == ("A1", [900 - 150])


@pytest.mark.parametrize(
    ("command", "typing", "offered"),
    [
        ("shop buy", {"code": "quill"}, ["W3"]),
        ("class", {"name": "sam"}, ["Samurai"]),
        ("lobby mode", {"mode": "last"}, ["lms"]),
    ],
)
def test_autocomplete(ann, command, typing, offered):
    assert list(ann.start_typing(f"/wordbattle {command}", **typing).choices.values()) == offered
