"""A round, as practice plays it, and bought clues."""

import pytest

from parlorbot_lexicon import puzzle
from parlorbot_wordbattle.models import RetiredWord, Round
from parlorbot_wordbattle.rules.starters import STARTER_WORDS


@pytest.fixture
def listen(arena, ann):
    """A practice round whose word is "listen"."""
    ann.say("!word")
    Round.update(word="listen", letters="NSTLIE", scale=1).execute()
    ann.say("!status")


def test_anyone_may_win_practice_and_it_pays_only_practice_points(arena, listen, ann, bob):
    assert "Unscramble: NSTLIE" in arena.card.content
    assert "@Bob got LISTEN in 56.0 s: +40 practice points" in arena.solve(bob, after=56)
    won = arena.character(bob)
    assert (won.practice_points, won.points, won.gold, won.rounds) == (40, 0, 0, 0)
    assert "🥇 Bob · 40 points" in ann.say("!wordscore").answer
    assert "Nobody has battle points" in ann.say("!wordrank").answer


def test_an_anagram_in_any_case_wins(listen, bob):
    said = bob.say("SiLeNt").answer
    assert "got SILENT" in said
    assert "I was thinking of listen" in said


@pytest.mark.parametrize(
    ("word", "letters", "guess"),
    [
        ("clover", "RVLCOE", "velcro"),
        ("banish", "HSNBIA", "ashbin"),
        ("ration", "TNROIA", "aroint"),
    ],
)
def test_a_former_name_compound_or_rare_word_wins(arena, ann, bob, word, letters, guess):
    ann.say("!word")
    Round.update(word=word, letters=letters, scale=1).execute()
    said = bob.say(guess).answer
    assert f"got {guess.upper()}" in said
    assert f"I was thinking of {word}" in said


def test_clues_come_on_time_in_the_one_message(arena, listen):
    card, now = arena.card, 0
    for at, value, clue in [
        (15, 95, "Part of speech: verb"),
        (20, 90, "Category: sounds"),
        (25, 85, "Syllables: 2"),
        (40, 70, "First letter: L"),
        (55, 40, "Last letter: N"),
        (70, 15, "Definition: to pay attention"),
    ]:
        arena.parlor.advance(at - now - 0.1)
        assert clue not in card.text
        arena.parlor.advance(0.1)
        assert clue in card.text
        assert f"worth {value} " in card.text
        now = at
    arena.parlor.advance(29.9)
    assert arena.last is card
    arena.parlor.advance(0.1)
    assert "Time's up! It was LISTEN." in arena.last.text
    assert (card.text, card.labels) == ("Practice · NSTLIE", [])


def test_wrong_guesses_and_chat_get_no_reply_and_cost_at_most_four_queries(arena, ann, bob):
    arena.fight(ann, bob)
    costs = []
    for text in ["banana", "what could it be", "🙂", "leave"] * 2:
        with arena.parlor.requests() as made, arena.parlor.queries() as run:
            ann.say(text)
        assert made == []
        costs.append(sum(each.startswith(("SELECT", "UPDATE", "INSERT")) for each in run))
    assert costs == [4] * 6 + [3] * 2  # one looks for a ban, and one notes the message as handled


def test_a_buried_puzzle_comes_down_with_the_next_clue(arena, listen, bob):
    old = arena.card
    for _ in range(6):
        bob.say("hmm")
    arena.parlor.advance(15)
    assert old.deleted
    assert arena.channel.messages[-1] is arena.card
    arena.parlor.advance(5)
    assert "Category" in arena.card.text


def test_a_deleted_puzzle_comes_back_with_the_next_clue(arena, listen, owner):
    owner.delete(arena.card)
    arena.parlor.advance(15)
    assert "Part of speech" in arena.card.text


def test_one_thing_at_a_time_and_then_the_channel_is_free(arena, listen, ann, bob):
    assert "A practice word is in play: NSTLIE" in bob.say("!word").answer
    arena.solve(ann)
    with arena.parlor.queries() as run:
        bob.say("listen")
    assert run == []
    assert "Unscramble: " in bob.click(arena.last, "Another word").text
    arena.parlor.advance(15)
    assert "Part of speech" in arena.card.text


def test_the_scale_is_a_setting_and_a_round_keeps_its_own(arena, ann, bob):
    arena.parlor.enable("wordbattle", shortest_word=4, longest_word=4)
    arena.fight(ann, bob)
    assert "worth 60 " in arena.card.text
    arena.parlor.enable("wordbattle", four_letter_scale=0.5)
    assert "+57 points" in arena.solve(ann, after=15)
    assert "worth 50 " in arena.card.text


