"""A crowd of honest players on phones, with a judge that knows only what the channel showed.

Each player reads the channel, thinks of a word, and types for 1 to 8 seconds. Most glance at the
channel again before sending. Some go by the bot's marks, and some by the last word that they see.
"""

import heapq
import math
import re
from collections import Counter, deque
from itertools import count
from random import Random
from typing import NamedTuple

from parlorbot_lexicon import Tier, random_words
from support.chains import PROXY

GRACE = 4
DRESSES = ["{}"] * 14 + ["{}🦅", "{} 🎉", "{} :)", "{} (finally)", "**{}**!", "{} lol", "*{}"]
ASIDES = ["привет", "哈哈", "+1", "😂", "lol😂", "nice 👍", "oh no", "who is winning this, anyway?"]
NEWS = re.compile(
    r"Next letter: (?P<letter>\w+)|Any word starts|(?P<over>[Aa] new (game|one) starts)"
)


class Sight(NamedTuple):
    """What the next word should start with ("" for anything), and who seems to have played last."""

    letter: str
    player: int | None


def _line(message):
    state = "deleted" if message.deleted else "edited" if message.edited_at else ""
    seconds = (message.id >> 22) / 1000 % 1000
    return f"{seconds:.1f} {message.author.username}: {message.text} {message.reactions} {state}"


