"""This module draws a trial's words. They don't count as seen, so battles lose none."""

import functools
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from random import Random

from parlorbot_lexicon import Tier, random_puzzles
from parlorbot_wordbattle.quests.story import Trial
from parlorbot_wordbattle.rules.puzzles import LONGEST, SHORTEST, Scramble, scramble

MOST_LETTERS_OFF = 3


def fitting(trial: Trial, random: Random) -> Iterator[str]:
    if trial.words:
        return iter(random.sample(trial.words, len(trial.words)))
    tiers = [each for each in Tier if each <= trial.tier]
    found = random_puzzles(random, lengths=trial.lengths, tiers=tiers, category=trial.category)
    return (each.word for each in found)


def widened(trial: Trial) -> Trial | None:
    """Let in rarer words, and then shorter and longer ones, until enough fit. None if none does.

    A shortage is no fault, since the dictionary can change under a quest that is in use.
    """
    if trial.words:
        return trial
    shortest, longest = trial.lengths
    options = [(trial.lengths, trial.tier)] + [
        ((max(SHORTEST, shortest - off), min(LONGEST, longest + off)), Tier.RARE)
        for off in range(MOST_LETTERS_OFF + 1)
    ]
    needed = trial.count + trial.misses
    for lengths, tier in options:
        wider = replace(trial, lengths=lengths, tier=tier)
        if (found := _supply(replace(wider, win=(), lose=(), seconds=0))) == needed:
            break
    return wider if found else None


@functools.lru_cache(maxsize=256)  # a long quest sets the same trial in many scenes
def _supply(trial: Trial) -> int:
    usable = _usable(fitting(trial, Random(0)), trial, Random(0))
    return len(list(islice(usable, trial.count + trial.misses)))


def _usable(words: Iterable[str], trial: Trial, random: Random) -> Iterator[Scramble]:
    return filter(None, (scramble(word, random, is_named=word in trial.words) for word in words))


def draw(
    trial: Trial, won: int, used: Collection[str], barred: Callable[[str], bool], random: Random
) -> Scramble:
    """A word for a party that has `won` so many trials and met the words in `used`.

    If none fits, an easier one will do, and then any at all: a story never stops for want of one.
    """
    trial = widened(trial) or trial
    steps = min(LONGEST, won // trial.harder_every) if trial.harder_every else 0
    wanted = (word for n in range(steps, -1, -1) for word in fitting(trial.harder(n), random))
    spare = (each.word for each in random_puzzles(random, lengths=(4, 7), tiers=[Tier.EVERYDAY]))
    fresh = (word for word in wanted if word not in used)
    words = chain(fresh, fitting(trial, random), spare)
    return next(_usable((word for word in words if not barred(word)), trial, random))
