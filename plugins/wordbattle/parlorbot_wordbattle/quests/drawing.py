"""This module draws a trial's words. They don't count as seen, so battles lose none."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from random import Random

from parlorbot_lexicon import Tier, random_puzzles
from parlorbot_wordbattle.quests.story import Trial
from parlorbot_wordbattle.rules.puzzles import LONGEST, Scramble, scramble


def fitting(trial: Trial, random: Random) -> Iterator[str]:
    if trial.words:
        return iter(random.sample(trial.words, len(trial.words)))
    tiers = [each for each in Tier if each <= trial.tier]
    found = random_puzzles(random, lengths=trial.lengths, tiers=tiers, category=trial.category)
    return (each.word for each in found)


def usable(words: Iterable[str], random: Random) -> Iterator[Scramble]:
    return filter(None, (scramble(word, random) for word in words))


def draw(
    trial: Trial, won: int, used: Collection[str], barred: Callable[[str], bool], random: Random
) -> Scramble:
    """A word for a party that has `won` so many trials and met the words in `used`.

    If too few fit, rarer ones do. If none does, an easier one will do, and then any at all: a
    story never stops for want of one.
    """
    needed = trial.count + trial.misses
    if not trial.words and len(list(islice(fitting(trial, Random(0)), needed))) < needed:
        trial = replace(trial, tier=Tier.RARE)
    steps = min(LONGEST, won // trial.harder_every) if trial.harder_every else 0
    wanted = (word for n in range(steps, -1, -1) for word in fitting(trial.harder(n), random))
    spare = (each.word for each in random_puzzles(random, lengths=(4, 7), tiers=[Tier.EVERYDAY]))
    fresh = (word for word in wanted if word not in used)
    words = chain(fresh, fitting(trial, random), spare)
    return next(usable((word for word in words if not barred(word)), random))
