"""Seeded games in which each personality answers a player of random common words.

Run this file with `pytest -s` to see the figures.
"""

from collections import Counter
from itertools import chain
from random import Random
from statistics import mean

import pytest

from parlorbot_lexicon import is_offensive, is_word, random_words, tier
from parlorbot_shiritori.personalities import FAMILIAR, PERSONALITIES, Turn

GAMES, ROUNDS = 10, 50


def simulate(who, seed):
    """Each of the AI's words, with the common replies that it left."""
    random, used, common_used, letter = Random(seed), set(), Counter(), "a"

    def take(words):
        word = next(each for each in words if each not in used)
        used.add(word)
        common_used[word[0]] += tier(word) in FAMILIAR
        return word

    for _ in range(ROUNDS):
        turn = Turn(letter, common_used, random)
        word = take(who.candidates(turn))
        assert word[0] == letter
        yield word, turn.replies_to(word[-1])
        # Where the lexicon's own choices run out, a person would still have acronyms and names.
        human = Turn(word[-1], common_used, random)
        letter = take(chain(human.words(*FAMILIAR), random_words(random)))[-1]


@pytest.fixture(scope="module")
def games():
    return {
        name: [list(simulate(who, seed)) for seed in range(GAMES)]
        for name, who in PERSONALITIES.items()
    }


def test_they_really_differ(games):
    length, rarity, replies = {}, {}, {}
    for name, played in games.items():
        moves = [move for game in played for move in game]
        length[name] = mean(len(word) for word, _ in moves)
        rarity[name] = mean(int(tier(word)) for word, _ in moves)
        replies[name] = mean(left for _, left in moves)
        print(f"{name}: {length[name]:.1f}, tier {rarity[name]:.1f}, {replies[name]:.0f} replies")

    assert length["noob"] + 1.5 < length["buddy"] < length["sprinter"] < length["scholar"] - 1.5
    assert max(rarity["noob"], rarity["buddy"]) < 1.2
    assert 2.5 < rarity["sprinter"] < 3.5 < rarity["scholar"]
    assert 5 * replies["assassin"] < min(n for name, n in replies.items() if name != "assassin")
    assert max(replies, key=replies.get) == "buddy"


def test_none_plays_a_flagged_word_or_one_that_a_player_could_not(games):
    words = {word for played in games.values() for game in played for word, _ in game}
    assert [word for word in words if is_offensive(word) or not is_word(word)] == []


@pytest.mark.parametrize("name", PERSONALITIES)
def test_through_the_real_engine_none_ever_repeats(parlor, idle, ann, name):
    idle.start()
    ann.slash("/invite_ai", personality=name)
    words = ["banana"]
    while len(words) < 200:
        ann.say(word := idle.free_word())
        parlor.advance(16)
        words += [word, idle.match.last_word]
    assert len(set(words)) == len(words)
    answers = zip(words[1::2], words[2::2], strict=True)
    assert all(word[-1] == answer[0] for word, answer in answers)
    assert not any(map(is_offensive, words))
