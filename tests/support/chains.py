"""One way to play Snake and Shiritori, for what they must do alike."""

import re

from parlorbot_shiritori import matches

GAMES = ["snake", "shiritori"]
PROXY = {
    "webhook_id": "77",
    "application_id": "78",
    "author": {"id": "77", "username": "Proxy", "discriminator": "0000", "bot": True},
}


class Table:
    """A game in #general. Ann and Bob play by turns, and Cat and Dan are free to."""

    def __init__(self, parlor, game):
        self.parlor, self.game = parlor, game
        self.ann, self.bob, self.cat, self.dan = map(parlor.member, ["Ann", "Bob", "Cat", "Dan"])
        self.good = "🐍" if game == "snake" else "✅"
        self.last, self._turns = None, 0
        if game == "snake":
            parlor.enable(game, dictionary="on")
            parlor.owner.slash("/snake add")
        else:
            parlor.enable(game)
            parlor.owner.slash("/start_shiritori")
            self.begin_with("banana")

    def begin_with(self, word):
        """Swap Shiritori's random first word for one that a test can answer."""
        if self.game == "shiritori":
            matches.begin(self.parlor.server.id, self.parlor.general.id, word, self.parlor.now)

    def play(self, words):
        for word in words.split():
            self.parlor.advance(5)
            self.last = (self.ann, self.bob)[self._turns % 2].say(word)
            assert self.last.reactions == [self.good], (word, self.last.answer)
            self._turns += 1
        self.parlor.advance(5)

    def end(self, word):
        """Have Dan end the chain by a repeat, and wait until the next one would take apple."""
        assert self.dan.say(word).reactions == ["❌"]
        self.parlor.advance(125)
        self.begin_with("banana")

    def manage(self, command, **options):
        return self.parlor.owner.slash(f"/{self.game} {command}", **options)

    def repost(self, message, text=None):
        """Write a message again by webhook, as a proxy bot does."""
        return self.dan.say(text or message.content, **PROXY)

    @property
    def status(self):
        return self.manage("status").text

    @property
    def length(self):
        return int(re.search(r"(?:Length|Words played): ([\d,]+)", self.status)[1].replace(",", ""))

    @property
    def said(self):
        return "\n".join(self.parlor.general.bot_said)
