"""The pure rules, over every size of round."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlorbot_shibboleth import rules
from parlorbot_shibboleth.rules import Options

WORDS = list("abcdefghijklmn")

players = st.integers(2, 12)
seeds = st.integers(0, 2**32)
skews = st.sampled_from([0, 1]) | st.floats(0, 1)
options = st.builds(Options, st.just(14), st.integers(2, 6), st.just(45), skews)


def with_(maxguess=3, skew=0):
    return Options(14, maxguess, 45, skew)


def split(dealt):
    return tuple(sorted(dealt.hands.count(word) for word in dealt.secrets))


@given(players, options, seeds)
def test_teams_are_even_unless_a_small_round_is_skewed(count, options, seed):
    dealt = rules.deal(WORDS, count, options, Random(seed))
    even = (count // 2, (count + 1) // 2)
    skewed = {2: (0, 2), 3: (0, 3), 4: (1, 3)}.get(count, even)
    assert split(dealt) in {0: [even], 1: [skewed]}.get(options.skew, [even, skewed])
    assert len(set(dealt.secrets)) == 2
    assert set(dealt.secrets) <= set(WORDS)


@pytest.mark.parametrize(
    ("count", "options", "sizes"),
    [
        (2, with_(skew=0.1), [1, 2]),
        (3, with_(), [1, 2]),
        (3, with_(skew=0.1), [1, 2, 3]),
        (3, with_(skew=1), [1, 2, 3]),
        (4, with_(), [2]),
        (4, with_(maxguess=2, skew=0.1), [1, 2, 3]),
        (5, with_(skew=1), [2, 3]),
        (5, with_(maxguess=2), [2]),
        (6, with_(), [3]),
        (7, with_(), [3]),
        (7, with_(maxguess=4), [3, 4]),
        (12, with_(), [3]),
        (12, with_(maxguess=6), [6]),
    ],
)
def test_legal_guess_sizes(count, options, sizes):
    assert rules.guess_sizes(count, options) == sizes


@given(players, options, seeds)
def test_every_legal_team_guess_has_the_right_winners(count, options, seed):
    dealt = rules.deal(WORDS, count, options, Random(seed))
    guesser, everyone = seed % count, set(range(count))
    mine = {each for each in everyone if dealt.hands[each] == dealt.hands[guesser]}
    right_guesses = 0
    for size in rules.guess_sizes(count, options):
        for named in combinations(sorted(everyone - {guesser}), size - 1):
            verdict = rules.judge_team(dealt, guesser, named, options)
            all_mine = all(each in mine for each in named)
            right = all_mine and (count > 2 * options.maxguess or size == len(mine))
            assert (verdict.right, verdict.winners) == (right, mine if right else everyone - mine)
            assert rules.judge_team(dealt, guesser, [guesser, *named], options) == verdict
            right_guesses += right
    assert right_guesses, "whatever was dealt, some legal guess is right"


@given(players, options, seeds)
def test_every_word_guess_has_the_right_winners(count, options, seed):
    dealt = rules.deal(WORDS, count, options, Random(seed))
    everyone = set(range(count))
    for guesser, own in enumerate(dealt.hands):
        mine = {each for each in everyone if dealt.hands[each] == own}
        for word in set(WORDS) - {own}:
            verdict, right = rules.judge_word(dealt, guesser, word), word in dealt.secrets
            assert (verdict.right, verdict.winners) == (right, mine if right else everyone - mine)


@given(players, options, seeds)
def test_a_deal_uses_the_same_chance_whatever_comes_of_it(count, options, seed):
    used, plain = Random(seed), Random(seed)
    rules.deal(WORDS, count, options, used)
    rules.deal(WORDS, 3, with_(), plain)
    assert used.getstate() == plain.getstate()


def test_skew_is_a_chance_and_no_seat_or_word_is_favoured():
    random = Random(1)
    deals = [rules.deal(WORDS, 4, with_(skew=0.25), random) for _ in range(4000)]
    skewed = [each for each in deals if split(each) == (1, 3)]
    assert len(skewed) == pytest.approx(1000, rel=0.1)
    loners = [(each, min(each.hands, key=each.hands.count)) for each in skewed]
    seats = Counter(each.hands.index(word) for each, word in loners)
    assert [seats[seat] for seat in range(4)] == pytest.approx([250] * 4, rel=0.2)
    assert sum(word == each.secrets[0] for each, word in loners) == pytest.approx(500, rel=0.15)
    secrets = Counter(word for each in deals for word in each.secrets)
    assert [secrets[word] for word in WORDS] == pytest.approx([8000 / 14] * 14, rel=0.15)
