"""These functions find and change characters, and say where they stand."""

from collections.abc import Iterable
from typing import Any

from parlorbot_wordbattle.models import Character

ROUNDS_FOR_SKILL = 10
"""Fewer rounds say too little about skill to rank by."""
_SKILL = Character.edges.cast("DOUBLE PRECISION") / Character.rounds


def find(server: int, member: int) -> Character:
    """Someone who has never played gets a new character, which is not stored."""
    return Character.get_or_none(server=server, member=member) or Character(
        server=server, member=member
    )


def find_all(server: int, members: Iterable[int]) -> dict[int, Character]:
    rows = Character.select().where((Character.server == server) & Character.member.in_([*members]))
    return {row.member: row for row in rows}


def ensure(server: int, member: int) -> None:
    Character.get_or_create(server=server, member=member)


def change(server: int, member: int, **values: Any) -> None:
    """Values may be expressions, such as `Character.points + 5`."""
    mine = (Character.server == server) & (Character.member == member)
    Character.update(**values).where(mine).execute()


def rank(character: Character, by: str = "points") -> int | None:
    """Equal scores share a rank, and no score has none."""
    if not (score := getattr(character, by)):
        return None
    ahead = (Character.server == character.server) & (getattr(Character, by) > score)
    return int(Character.select().where(ahead).count()) + 1


def most_skilled(server: int, most: int) -> list[Character]:
    ranked = _with_skill(server).order_by(_SKILL.desc(), Character.member)
    return list(ranked.limit(most))


def skill_rank(character: Character) -> int | None:
    """Equal skills share a rank, and too few rounds give none."""
    if character.rounds < ROUNDS_FOR_SKILL:
        return None
    better = 100 * Character.edges >= (character.skill + 1) * Character.rounds
    return int(_with_skill(character.server).where(better).count()) + 1


def _with_skill(server: int) -> Any:
    return Character.select().where(
        Character.server == server, Character.rounds >= ROUNDS_FOR_SKILL
    )


def leaders(server: int, most: int, by: str = "points") -> list[Character]:
    score = getattr(Character, by)
    ranked = Character.select().where((Character.server == server) & (score > 0))
    return list(ranked.order_by(score.desc(), Character.member).limit(most))
