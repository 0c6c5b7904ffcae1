from random import Random

import pytest

from parlorbot_lexicon import Tier, random_words
from parlorbot_shiritori import matches


class Table:
    """A game in #general, with Ann and Bob to play it."""

    def __init__(self, parlor):
        self.parlor = parlor
        self.ann, self.bob = parlor.member("Ann"), parlor.member("Bob")
        self._random = Random(0)

    @property
    def match(self):
        return matches.find(self.parlor.general.id)

    def start(self, first_word="banana"):
        """Start a game, and swap its random first word for one that a test can answer."""
        self.parlor.owner.slash("/start_shiritori")
        matches.begin(self.parlor.server.id, self.parlor.general.id, first_word, self.parlor.now)

    def play(self, words):
        """By turns, with a pause around each word."""
        played = []
        for word in words.split():
            self.parlor.advance(5)
            player = self.bob if self.match.last_player == self.ann.id else self.ann
            played.append(player.say(word))
            assert played[-1].reactions == ["✅"], played[-1].answer
        self.parlor.advance(5)
        return played

    def free_word(self, ending=None, avoid=()):
        match = self.match
        words = (
            word
            for tier in Tier
            for word in random_words(
                self._random, first=match.next_letter, last=ending, tiers=[tier]
            )
            if word not in avoid and (ending or word[-1] not in "jqxyz")
        )
        return matches.first_free(self.parlor.server.id, match, words) or self._house_word()

    def _house_word(self):
        """The Assassin soon uses up the words that start with x."""
        word = self.match.last_word[-1] + "".join(self._random.choices("bcdfg", k=9))
        self.parlor.owner.slash("/shiritori words allow", words=word)
        return word


@pytest.fixture
def idle(parlor):
    parlor.enable("shiritori")
    return Table(parlor)


@pytest.fixture
def table(idle):
    idle.start()
    return idle


@pytest.fixture
def ann(idle):
    return idle.ann


@pytest.fixture
def bob(idle):
    return idle.bob


@pytest.fixture
def cat(parlor):
    return parlor.member("Cat")
