"""This module keeps whom each member prefers to strike, from battle to battle."""

from collections.abc import Mapping

from parlorbot_wordbattle.models import Target


def priorities(server: int, member: int) -> dict[int, int]:
    """By victim, highest first."""
    rows = Target.filter(server=server, member=member).order_by(Target.priority.desc())
    return {row.victim: row.priority for row in rows}


def replace(server: int, member: int, new: Mapping[int, int]) -> None:
    Target.delete().where((Target.server == server) & (Target.member == member)).execute()
    for victim, priority in new.items():
        Target.create(server=server, member=member, victim=victim, priority=priority)