class Crowd:
    def __init__(self, table, seed, size=15, is_careful=False):
        self.table, self.parlor, self.random = table, table.parlor, Random(seed)
        self.players = [self.parlor.member(f"Player {number}") for number in range(size)]
        self.is_careful = is_careful  # then nobody sends a word without a fresh look
        self.counts = Counter()
        self.sent = []  # the messages that were meant as moves
        self._harmless = []  # asides, and moves that were right for something in sight
        # By message id: the word that it seems to play, and whose it is.
        self._shown = {table.last.id: (table.last.content, table.last.author.id)}
        self._sights = deque()  # each with the time at which it ended
        self._spoken = {
            table.last.content: 0,
            "banana": 0,
        }  # when each word was first in the channel
        self._agenda, self._order = [], count()
        self._words = {}
        self._present = self._read_channel()
        for player in self.players:
            self._rest(player)

    def play(self, words, restart_every=500):
        """Go on until so many more words have been sent."""
        goal = len(self.sent) + words
        while len(self.sent) < goal:
            self._run(min(goal, len(self.sent) + restart_every))
            with self.parlor.stopped(crash=self.random.random() < 0.5):
                # With no game on, nobody would send a word until the bot is back.
                self._run(len(self.sent) + self.random.randrange(4), until=self.parlor.now + 120)
            self.counts["restarts"] += 1
            self._look()

    def blamed_unfairly(self):
        """Give the lines that lead up to each unfair ❌."""
        channel = self.parlor.general.messages
        blamed = (each for each in self._harmless if "❌" in each.reactions)
        return [[_line(it) for it in channel[: channel.index(each) + 2][-9:]] for each in blamed]

    def marks(self):
        return Counter(each.reactions[0] if each.reactions else "none" for each in self.sent)

    def _run(self, goal, until=math.inf):
        while len(self.sent) < goal and self.parlor.now < until:
            moment, _, step, arguments = heapq.heappop(self._agenda)
            self.parlor.advance(max(0.001, round(moment - self.parlor.now, 3)))
            self._look()
            step(*arguments)
            self._look()

    def _after(self, seconds, step, *arguments):
        entry = (self.parlor.now + seconds, next(self._order), step, arguments)
        heapq.heappush(self._agenda, entry)

    def _rest(self, player):
        self._after(self.random.expovariate(1 / 45), self._think, player)

    def _think(self, player):
        sight = self._sight_of(player)
        if self.random.random() < 0.1:
            self._aside(player)
        elif sight is None or sight.player == player.id:
            self._rest(player)
        else:
            typing, word = self.random.uniform(1, 8), self._word_for(sight.letter)
            glance = self.random.uniform(0, min(typing, GRACE + (-1 if self.is_careful else 0.5)))
            self._after(typing - glance, self._glance, player, word, glance)

    def _glance(self, player, word, seconds_left):
        sight = self._sight_of(player)
        is_rash = self.random.random() < 0.05 and not self.is_careful
        if is_rash or (sight and self._suits(sight, player, word) and word not in self._spoken):
            self._after(seconds_left, self._send, player, word)
        else:
            self._after(1, self._think, player)

    def _send(self, player, word):
        now = self.parlor.now
        sights = [(until, each) for until, each in self._sights if until >= now - GRACE]
        sights += [(now, each) for each in self._present]
        was_right = any(
            each and self._suits(each, player, word) and self._spoken.get(word, now) >= until
            for until, each in sights
        )
        message = player.say(self.random.choice(DRESSES).format(word))
        self._shown[message.id] = word, player.id
        self._spoken.setdefault(word, now)
        self.sent.append(message)
        self._harmless += [message] * was_right
        if player in self.players[:2]:
            self._after(self.random.uniform(0.3, 1), self._proxy, player, message)
        elif self.random.random() < 0.06:
            self._after(self.random.uniform(1, 10), self._change, player, message)
        self._rest(player)

    def _aside(self, player):
        message = player.say(text := self.random.choice(ASIDES))
        if word := re.fullmatch(r"([a-z]+) ?\W", text):
            self._shown[message.id] = word[1], player.id
            self._spoken.setdefault(word[1], self.parlor.now)
        self._harmless.append(message)
        self.counts["asides"] += 1
        self._rest(player)

    def _proxy(self, player, message):
        repost = player.say(message.content, **PROXY)
        self._shown[repost.id] = self._shown[message.id]
        player.delete(message)
        self.counts["reposts"] += 1

    def _change(self, player, message):
        if self.random.random() < 0.3:
            player.delete(message)
            self.counts["deletions"] += 1
        else:
            word = self._word_for(self._shown[message.id][0][0])
            self._shown[message.id] = word, player.id
            player.edit(message, word)
            self.counts["edits"] += 1

    def _word_for(self, letter):
        """Players who race often think of the same word."""
        letter = letter or self.random.choice("abcdfmprst")
        if letter not in self._words:
            words = random_words(self.random, first=letter, tiers=list(Tier))
            self._words[letter] = deque(each for each in words if each[-1] not in "jqxyz")
        words = self._words[letter]
        while len(words) > 1 and words[0] in self._spoken:
            words.popleft()
        return words[self.random.randrange(min(3, len(words)))]

    def _suits(self, sight, player, word):
        return word.startswith(sight.letter) and sight.player != player.id

    def _sight_of(self, player):
        return self._present[self.players.index(player) % 3 == 0]

    def _look(self):
        seen = self._read_channel()
        self._sights.extend((self.parlor.now, it) for it in self._present if it not in seen)
        self._present = seen
        while self._sights and self._sights[0][0] < self.parlor.now - GRACE:
            self._sights.popleft()

    def _read_channel(self):
        """Read upwards, as a careful player and as a hasty one. None means that no game is on."""
        hasty = news = None
        for message in reversed(self.parlor.general.messages):
            if message.id in self._shown:
                word, player = self._shown[message.id]
                if self.table.good in message.reactions and (news or not message.deleted):
                    careful = Sight(news.letter if news else word[-1], player)
                    return careful, hasty or careful
                if not (news or hasty or message.deleted or message.reactions):
                    hasty = Sight(word[-1], player)
            elif message.author.is_bot and (found := NEWS.search(message.text)):
                letter = (found["letter"] or "").lower().replace("any", "")
                if found["over"] and not news:
                    return None, None
                news = news or Sight(letter, None)
                if "first word" in message.text or not found["letter"]:
                    break
        return news, hasty or news
