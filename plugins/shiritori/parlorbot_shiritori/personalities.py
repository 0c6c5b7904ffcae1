"""These are the AI opponents, with no database and no Discord."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase

from parlorbot import tr
from parlorbot_lexicon import Tier, count_words, puzzle, random_words

FAMILIAR = (Tier.EVERYDAY, Tier.COMMON)
KIND_ENDINGS = 8


@dataclass(frozen=True)
class Turn:
    """A turn is what an AI knows when it chooses a word."""

    letter: str
    common_used: Mapping[str, int]
    """How many common words are used up, by first letter."""
    random: Random

    def words(
        self, *tiers: Tier, lengths: tuple[int, int] = (3, 99), last: str | None = None
    ) -> Iterator[str]:
        """Each tier in turn."""
        for tier in tiers:
            yield from random_words(
                self.random, first=self.letter, last=last, lengths=lengths, tiers=[tier]
            )

    def replies_to(self, ending: str) -> int:
        """The common words left for whoever must answer a word that ends so."""
        return count_words(first=ending, tiers=FAMILIAR) - self.common_used.get(ending, 0)


@dataclass(frozen=True)
class Personality:
    """A personality is one AI's habits, voice and way of choosing."""

    name: str
    emoji: str
    style: str
    summons: str
    """This describes the command that summons it."""
    prefers: Callable[[Turn], Iterator[str]]
    thinks_for: tuple[float, float]
    summons_chance: float
    cooldown: int
    arrives: str
    leaves: str
    resigns: str
    declines: str = ""
    stall_chance: float = 0
    explains: bool = False

    @property
    def title(self) -> str:
        return self.name.title()

    def candidates(self, turn: Turn) -> Iterator[str]:
        """Best first. When its favourites are gone, any word will do."""
        yield from self.prefers(turn)
        yield from turn.words(*Tier)


def _kind_endings(turn: Turn) -> Iterator[str]:
    replies = {ending: turn.replies_to(ending) for ending in ascii_lowercase}
    plenty = sorted(replies.values())[-KIND_ENDINGS]
    # Headwords only, or nearly every kind ending would be a plural's s.
    return (word for word in turn.words(*FAMILIAR) if replies[word[-1]] >= plenty and puzzle(word))


def _short_and_plain(turn: Turn) -> Iterator[str]:
    yield from turn.words(Tier.EVERYDAY, lengths=(3, 4))
    yield from turn.words(*FAMILIAR, lengths=(3, 5))


def _long_and_rare(turn: Turn) -> Iterator[str]:
    # A puzzle word has a meaning of its own that is fit to be read out.
    return filter(puzzle, turn.words(Tier.RARE, Tier.UNCOMMON, lengths=(9, 99)))


def _anything(turn: Turn) -> Iterator[str]:
    return random_words(turn.random, first=turn.letter)


def _cruel_endings(turn: Turn) -> Iterator[str]:
    for ending in sorted(ascii_lowercase, key=turn.replies_to):
        yield from turn.words(*Tier, last=ending)


PERSONALITIES = {
    each.name: each
    for each in (
        Personality(
            name="buddy",
            emoji="🐶",
            style=tr("{ai} plays everyday words, with kind endings."),
            summons=tr("{chance} chance of Buddy, who plays everyday words, with kind endings."),
            prefers=_kind_endings,
            thinks_for=(2, 4),
            summons_chance=1,
            cooldown=0,
            arrives=tr("Hi! I'll play, and I promise to leave you nice letters."),
            leaves=tr("That was lovely. Call me any time!"),
            resigns=tr("I can't think of a single one. You got me, well played!"),
        ),
        Personality(
            name="noob",
            emoji="🐣",
            style=tr("{ai} plays short, very common words, and stalls now and then."),
            summons=tr(
                "{chance} chance of Noob, who plays short, very common words, and "
                "stalls now and then."
            ),
            prefers=_short_and_plain,
            thinks_for=(4, 8),
            summons_chance=0.9,
            cooldown=30,
            arrives=tr("hi!! is this the word one? i know at least twelve words"),
            declines=tr("sorry i clicked the wrong channel"),
            leaves=tr("gotta go, my toast is burning. did i win?"),
            resigns=tr("i'm all out of words. i didn't know that could happen"),
            stall_chance=0.15,
        ),
        Personality(
            name="scholar",
            emoji="🦉",
            style=tr("{ai} plays long, rare words, with their meanings."),
            summons=tr(
                "{chance} chance of Scholar, who plays long, rare words, with their meanings."
            ),
            prefers=_long_and_rare,
            thinks_for=(3, 5),
            summons_chance=0.7,
            cooldown=120,
            arrives=tr("Good day. I have brought a few words that deserve more use."),
            declines=tr("Regrettably, I am in the middle of a footnote."),
            leaves=tr("The library calls. It has been most edifying."),
            resigns=tr("I have exhausted the dictionary. I concede, with admiration."),
            explains=True,
        ),
        Personality(
            name="sprinter",
            emoji="🐆",
            style=tr("{ai} plays anything, at once."),
            summons=tr("{chance} chance of Sprinter, who plays anything, at once."),
            prefers=_anything,
            thinks_for=(1, 1),
            summons_chance=0.7,
            cooldown=120,
            arrives=tr("Here! Ready! Go go go!"),
            declines=tr("Ran straight past you. Next lap!"),
            leaves=tr("Too slow here. Bye!"),
            resigns=tr("Out of words. Out of breath. You win!"),
        ),
        Personality(
            name="assassin",
            emoji="🥷",
            style=tr("{ai} plays words whose last letter leaves you the fewest replies."),
            summons=tr(
                "{chance} chance of Assassin, who plays words whose last letter leaves "
                "you the fewest replies."
            ),
            prefers=_cruel_endings,
            thinks_for=(2, 3),
            summons_chance=0.4,
            cooldown=300,
            arrives=tr("I hope you know many words that start with X."),
            declines=tr("Not this time. You will not see me coming."),
            leaves=tr("I was never here."),
            resigns=tr("No blade left. The contract is yours."),
        ),
    )
}
