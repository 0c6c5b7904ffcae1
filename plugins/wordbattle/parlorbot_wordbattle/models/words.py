"""These tables have the words that a server has seen, has yet to see, has added and has retired."""

from peewee import CompositeKey, DoubleField, IntegerField, TextField

from parlorbot import Model, ServerField


class SeenWord(Model):
    """A row is a word that a server has seen, and so may practise."""

    server = ServerField()
    word = TextField()
    number = IntegerField()  # 0, 1, 2... in each server, so that one can be picked at random
    length = IntegerField()
    tier = IntegerField()
    seen_at = DoubleField()
    practised_at = DoubleField(default=0)

    class Meta:
        table_name = "wordbattle_seen_word"
        primary_key = CompositeKey("server", "word")
        indexes = ((("server", "number"), True), (("server", "length", "tier", "seen_at"), False))


class Deck(Model):
    """A deck is a server's own shuffle of the words of one length and tier."""

    server = ServerField()
    length = IntegerField()
    tier = IntegerField()
    seed = IntegerField()
    size = IntegerField()
    dealt = IntegerField(default=0)

    class Meta:
        table_name = "wordbattle_deck"
        primary_key = CompositeKey("server", "length", "tier")


class OwnWord(Model):
    """A row is a word that a server's manager has added."""

    server = ServerField()
    word = TextField()
    part_of_speech = TextField()
    clue = TextField()
    set_at = DoubleField(default=0)  # when a battle last used it

    class Meta:
        table_name = "wordbattle_own_word"
        primary_key = CompositeKey("server", "word")


class RetiredWord(Model):
    """A row is a word that is never set in a server again."""

    server = ServerField()
    word = TextField()

    class Meta:
        table_name = "wordbattle_retired_word"
        primary_key = CompositeKey("server", "word")
