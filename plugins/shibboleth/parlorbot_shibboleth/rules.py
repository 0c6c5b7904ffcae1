"""These are the rules, with no database and no Discord. A player is a position, from 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from parlorbot_shibboleth.alphabets import ENGLISH, in_order

MOST_PLAYERS = 12
FEWEST_WORDS = 4

SKEWED_SPLITS = {2: (0, 2), 3: (0, 3), 4: (1, 3)}
"""The teams' sizes in a skewed round, by the number of players. Bigger rounds are never skewed."""


@dataclass(frozen=True)
class Options:
    """Options are what a room may choose. A round keeps those that it started with."""

    numwords: int
    maxguess: int
    vetodur: int
    skew: float
    language: str = ENGLISH


@dataclass(frozen=True)
class Deal:
    """A deal is all that is secret about a round."""

    secrets: tuple[str, str]
    hands: tuple[str, ...]
    """Each player's word."""

    def holders(self, word: str) -> frozenset[int]:
        return frozenset(player for player, held in enumerate(self.hands) if held == word)

    def team_of(self, player: int) -> frozenset[int]:
        return self.holders(self.hands[player])

    def other_word(self, player: int) -> str:
        """The secret that this player lacks, even if nobody has it."""
        first, second = self.secrets
        return second if self.hands[player] == first else first


@dataclass(frozen=True)
class Verdict:
    """A verdict says whether a guess was right, and who wins by it."""

    guesser: int
    right: bool
    winners: frozenset[int]


def fewest_players(options: Options) -> int:
    return 2 if options.skew else 3


def could_be_skewed(players: int, options: Options) -> bool:
    return options.skew > 0 and players in SKEWED_SPLITS


def is_partial(players: int, options: Options) -> bool:
    """Whether a team guess names only some of the team."""
    return players > 2 * options.maxguess


def guess_sizes(players: int, options: Options) -> list[int]:
    """How many people a team guess may name, counting the guesser. It never looks at the deal."""
    if is_partial(players, options):
        return [options.maxguess]
    skewed = SKEWED_SPLITS[players] if could_be_skewed(players, options) else ()
    return sorted({*_even_split(players), *skewed} - {0})


def votes_to_abandon(players: int, present: int, options: Options) -> int:
    """One more than the largest team could be, or else all who are left. It never sees the deal."""
    split = SKEWED_SPLITS[players] if could_be_skewed(players, options) else _even_split(players)
    return min(max(split) + 1, present)


def draw_words(vocabulary: Sequence[str], options: Options, random: Random) -> list[str]:
    return in_order(random.sample(vocabulary, options.numwords), options.language)


def deal(words: Sequence[str], players: int, options: Options, random: Random) -> Deal:
    # One draw of a fixed size, so that what `random` gives next says nothing about the secrets.
    hidden = Random(random.getrandbits(256))
    skewed = could_be_skewed(players, options) and hidden.random() < options.skew
    few, many = SKEWED_SPLITS[players] if skewed else _even_split(players)
    rare, common = hidden.sample(words, 2)
    hands = [rare] * few + [common] * many
    hidden.shuffle(hands)
    return Deal((min(rare, common), max(rare, common)), tuple(hands))


def judge_word(dealt: Deal, guesser: int, word: str) -> Verdict:
    return _verdict(dealt, guesser, word == dealt.other_word(guesser))


def judge_team(dealt: Deal, guesser: int, named: Iterable[int], options: Options) -> Verdict:
    guessed, team = {guesser, *named}, dealt.team_of(guesser)
    right = guessed <= team if is_partial(len(dealt.hands), options) else guessed == team
    return _verdict(dealt, guesser, right)


def _verdict(dealt: Deal, guesser: int, right: bool) -> Verdict:
    winning_word = dealt.hands[guesser] if right else dealt.other_word(guesser)
    return Verdict(guesser, right, dealt.holders(winning_word))


def _even_split(players: int) -> tuple[int, int]:
    return players // 2, players - players // 2
