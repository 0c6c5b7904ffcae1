"""Every puzzle that the game could set, and the order in which a server meets them."""

import re
from random import Random

import pytest

from parlorbot_lexicon import Tier, anagrams, define, is_offensive, is_word, puzzle, random_puzzles
from parlorbot_wordbattle.models import Deck, RetiredWord, SeenWord
from parlorbot_wordbattle.records import words
from parlorbot_wordbattle.rules.clues import CLUES, guess_syllables
from parlorbot_wordbattle.rules.puzzles import Wanted, scramble
from parlorbot_wordbattle.rules.starters import STARTER_WORDS

INFLECTED = """
    teaches taught jumped eating cars mice running walked bigger biggest happier happiest went
    gone children women feet geese wrote written broken spoken boxes cities knives tried carrying
    swam sung bought caught better best worse worst eldest farthest furthest sooner soonest
    bacteria algae cacti fungi criteria larvae indices oxen plays played dogs houses stopped
"""
SLURS = re.compile("nig|fag|kike|spic|coon|gook|jap|wog|wop|yid|dyke|paki|homo|cunt|rape|nazi|kkk")
FEW = Wanted((13, 14), (Tier.EVERYDAY,))


@pytest.fixture(scope="module")
def pool():
    random = Random(1)
    return [drawn for each in random_puzzles(random) if (drawn := scramble(each.word, random))]


def test_few_of_the_dictionarys_puzzles_are_left_out(pool):
    assert len(pool) > 23_000


def test_no_inflected_form_is_set(pool):
    assert {each.puzzle.word for each in pool}.isdisjoint(INFLECTED.split())
    assert all(define(each.puzzle.word).headword == each.puzzle.word for each in pool)


def test_no_clue_holds_an_answer(pool):
    for drawn in pool:
        told = "\n".join(clue.tell(drawn.puzzle) for clue in CLUES).lower()
        assert drawn.puzzle.word not in told
        assert set(re.split(r"\W+", told)).isdisjoint(anagrams(drawn.letters))
        assert not re.search(r": none$", told, re.MULTILINE)


def test_no_clue_holds_its_answers_stem(pool):
    def stem(word):
        short = re.sub(
            r"(ation|ment|ness|less|ful|ing|ion|ity|ous|ive|er|or|ed|al|ly|y|e|s)$", "", word
        )
        return short if len(short) >= 4 else word

    for each in (drawn.puzzle for drawn in pool):
        told = re.findall("[a-z]+", f"{each.topic or ''} {each.clue}".lower())
        assert stem(each.word) not in map(stem, told), each


def test_every_everyday_and_common_word_has_a_written_clue_and_a_topic(pool):
    usual = [each.puzzle for each in pool if each.puzzle.tier <= Tier.COMMON]
    assert len([each for each in usual if len(each.word) <= 8]) > 6500
    assert all(each.topic and "___" not in each.clue and len(each.clue) <= 90 for each in usual)
    assert "ships" in puzzle("pirate").clue == define("pirates").text


def test_a_poor_puzzle_is_never_drawn_but_a_quest_may_still_name_it(arena, pool):
    assert "theta" not in {each.puzzle.word for each in pool}
    assert scramble("theta", Random(0))
    server = arena.parlor.server.id
    SeenWord.create(server=server, word="theta", number=0, length=5, tier=2, seen_at=1)
    drawn = (words.draw_for_practice(server, arena.parlor.random, now) for now in range(1, 700))
    assert "theta" not in {each.puzzle.word for each in drawn}


def test_a_server_with_a_smaller_starter_set_is_given_the_rest(arena, ann):
    for number, word in enumerate(["apple", "listen"]):
        seen = {"length": len(word), "tier": 1, "seen_at": 0}
        SeenWord.create(server=arena.parlor.server.id, word=word, number=number, **seen)
    ann.say("!word")
    assert sorted(each.number for each in SeenWord.select()) == list(range(501))


def test_no_scramble_is_a_word_or_holds_a_slur_and_no_slur_solves_one(pool):
    for drawn in pool:
        assert sorted(drawn.letters) == sorted(drawn.puzzle.word)
        assert not is_word(drawn.letters)
        assert not is_offensive(drawn.letters)
        assert not SLURS.search(drawn.letters)
        assert not any(map(is_offensive, anagrams(drawn.letters)))


def test_no_definition_offends(pool):
    used = {word for each in pool for word in re.findall("[a-z]+", each.puzzle.clue.lower())}
    assert list(filter(is_offensive, used)) == []


def test_what_is_unknown_is_told_honestly(pool):
    assert CLUES[1].tell(puzzle("panel")) == "Origin: French"
    unknown = puzzle("endothelium")
    assert CLUES[1].tell(unknown) == "Category: body"
    assert "plant" not in CLUES[1].tell(puzzle("houseplant"))
    assert CLUES[2].tell(unknown) == "Syllables: about 5, going by its spelling"
    known = [each.puzzle for each in pool if each.puzzle.syllables]
    assert sum(guess_syllables(each.word) == each.syllables for each in known) / len(known) > 0.92


def test_the_starter_set_is_500_usable_words():
    assert len({word for word in STARTER_WORDS if scramble(word, Random(0))}) == 500


def draw(arena, how_many, start=1):
    server, random = arena.parlor.server.id, arena.parlor.random
    times = range(start, start + how_many)
    return [words.draw_for_battle(server, FEW, random, now).puzzle.word for now in times]


def all_of_the_few():
    found = random_puzzles(Random(0), lengths=FEW.lengths, tiers=FEW.tiers)
    return sorted(each.word for each in found if scramble(each.word, Random(0)))


def test_battles_use_every_unseen_word_and_then_the_least_recently_seen(arena):
    everything = all_of_the_few()
    first = draw(arena, len(everything))
    assert sorted(first) == everything != first
    assert draw(arena, len(everything) + 1, start=100) == [*first, first[0]]


def test_a_retired_word_is_drawn_neither_unseen_nor_seen(arena):
    retired, *rest = all_of_the_few()
    RetiredWord.create(server=arena.parlor.server.id, word=retired)
    first = draw(arena, len(rest))
    assert sorted(first) == rest
    RetiredWord.create(server=arena.parlor.server.id, word=first[0])
    assert draw(arena, 2, start=100) == first[1:3]


def test_seen_words_that_can_no_longer_be_set_never_block_the_rest(arena):
    server = arena.parlor.server.id
    first = draw(arena, len(all_of_the_few()))
    for number in range(25):
        gone = {"word": f"gone{number}", "length": 13, "tier": 1, "seen_at": 0}
        SeenWord.create(server=server, number=9000 + number, **gone)
    assert draw(arena, len(first), start=100) == first


def test_a_changed_dictionary_repeats_no_word(arena):
    first = draw(arena, 10)
    Deck.update(size=Deck.size + 1).execute()
    rest = draw(arena, len(all_of_the_few()) - 10, start=100)
    assert sorted(first + rest) == all_of_the_few()


def test_practice_draws_on_the_starter_set_and_on_this_servers_battles(arena):
    server, random = arena.parlor.server.id, arena.parlor.random

    def practised(server):
        return {words.draw_for_practice(server, random, now).puzzle.word for now in range(1, 1500)}

    fought = draw(arena, 3)
    assert practised(server) == {*STARTER_WORDS, *fought}
    assert practised(server + 1) == set(STARTER_WORDS)
    assert SeenWord.filter(server=server).count() == 503