def test_with_every_word_retired_practice_says_so_and_holds_nothing(arena, ann):
    for word in STARTER_WORDS[1:]:
        RetiredWord.create(server=arena.parlor.server.id, word=word)
    ann.say("!word")
    assert "got ACORN" in arena.solve(ann)
    arena.parlor.owner.say("!wordbattle retire acorn")
    assert "Every practice word has been retired" in ann.say("!word").answer
    assert "Nothing is in play" in ann.slash("/wordbattle status").text


def test_a_typed_purchase_comes_by_dm_is_paid_once_and_leaves_the_value(arena, listen, bob):
    arena.equip(bob, purse=100)
    bought = bob.say("!w b 4")
    assert (bought.reactions, bought.answers) == (["📨"], [])
    bob.say("!w b 4")
    assert ["First letter: L" in each for each in bob.dms] == [True, True]
    assert "it was free" in bob.dms[1]
    assert arena.gold(bob) == [70]
    assert "First letter" not in arena.card.text
    assert "+100 practice points" in arena.solve(bob)


def test_a_clue_that_is_out_already_is_sold_only_after_asking(arena, listen, ann, bob):
    arena.equip(bob, purse=100)
    arena.parlor.advance(16)
    [question] = bob.say("!w b 1").answers
    assert "Everyone can see that clue already" in question.text
    assert "someone else" in ann.click(question, "Pay 5 gold anyway").text
    assert arena.gold(bob) == [100]
    bob.click(question, "Pay 5 gold anyway")
    assert arena.gold(bob) == [95]


def test_the_slash_form_and_the_menu_are_private(arena, listen, bob):
    arena.equip(bob, purse=150)
    by_slash = bob.slash("/wordbattle shop buy", code="5")
    by_menu = bob.click(arena.card, "Buy a clue").message
    bob.click(by_menu, "Definition: 85 gold")
    assert (by_slash.private, by_menu.private, bob.dms) == (True, True, [])
    assert "Last letter: N" in by_slash.text
    assert puzzle("listen").clue in by_menu.text
    assert arena.gold(bob) == [5]


def test_the_clues_on_sale_stay_open_while_clues_arrive(arena, listen, bob):
    arena.equip(bob, purse=50)
    shelf = bob.click(arena.card, "Buy a clue").message
    offered = shelf.labels
    arena.parlor.advance(21)
    assert shelf.labels == offered
    assert [each["label"] for each in shelf.controls if each.get("disabled")] == offered[4:]
    bob.click(shelf, "Origin or category: 10 gold")
    assert "Everyone can see that clue already" in shelf.text
    assert arena.gold(bob) == [50]


@pytest.mark.parametrize("text", ["listen 🎉", "Listen🎉", "🎉 silent :)", "listen (I think)"])
def test_a_right_answer_counts_with_an_emoji_or_a_remark(listen, bob, text):
    assert "+100 practice points" in bob.say(text).answer


def test_closed_dms_get_a_button_that_shows_only_ones_own_clues(arena, listen, ann, bob):
    arena.equip(bob, purse=30)
    bob.close_dms()
    [offer] = bob.say("!w b 4").answers
    assert "First letter" not in offer.text
    shown = bob.click(offer, "Show my clues")
    assert shown.private
    assert "First letter: L" in shown.text
    assert "haven't bought" in ann.click(offer, "Show my clues").text
    arena.solve(ann)
    ann.say("!word")
    assert bob.click(offer, "Show my clues").text == "That round is over."


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("!w b 99", "Clues are 1 to 6"),
        ("!w b 0", "Clues are 1 to 6"),
        ("!w b -1", "Clues are 1 to 6"),
        ("!w b ²", "Clues are 1 to 6"),
        ("!w b", "I need code"),
        ("!w b 5", "Clue 5 costs 60 gold, and you have 59"),
    ],
)
def test_a_bad_purchase_is_explained_and_costs_nothing(arena, listen, bob, line, answer):
    arena.equip(bob, purse=59)
    assert answer in bob.say(line).answer
    assert (arena.gold(bob), bob.dms) == ([59], [])


def test_clues_are_sold_only_in_a_round_and_only_to_fighters(arena, ann, bob, cat):
    arena.equip(cat, purse=50)
    assert "no word is in play" in cat.say("!w b 1").answer
    arena.fight(ann, bob)
    assert "Only those who are still in this battle" in cat.say("!w b 1").answer
    assert arena.gold(cat) == [50]


def test_two_purchases_at_one_moment_cannot_spend_the_same_gold(arena, listen, bob):
    arena.equip(bob, purse=150)
    with arena.parlor.at_once():
        tries = [bob.slash("/wordbattle shop buy", code=code) for code in ("W1", "A1", "6")]
    assert ["you have 0" in each.text for each in tries] == [False, True, True]
    assert (arena.gold(bob), arena.character(bob).armour) == ([0], None)
