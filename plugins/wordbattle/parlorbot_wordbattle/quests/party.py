"""This module loads a journey for one event."""

import json
import re

from parlorbot import Markdown, Refused, md
from parlorbot.kit import listing, name_of, typed
from parlorbot_wordbattle.quests.fields import plain
from parlorbot_wordbattle.quests.models import Journey, Traveller
from parlorbot_wordbattle.quests.reading import read
from parlorbot_wordbattle.quests.story import BLANK, Scene, Trial, Way
from parlorbot_wordbattle.settings import WordContext

WORDS_KEPT = 200


class Party:
    """A party is a journey with its travellers and its quest."""

    def __init__(self, ctx: WordContext, journey: Journey) -> None:
        self.ctx = ctx
        self.journey = journey
        self.quest = read(journey.source)
        self.travellers: list[Traveller] = list(
            Traveller.filter(journey=journey).order_by(Traveller.id)
        )
        self.memories: dict[str, int] = json.loads(journey.memories)
        self.visits: dict[str, int] = json.loads(journey.visits)
        self.words: list[str] = json.loads(journey.words)

    @classmethod
    def find(cls, ctx: WordContext) -> "Party | None":
        journey = Journey.get_or_none(channel=ctx.channel.id)
        return cls(ctx, journey) if journey else None

    @classmethod
    def at_a_card(cls, ctx: WordContext) -> "Party | None":
        """The channel's party, if it can't go on without its message's buttons."""
        party = cls.find(ctx)
        return party if party and not party.journey.in_trial else None

    @classmethod
    def here(cls, ctx: WordContext) -> "Party":
        if party := cls.find(ctx):
            return party
        raise Refused(md("There is no quest here. Choose one with {}.", typed(ctx, "wordquest")))

    @classmethod
    def pressed(cls, ctx: WordContext, token: int) -> "Party":
        party = cls.find(ctx)
        if party is None or party.journey.token != token:
            where = typed(ctx, "wordquest")
            raise Refused(md("The story has moved on. {} shows where things stand.", where))
        return party

    def save(self) -> None:
        journey = self.journey
        journey.memories, journey.visits = json.dumps(self.memories), json.dumps(self.visits)
        journey.words = json.dumps(self.words[-WORDS_KEPT:])
        for row in (journey, *self.travellers):
            row.save()

    def new_token(self) -> None:
        self.journey.token = self.ctx.random.getrandbits(31)

    # Who

    @property
    def members(self) -> list[int]:
        return [each.member for each in self.travellers]

    @property
    def leader(self) -> Traveller:
        return self.travellers[0]

    @property
    def hero(self) -> Traveller:
        return next((each for each in self.travellers if each.is_hero), self.leader)

    @property
    def ready(self) -> list[Traveller]:
        """Who said they were ready for the trial. Nothing in it waits on anyone else."""
        return [each for each in self.travellers if each.vote is not None] or self.travellers

    def traveller(self, member_id: int) -> Traveller | None:
        return next((each for each in self.travellers if each.member == member_id), None)

    def own_traveller(self) -> Traveller:
        if traveller := self.traveller(self.ctx.member.id):
            return traveller
        if not self.has_set_out:
            raise Refused("You aren't in this party. Press Join first.")
        advice = md("Start your own in another channel with {}.", typed(self.ctx, "wordquest"))
        raise Refused(md("You aren't in this party. {}", advice))

    def remove(self, traveller: Traveller) -> None:
        self.travellers.remove(traveller)
        traveller.delete_instance()

    def names(self, travellers: list[Traveller]) -> Markdown:
        return listing([name_of(self.ctx, each.member) for each in travellers])

    # Where

    @property
    def has_set_out(self) -> bool:
        return self.journey.scene is not None

    @property
    def scene(self) -> Scene:
        return self.quest.scenes[self.journey.scene or self.quest.opening]

    @property
    def trial(self) -> Trial:
        assert self.scene.trial, "only a scene with a trial sets words"
        return self.scene.trial

    def note(self, event: Scene | Way) -> None:
        for name in event.forget:
            self.memories.pop(name, None)
        for name in event.remember:
            self.memories[name] = self.memories.get(name, 0) + 1

    def narration(self) -> Markdown:
        """The author's text is markdown. What fills its blanks is not."""

        def fill(blank: re.Match[str]) -> str:
            match plain(blank[1]):
                case "party":
                    return self.names(self.travellers)
                case "hero":
                    return self.names([self.hero])
                case "word":
                    word = self.words[-1] if self.words else "nothing"
                    return word.capitalize() if blank[1][0].isupper() else word
                case memory:
                    return str(self.memories.get(memory, 0))

        return Markdown(BLANK.sub(fill, self.scene.text(self.memories)))
