from collections import Counter
from itertools import islice
from random import Random

import pytest

from parlorbot.storage.model import database
from parlorbot_lexicon import random_words
from parlorbot_shiritori.models import Match, UsedWord


def test_a_good_word_gets_a_tick_and_nothing_else(parlor, table, ann):
    with parlor.requests() as requests:
        move = ann.say("apple")
    assert (move.reactions, move.answers, len(requests)) == (["✅"], [], 1)
    assert table.match.turns == 1


@pytest.mark.parametrize(
    ("first_word", "typed", "letter"),
    [
        ("taxi", "It’s", "S"),
        ("box", "X-Ray.", "Y"),
        ("music", "café", "E"),
        ("cat", "**'twas**", "S"),
    ],
)
def test_a_word_is_tidied_and_its_last_letter_counts(idle, ann, first_word, typed, letter):
    idle.start(first_word)
    assert ann.say(typed).reactions == ["✅"]
    assert f"Next letter: {letter}" in ann.say("!status").answers[0].content


@pytest.mark.parametrize(
    "chat", [".", "nice one", "🎉", "!rank", "https://example.com", "a " * 2000]
)
def test_chat_is_left_alone(table, ann, chat):
    message = ann.say(chat)
    assert (message.reactions, message.answers) == ([], [])


def test_a_sticker_is_left_alone(table, ann):
    sticker = ann.say("", sticker_items=[{"id": "1", "name": "apple", "format_type": 1}])
    assert (sticker.reactions, sticker.answers) == ([], [])


