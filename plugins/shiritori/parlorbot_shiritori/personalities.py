"""These are the AI opponents, with no database and no Discord."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random

from parlorbot import tr
from parlorbot_lexicon import Language, Tier, count_words, puzzle, random_words
from parlorbot_lexicon.spellings import (
    ENGLISH,
    in_own_letters,
    spelling_of,
)

FAMILIAR = (Tier.EVERYDAY, Tier.COMMON)
KIND_ENDINGS = 8
FEWEST_REPLIES = 3


@dataclass(frozen=True)
class Turn:
    """A turn is what an AI knows when it chooses a word."""

    letter: str | None
    """This is None if any will do."""
    common_used: Mapping[str, int]
    """How many common words are used up, by first letter."""
    random: Random
    language: str = ENGLISH

    @cached_property
    def spelling(self) -> Language:
        return spelling_of(self.language)

    def words(
        self, *tiers: Tier, lengths: tuple[int, int] = (3, 99), last: str | None = None
    ) -> Iterator[str]:
        """Each tier in turn."""
        least, most = (in_own_letters(each, self.spelling) for each in lengths)
        for tier in tiers:
            yield from random_words(
                self.random,
                first=self.letter,
                last=last,
                lengths=(least, most),
                tiers=[tier],
                language=self.language,
            )

    def replies_to(self, ending: str) -> int:
        """The common words left for whoever must answer a word that ends so."""
        common = count_words(first=ending, tiers=FAMILIAR, language=self.language)
        return common - self.common_used.get(ending, 0)

    def is_headword(self, word: str) -> bool:
        """True if it has a meaning of its own that is fit to be read out. Only English can tell."""
        return self.language != ENGLISH or bool(puzzle(word))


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
    replies = {ending: turn.replies_to(ending) for ending in turn.spelling.alphabet}
    plenty = min(sorted(replies.values())[-KIND_ENDINGS:])
    kind = (
        it for it in turn.words(*FAMILIAR) if replies.get(turn.spelling.ending(it), 0) >= plenty
    )
    # Headwords only, or nearly every kind ending would be a plural's s.
    return filter(turn.is_headword, kind)


def _short_and_plain(turn: Turn) -> Iterator[str]:
    yield from turn.words(Tier.EVERYDAY, lengths=(3, 4))
    yield from turn.words(*FAMILIAR, lengths=(3, 5))


def _long_and_rare(turn: Turn) -> Iterator[str]:
    yield from filter(turn.is_headword, turn.words(Tier.RARE, Tier.UNCOMMON, lengths=(9, 99)))
    if turn.language != ENGLISH:  # a pack may have few rare picks, or none
        yield from turn.words(Tier.COMMON, Tier.EVERYDAY, lengths=(9, 99))
        yield from turn.words(*reversed(Tier), lengths=(6, 99))


def _anything(turn: Turn) -> Iterator[str]:
    return random_words(turn.random, first=turn.letter, language=turn.language)


def _cruel_endings(turn: Turn) -> Iterator[str]:
    for ending in sorted(turn.spelling.alphabet, key=turn.replies_to):
        # An ending that starts no words, as many do outside English, would allow any letter.
        if turn.language == ENGLISH or turn.replies_to(ending) >= FEWEST_REPLIES:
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
