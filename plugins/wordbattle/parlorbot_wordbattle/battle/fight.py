"""This module loads a battle and its fighters for one event."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from parlorbot import Markdown, Model, md
from parlorbot_wordbattle.models import Battle, Character, Fighter, Switch
from parlorbot_wordbattle.records import characters
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import fighter_name

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Side:
    """A side is a team, or someone who fights alone."""

    fighters: tuple[Fighter, ...]

    @property
    def team(self) -> str | None:
        return self.fighters[0].team

    @property
    def is_standing(self) -> bool:
        return not all(each.is_out for each in self.fighters)

    @property
    def tally(self) -> tuple[int, int]:
        """Rounds won, and points."""
        return sum(f.solves for f in self.fighters), sum(f.points for f in self.fighters)


@dataclass
class Fight:
    """A fight is a loaded battle. Change it freely: whoever loaded it saves it."""

    ctx: WordContext
    battle: Battle
    fighters: list[Fighter]
    winnings: dict[int, int] = field(default_factory=dict)
    """This has what each member won or lost by their stake, once the battle has ended."""
    _news: list[str] = field(default_factory=list)
    _names: dict[int, Markdown] = field(default_factory=dict)
    _rows: dict[tuple[type[Model], int], Any] = field(default_factory=dict)

    @classmethod
    def load(cls, ctx: WordContext) -> "Fight":
        """Where the channel is known to have one."""
        fight = cls.find(ctx)
        assert fight, "a battle's rounds and timers end with it"
        return fight

    @classmethod
    def find(cls, ctx: WordContext) -> "Fight | None":
        battle = Battle.get_or_none(channel=ctx.channel.id)
        if battle is None:
            return None
        return cls(ctx, battle, list(Fighter.filter(battle=battle).order_by(Fighter.id)))

    def save(self) -> None:
        for row in (self.battle, *self.fighters, *self._rows.values()):
            row.save()

    def row(self, table: type[Row], owner: Fighter | Battle) -> Row:
        """What an extra keeps about a fighter or the battle, in a table that has it as its key.

        It is made when first asked for, and saved with the fight.
        """
        key = (table, owner.get_id())
        if key not in self._rows:
            field_name = "fighter" if isinstance(owner, Fighter) else "battle"
            self._rows[key] = table.get_or_create(**{field_name: owner.get_id()})[0]
        found: Row = self._rows[key]
        return found

    @cached_property
    def switched_on(self) -> set[str]:
        return {each.name for each in Switch.filter(battle=self.battle)}

    def switch(self, name: str, on: bool) -> None:
        Switch.delete_by_id((self.battle.channel, name))
        self.switched_on.discard(name)
        if on:
            Switch.create(battle=self.battle, name=name)
            self.switched_on.add(name)

    def fighter(self, member_id: int) -> Fighter | None:
        return next((each for each in self.fighters if each.member == member_id), None)

    def standing_fighter(self, member_id: int) -> Fighter | None:
        return next((each for each in self.standing if each.member == member_id), None)

    def remove(self, fighter: Fighter) -> None:
        self.fighters.remove(fighter)
        fighter.delete_instance()

    @property
    def people(self) -> list[Fighter]:
        return [each for each in self.fighters if not each.partner]

    @property
    def partners(self) -> list[Fighter]:
        return [each for each in self.fighters if each.partner]

    @property
    def is_sparring(self) -> bool:
        return bool(self.partners)

    @property
    def leader(self) -> Fighter:
        return self.people[0]

    @property
    def partner_lineup(self) -> str:
        """Write the partners briefly, with + for a person's teammate and = for a team of theirs."""
        peoples = {each.team for each in self.people}
        return " ".join(
            f"{each.member}{'' if not each.team else '+' if each.team in peoples else '='}"
            for each in self.partners
        )

    @property
    def standing(self) -> list[Fighter]:
        return [each for each in self.fighters if not each.is_out]

    @property
    def sides(self) -> list[Side]:
        grouped: dict[str | int, list[Fighter]] = {}
        for each in self.fighters:
            grouped.setdefault(each.team or each.member, []).append(each)
        return [Side(tuple(fighters)) for fighters in grouped.values()]

    @property
    def standing_sides(self) -> list[Side]:
        return [side for side in self.sides if side.is_standing]

    def side_of(self, fighter: Fighter) -> Side:
        return next(side for side in self.sides if fighter in side.fighters)

    def opponents(self, fighter: Fighter) -> list[Fighter]:
        """Those still standing on other sides."""
        others = (each for each in self.standing if each is not fighter)
        return [each for each in others if not fighter.team or each.team != fighter.team]

    @cached_property
    def characters(self) -> dict[int, Character]:
        """By member, as they are when first asked for."""
        return characters.find_all(self.ctx.server.id, (each.member for each in self.fighters))

    def character(self, fighter: Fighter) -> Character:
        """A partner, or someone who has never played, has a new one that is not stored."""
        if fighter.partner:
            return Character(class_name=fighter.partner.class_name)
        return self.characters.get(fighter.member) or Character()

    @property
    def mean_level(self) -> int:
        levels = [self.character(each).level for each in self.people] or [1]  # all may have left
        return sum(levels) // len(levels)

    def level_now(self, fighter: Fighter) -> int:
        """Partners fight at the people's mean level."""
        return self.mean_level if fighter.partner else self.character(fighter).level

    def name(self, who: Fighter | Side) -> Markdown:
        if isinstance(who, Side):
            return md("**Team {}**", who.team) if who.team else self.name(who.fighters[0])
        if who.member not in self._names:
            self._names[who.member] = fighter_name(self.ctx, who.member)
        return self._names[who.member]

    def say(self, *lines: str) -> None:
        """Add to the one message that tells of this event."""
        self._news += filter(None, lines)

    def take_news(self) -> list[str]:
        news, self._news = self._news, []
        return news
