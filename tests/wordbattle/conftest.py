from types import SimpleNamespace

import pytest
from peewee import fn

from parlorbot_wordbattle.game import game
from parlorbot_wordbattle.models import Battle, Character, Fighter, LedgerRow, Round
from parlorbot_wordbattle.records import characters, gold
from parlorbot_wordbattle.rules.levels import THRESHOLDS


class Arena:
    """Wordbattle in #general, with a referee's view of it."""

    pause = 4

    def __init__(self, parlor):
        self.parlor = parlor
        self.channel = parlor.general

    @property
    def round(self):
        return Round.here(self.channel.id)

    @property
    def word(self):
        return self.round.word

    @property
    def is_fighting(self):
        return Battle.filter(channel=self.channel.id).exists()

    @property
    def shown(self):
        return [
            m for m in self.channel.messages if m.author.is_bot and not (m.deleted or m.private)
        ]

    @property
    def last(self):
        return self.shown[-1]

    @property
    def card(self):
        [card] = [each for each in self.shown if "Unscramble:" in each.text]
        return card

    @property
    def lobby(self):
        [card] = [each for each in self.shown if "Join" in each.labels]
        return card

    def more(self, person):
        return person.click(self.lobby, "More").message

    def open(self, leader, *others):
        leader.say("!wordbattle")
        for each in others:
            each.say("join")

    def fight(self, leader, *others, mode="rounds", rounds=3, teams=None):
        """Go as far as the first word."""
        self.open(leader, *others)
        leader.say(f"mode {mode}")
        leader.say(f"rounds {rounds}")
        for name, members in (teams or {}).items():
            for each in members:
                each.say(f"team {name}")
        leader.say("start")
        self.parlor.advance(self.pause)

    def solve(self, person, after=0, ending=""):
        """Answer, and wait for any next word. Returns what the bot said of the answer."""
        self.parlor.advance(after)
        said = person.say(self.word + ending).answer
        self.parlor.advance(self.pause)
        return said

    def let_lapse(self):
        self.parlor.advance(100.01)
        said = self.last.text
        self.parlor.advance(self.pause)
        return said

    def character(self, person):
        return characters.find(self.parlor.server.id, person.id)

    def fighter(self, person):
        return Fighter.get(battle=self.channel.id, member=person.id)

    def equip(self, person, *, level=1, purse=0, **gear):
        server = self.parlor.server
        characters.ensure(server.id, person.id)
        characters.change(server.id, person.id, points=THRESHOLDS[level - 1], **gear)
        gold.pay(SimpleNamespace(server=server, now=self.parlor.now), person.id, purse, "Gift")

    def gold(self, *people):
        return [self.character(each).gold for each in people]

    def check_books(self):
        totals = LedgerRow.select(LedgerRow.member, fn.SUM(LedgerRow.amount))
        ledger = {
            member: int(total) for member, total in totals.group_by(LedgerRow.member).tuples()
        }
        held = {each.member: each.gold for each in Character.select()}
        assert {m: n for m, n in ledger.items() if n} == {m: n for m, n in held.items() if n}
        assert min(held.values(), default=0) >= 0


@pytest.fixture
def arena(open_parlor):
    """Battles use six-letter words, which open at 100. The books are checked after the test."""
    parlor = open_parlor(game)
    parlor.enable("wordbattle", shortest_word=6, longest_word=6)
    arena = Arena(parlor)
    yield arena
    arena.check_books()


@pytest.fixture
def owner(arena):
    return arena.parlor.owner


@pytest.fixture
def ann(arena):
    return arena.parlor.member("Ann")


@pytest.fixture
def bob(arena):
    return arena.parlor.member("Bob")


@pytest.fixture
def cat(arena):
    return arena.parlor.member("Cat")


@pytest.fixture
def dan(arena):
    return arena.parlor.member("Dan")
