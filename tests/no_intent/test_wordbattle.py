"""Each of Wordbattle's modes, played by /say and buttons."""

import pytest

from parlorbot_wordbattle.models import Round
from parlorbot_wordbattle.quests.models import Journey

QUEST = """
title = "The Cave"
[[scene]]
name = "pool"
text = "A pool."
trial = { words = ["planet", "rocket", "window", "guitar"], win = "out", lose = "out" }
[[scene]]
name = "out"
text = "Out."
ending = "Daylight"
"""


@pytest.fixture(autouse=True)
def word(parlor):
    parlor.enable("wordbattle", shortest_word=6, longest_word=6)
    return lambda: Round.here(parlor.general.id).word


@pytest.fixture
def fight(parlor, say, ann, bob):
    def fight(mode, second="join"):
        say(ann, "!wordbattle")
        say(bob if second == "join" else ann, second)
        for line in (f"mode {mode}", "rounds 3", "start"):
            say(ann, line)
        parlor.advance(4)

    return fight


def test_practice(say, word, ann):
    assert "Unscramble" in say(ann, "!word")
    assert say(ann, "banana") == "@Ann: banana"
    assert say(ann, "bitch") == "@Ann: •••"
    first = word()
    assert f"The word was {first.upper()}" in say(ann, "skip", after=30)
    second = word()
    assert say(ann, second).startswith(f"@Ann: {second}\n✅ @Ann got {second.upper()}")


@pytest.mark.parametrize("mode", ["rounds", "lms"])
def test_a_battle_to_its_end(parlor, say, fight, word, ann, mode):
    fight(mode)
    for _ in range(3):
        if Round.here(parlor.general.id):
            assert "Ann got" in say(ann, word())
            parlor.advance(4)
    assert any("Ann wins!" in each for each in parlor.general.bot_said)


def test_sparring(say, fight, word, ann):
    fight("rounds", second="spar")
    assert "Ann got" in say(ann, word(), after=0)


def test_turns_hide_the_guess_of_whoever_must_wait(parlor, say, fight, word, ann, bob):
    fight("turns")
    shown = {each: say(each, "banana", after=0).splitlines()[0] for each in (ann, bob)}
    one, two = sorted(shown, key=lambda each: "•••" in shown[each])
    assert [shown[each].split()[1] for each in (one, two)] == ["banana", "•••"]
    assert " got " in say(one, word(), after=0)
    assert "damage" in say(one, "attack", after=0)


def test_a_spectator_cannot_make_the_bot_give_the_answer_away(parlor, say, fight, word, cat):
    fight("rounds")
    assert "will be replayed" in say(cat, word())
    parlor.advance(10)
    assert [say(cat, each, after=0) for each in (word(), "banana")] == ["@Cat: •••"] * 2


def test_prompts_name_a_command_as_it_can_be_given(say, fight, ann):
    fight("rounds")
    said = say(ann, "!abort")
    assert said.startswith("@Ann: !abort\n")
    assert "type /say !abort" in said


def test_a_quest(parlor, say, word, ann, cat, tmp_path):
    def press(label):
        card = next(each for each in reversed(parlor.general.messages) if each.labels)
        ann.click(card, next(each for each in card.labels if each.startswith(label)))

    (tmp_path / "quests").mkdir()
    (tmp_path / "quests" / "cave.toml").write_text(QUEST)
    assert say(ann, "!wordquest cave").startswith("@Ann: !wordquest …\n")
    press("Set out")
    press("Ready")
    assert say(cat, "banana") == "@Cat: •••"
    while Journey.get_or_none(channel=parlor.general.id):
        assert "Ann got" in say(ann, word())
        parlor.advance(5)
    assert any("Daylight" in each for each in parlor.general.bot_said)


def test_a_lobby_says_how_to_join_even_when_the_channel_was_told_lately(parlor, say, ann, bob):
    say(ann, "!wordbattle")
    say(ann, "abort")
    assert "Type /say join to fight! @Ann begins with /say start." in say(ann, "!wordbattle")
    card = next(each for each in reversed(parlor.general.messages) if each.labels)
    assert "may type /say cheer NAME or /say bet 10 NAME." in bob.click(card, "More").text
    assert "or type /say spar to fight me" in ann.slash("/say", text="start").text
    assert "Type /say join to be in it." in bob.slash("/wordbattle practice").text
    assert "Type /say join, or /say bet 10 NAME." in bob.slash("/say", text="ante 10").text
    assert say(bob, "join") == "@Bob: join ✅"
    assert "type /say extras combo, " in ann.slash("/wordbattle extras").text


def test_a_practice_word_says_how_to_skip_it(say, ann, bob):
    say(ann, "!word")
    assert "Solve it or type /say skip." in bob.slash("/wordbattle practice").text
