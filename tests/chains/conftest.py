import pytest

from parlorbot_shiritori import matches
from parlorbot_snake import chains
from support.chains import GAMES, Table


@pytest.fixture(params=GAMES)
def table(request, parlor):
    """Snake with its dictionary, and then Shiritori, where Ann has just played apple."""
    table = Table(parlor, request.param)
    table.play("apple")
    return table


class ForeignTable(Table):
    """A table whose language changes. Tests read wording only in private replies, in English."""

    def switch(self, language, first_word=None, **where):
        """Change the language. Shiritori starts from `first_word`, and Snake from nothing."""
        self.set("language", language, **where)
        if self.game == "shiritori" and first_word:
            parlor = self.parlor
            matches.begin(parlor.server.id, parlor.general.id, first_word, parlor.now, language)
        self.parlor.advance(5)

    def set(self, setting, value, **where):
        options = {"game": self.game, "setting": setting, "value": value}
        return self.parlor.owner.slash("/games set", **options, **where)

    def check(self, word):
        return self.cat.slash("/snake check" if self.game == "snake" else "/check", word=word)

    @property
    def chain(self):
        find = chains.current if self.game == "snake" else matches.find
        return find(self.parlor.general.id)

    @property
    def has_ended(self):
        return not self.chain.length or self.chain.ended_at is not None


@pytest.fixture(params=GAMES)
def abroad(request, parlor):
    """Snake with its dictionary, and then Shiritori, before any word."""
    return ForeignTable(parlor, request.param)


@pytest.fixture
def snake_abroad(parlor):
    return ForeignTable(parlor, "snake")
