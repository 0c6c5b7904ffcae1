"""These are Shibboleth's tables."""

from functools import cached_property

from peewee import (
    AutoField,
    BigIntegerField,
    BooleanField,
    CompositeKey,
    DoubleField,
    ForeignKeyField,
    IntegerField,
    TextField,
)

from parlorbot import MemberField, Model, ServerField
from parlorbot_shibboleth.alphabets import ENGLISH, still_installed
from parlorbot_shibboleth.rules import Deal, Options


class Room(Model):
    """A room is a channel's count of rounds, which it keeps while it is closed."""

    channel = BigIntegerField(primary_key=True)
    server = ServerField()
    # It never goes back, so a button's round number can't come to mean a later round.
    rounds_started = IntegerField(default=0)
    list_pinned = BooleanField(default=False)
    told_of_role_trouble = BooleanField(default=False)
    # Until then, only a manager can start the next round.
    break_until = DoubleField(null=True)

    # No longer read: a migration has made these the channel's settings.
    numwords = IntegerField(null=True)
    maxguess = IntegerField(null=True)
    vetodur = IntegerField(null=True)
    skew = DoubleField(null=True)
    playing_role = BigIntegerField(null=True)

    class Meta:
        table_name = "shibboleth_room"

    @property
    def next_round(self) -> int:
        return self.rounds_started + 1


class Seat(Model):
    """A seat is someone's place in an open room. In a round, those without a hand are the queue."""

    id = AutoField()
    server = ServerField()
    member = MemberField()
    channel = BigIntegerField(index=True)
    leaving = BooleanField(default=False)
    # What was given is what is taken back, even if the settings have changed since.
    role = BigIntegerField(null=True)

    class Meta:
        table_name = "shibboleth_seat"
        indexes = ((("server", "member"), True),)


class Round(Model):
    """A row is the round that is being played in a channel."""

    channel = BigIntegerField(primary_key=True)
    server = ServerField()
    number = IntegerField()
    word_lines = TextField()
    first_secret = TextField()
    second_secret = TextField()
    maxguess = IntegerField()
    vetodur = IntegerField()
    skew = DoubleField()
    language = TextField(default=ENGLISH)
    dealt_at = DoubleField(null=True)

    paused = BooleanField(default=False)
    # Set once a team has been guessed.
    guesser_position = IntegerField(null=True)
    # What the veto's clock showed when a pause stopped it.
    veto_left = DoubleField(default=0)
    # The keys of passing messages, which go when the round ends.
    notice_keys = TextField(default="")

    class Meta:
        table_name = "shibboleth_round"

    @cached_property
    def hands(self) -> list["Hand"]:
        """In the order that the players joined, which has nothing to do with their teams."""
        return list(Hand.select().where(Hand.round == self.channel).order_by(Hand.position))

    @property
    def words(self) -> list[str]:
        return self.word_lines.split("\n")

    @property
    def options(self) -> Options:
        language = still_installed(self.language)
        return Options(len(self.words), self.maxguess, self.vetodur, self.skew, language)

    @property
    def deal(self) -> Deal:
        secrets = (self.first_secret, self.second_secret)
        return Deal(secrets, tuple(hand.word for hand in self.hands))

    @property
    def in_veto(self) -> bool:
        return self.guesser_position is not None

    @property
    def team_guesser(self) -> "Hand":
        return next(hand for hand in self.hands if hand.position == self.guesser_position)

    @property
    def guessed_team(self) -> list["Hand"]:
        return [hand for hand in self.hands if hand.named]

    @property
    def present(self) -> list["Hand"]:
        return [hand for hand in self.hands if hand.member and not hand.gone]

    @property
    def voters(self) -> list["Hand"]:
        return [hand for hand in self.present if hand.votes_to_abandon]

    def hand_of(self, member_id: int) -> "Hand | None":
        return next((hand for hand in self.hands if hand.member == member_id), None)


class Hand(Model):
    """A hand is one player's part in a round."""

    round = ForeignKeyField(Round, on_delete="CASCADE", index=False)
    position = IntegerField()
    # Null for someone who asked to be forgotten.
    member = MemberField(null=True)
    word = TextField()
    named = BooleanField(default=False)
    votes_to_abandon = BooleanField(default=False)
    # They have chatted or objected since the vote to abandon began.
    plays_on = BooleanField(default=False)
    # They have left the server, or been banned or forgotten. Their word still counts.
    gone = BooleanField(default=False)
    has_paused = BooleanField(default=False)
    # They guessed in the round's opening seconds.
    rushed = BooleanField(default=False)

    class Meta:
        table_name = "shibboleth_hand"
        primary_key = CompositeKey("round", "position")


class Player(Model):
    """A row has a member's figures in one server."""

    server = ServerField()
    member = MemberField()
    wins = IntegerField(default=0)
    losses = IntegerField(default=0)
    guesses = IntegerField(default=0)
    right_guesses = IntegerField(default=0)
    # Set when they lose a round in which they rushed a guess.
    slowed_until = DoubleField(null=True)

    class Meta:
        table_name = "shibboleth_player"
        primary_key = CompositeKey("server", "member")


class WordList(Model):
    """A row is a server's own list of words."""

    server = ServerField(primary_key=True)
    size = IntegerField()
    word_lines = TextField()

    class Meta:
        table_name = "shibboleth_word_list"


class Upload(Model):
    """An upload is a file of several columns, kept while a manager may choose one of them."""

    server = ServerField(primary_key=True)
    channel = BigIntegerField()
    # Its menu carries this, so that an older menu can't choose from a newer file.
    digest = TextField()
    text = TextField()
    language = TextField(default=ENGLISH)

    class Meta:
        table_name = "shibboleth_upload"