@pytest.mark.parametrize(
    ("word", "reason", "buttons"),
    [
        ("zebra", "zebra doesn't start with E.", []),
        ("banana", "banana doesn't start with E.", []),
        ("e4gle", "That word won't do: use letters, with hyphens or apostrophes only inside.", []),
        ("e--mail", "That word won't do", []),
        ("eeggle", "That word is not in my dictionary.", ["Appeal"]),
        ("england", "That word is not in my dictionary.", ["Appeal"]),
        ("e" * 4000, "That word is not in my dictionary.", []),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_slip_gets_its_reason_and_the_game_goes_on(table, bob, word, reason, buttons):
    table.play("apple")
    slip = bob.say(word)
    assert slip.reactions == ["❌"]
    assert slip.answer.startswith(reason)
    assert slip.answer.endswith("Next letter: E")
    assert slip.answers[0].labels == buttons
    assert bob.say("eagle").reactions == ["✅"]


def test_a_repeat_out_of_turn_does_not_end_the_game(table, ann, bob):
    table.play("apple eagle")
    assert "someone else's turn" in bob.say("eagle").answer
    assert ann.say("echo").reactions == ["✅"]


def test_a_repeat_of_a_word_denied_since_does_not_end_the_game(parlor, table, ann):
    table.play("apple eagle")
    parlor.owner.say("!shiritori words deny eagle")
    assert "not allowed in this server" in ann.say("eagle").answer


def test_reasons_are_limited_for_each_player_and_then_signs_stand_in(parlor, table, ann, bob):
    slips = [ann.say("zebra") for _ in range(8)]
    assert [len(slip.answers) for slip in slips] == [1] * 5 + [0] * 3
    assert "✋ not your turn, 🔤 wrong letter" in slips[4].answer
    assert [slip.reactions for slip in slips] == [["❌"]] * 5 + [["❌", "🔤"]] * 3
    assert ann.say("azzz").reactions == ["❌", "❓"]
    assert bob.say("moose").answers
    parlor.advance(60)
    assert ann.say("zebra").answers


def test_losing_a_race_changes_nothing(parlor, table, ann, bob):
    ann.say("apple")
    parlor.advance(4)
    late = bob.say("anchor")
    assert (late.reactions, late.answers, table.match.turns) == (["⏱️"], [], 1)
    parlor.advance(0.001)
    assert bob.say("anchor").reactions == ["❌"]


def test_two_players_sending_the_same_word_does_not_end_the_game(table, ann, bob):
    ann.say("arena")
    assert bob.say("arena").reactions == ["⏱️"]


def test_a_quick_word_that_was_never_good_is_refused(table, ann, bob):
    ann.say("apple")
    assert bob.say("anchorr").reactions == ["❌"]


def test_the_grace_can_be_turned_off(parlor, table, ann, bob):
    parlor.enable("shiritori", grace_seconds=0)
    ann.say("apple")
    assert bob.say("anchor").reactions == ["❌"]


def test_of_a_hundred_simultaneous_words_one_is_accepted(parlor, table):
    words = islice(random_words(Random(0), first="a", last="e"), 100)
    with parlor.at_once():
        moves = [parlor.member(f"Player {n}").say(word) for n, word in enumerate(words)]
    assert Counter(move.reactions[0] for move in moves) == {"✅": 1, "⏱️": 99}


@pytest.mark.parametrize("change", ["edited", "deleted"])
def test_a_change_to_the_last_word_is_pointed_out_once(table, ann, bob, change):
    first, last = table.play("apple eagle")
    ann.delete(first)
    if change == "edited":
        bob.edit(last, "echo")
    bob.delete(last)
    assert last.answer.endswith(f"was {change}. It was eagle, and it stands. Next letter: E")
    assert len(last.answers) == 1


@pytest.mark.parametrize(
    ("jokes", "at_69", "at_420", "remarks"),
    [
        ("on", "sixty-nine", "weed", ["I was thinking that too 😏", "You got some 🌿?"]),
        ("on", "sixty", "wheat", ["Nice 😏", "Live in the moment. 🌿"]),
        ("off", "sixty-nine", "weed", ["", ""]),
    ],
)
def test_a_whole_game_past_turn_420(parlor, table, jokes, at_69, at_420, remarks):
    parlor.enable("shiritori", jokes=jokes)
    planned, heard = {69: at_69, 420: at_420}, {}
    for turn in range(1, 425):
        ending = planned.get(turn + 1, [None])[0]
        [move] = table.play(planned.get(turn) or table.free_word(ending, planned.values()))
        heard[turn] = move.answer
        if turn == 250:
            parlor.restart(crash=True)
    expected = {turn: f"Congrats we at turn {turn} 🎉" for turn in (100, 200, 300, 400)}
    expected |= {turn: remark for turn, remark in zip(planned, remarks, strict=True) if remark}
    assert {turn: remark for turn, remark in heard.items() if remark} == expected
    assert "424 turns" in parlor.owner.slash("/end_shiritori").text


@pytest.mark.parametrize(
    "word", ["weed", "four-twenty", "baked", "blazed", "lit", "high", "stoned"]
)
def test_each_fitting_word_at_turn_420(idle, ann, word):
    idle.start(f"xx{word[0]}")
    Match.update(turns=419).execute()
    assert ann.say(word).answer == "You got some 🌿?"


def test_a_move_costs_the_same_at_turn_10000_as_at_turn_10(parlor, table):
    if not hasattr(database.connection(), "set_progress_handler"):
        pytest.skip("Only SQLite counts the steps of a query.")

    def cost_of(words):
        steps = []
        database.connection().set_progress_handler(lambda: steps.append(1), 1)
        with parlor.queries() as queries, parlor.requests() as requests:
            table.play(words)
        database.connection().set_progress_handler(None, 1)
        return len(queries), len(requests), len(steps)

    table.play("arena aura aroma area agenda alpha aorta algebra armada")
    early = cost_of("antenna")
    filler = [{"match": table.match, "word": f"a{n}", "turn": n} for n in range(11, 10_001)]
    UsedWord.insert_many(filler).execute()
    Match.update(turns=10_000).execute()
    assert cost_of("amnesia") == early


def test_check_always_agrees_with_play(parlor, table, ann, bob):
    parlor.owner.say("!shiritori words allow azzz ezzz szzz")
    parlor.owner.say("!shiritori words deny apple eagle")
    odd = [
        "It’s",
        "X-Ray.",
        "café",
        ".",
        "a" * 4000,
        "two more words than four",
        "a1",
        "banana",
        "+1",
        "apple",
    ]
    reactions = {"✅": ["✅"], "❌": ["❌"], "⏳": ["❌"], "🔁": ["❌"], "T": []}
    random, played, seen = Random(0), ["banana"], set()
    for _ in range(300):
        player, letter = random.choice([ann, bob]), table.match.last_word[-1]
        repeats = [word for word in played if word[0] == letter] * (random.random() < 0.2)
        good = table.free_word()
        typed = random.choice([good, good, f"**{good.title()}**!", f"{letter}zzz", *repeats[:1]])
        typed = random.choice(odd) if random.random() < 0.25 else typed

        verdict = player.slash("/check", word=typed).text[0]
        assert player.say(typed).reactions[:1] == reactions[verdict], typed
        assert (table.match.ended_at is not None) == (verdict == "🔁")
        seen.add(verdict)
        parlor.advance(125 if verdict == "🔁" else 5)
        played.append(table.match.last_word)
    assert seen == set(reactions)
