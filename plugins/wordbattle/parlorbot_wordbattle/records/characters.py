"""These functions find and change characters, and say where they stand."""

from collections.abc import Iterable
from typing import Any

from parlorbot_wordbattle.models import Character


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


def leaders(server: int, most: int, by: str = "points") -> list[Character]:
    score = getattr(Character, by)
    ranked = Character.select().where((Character.server == server) & (score > 0))
    return list(ranked.order_by(score.desc(), Character.member).limit(most))
