"""This module adds past battles up to handicaps, skill, rivalries and the chart's marks."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from peewee import EXCLUDED, Case

from parlorbot_wordbattle.models import (
    Character,
    Fandom,
    Lineup,
    LineupWins,
    Rivalry,
    SkillMark,
    SparringDay,
    Standing,
    Target,
)
from parlorbot_wordbattle.records import characters
from parlorbot_wordbattle.rules import scoring

CHART_MARKS = 60


def count_round(server: int, players: Collection[int], solver: int) -> Fraction:
    """Record a solved round. Returns the solver's handicap, from the rounds before this one."""
    lineup = _lineup(server, players)
    wins = {row.member: row.wins for row in LineupWins.filter(lineup=lineup)}
    LineupWins.insert(lineup=lineup, member=solver, wins=1).on_conflict(
        conflict_target=[LineupWins.lineup, LineupWins.member],
        update={LineupWins.wins: LineupWins.wins + 1},
    ).execute()

    won, size = Character.member == solver, len(players)
    edge = Case(None, [(won, scoring.edge(True, size))], scoring.edge(False, size))
    Character.update(
        rounds=Character.rounds + 1,
        solves=Character.solves + Case(None, [(won, 1)], 0),
        edges=Character.edges + edge,
    ).where((Character.server == server) & Character.member.in_([*players])).execute()
    return scoring.handicap(wins.get(solver, 0), sum(wins.values()), size)


def count_wins(
    server: int,
    what: Literal["rounds", "battles", "knockouts"],
    winners: Iterable[int],
    losers: Collection[int],
) -> None:
    """Add to the head-to-head record of each winner with each loser."""
    won, lost = f"{what}_won", f"{what}_lost"
    for winner in winners if losers else ():
        rows = [{"member": winner, "rival": each, won: 1, lost: 0} for each in losers]
        rows += [{"member": each, "rival": winner, won: 0, lost: 1} for each in losers]
        Rivalry.insert_many([row | {"server": server} for row in rows]).on_conflict(
            conflict_target=[Rivalry.server, Rivalry.member, Rivalry.rival],
            update={name: getattr(Rivalry, name) + getattr(EXCLUDED, name) for name in (won, lost)},
        ).execute()


def count_battle(server: int, fighters: Iterable[int], at: float) -> None:
    for member, character in characters.find_all(server, fighters).items():
        number = character.battles + 1
        characters.change(server, member, battles=number)
        SkillMark.create(server=server, member=member, battle=number, at=at, skill=character.skill)


def rivalry(server: int, member: int, rival: int) -> Rivalry | None:
    return Rivalry.get_or_none(server=server, member=member, rival=rival)


def rivals(server: int, member: int, most: int) -> list[Rivalry]:
    """Those with whom the member has traded the most rounds."""
    traded = Rivalry.rounds_won + Rivalry.rounds_lost
    mine = Rivalry.filter(server=server, member=member).where(traded > 0)
    return list(mine.order_by(traded.desc(), Rivalry.rival).limit(most))


def skill_marks(character: Character) -> list[SkillMark]:
    """From the first battle to the latest: all of them, or an even spread of a long career."""
    steps = range(CHART_MARKS)
    wanted = {1 + (character.battles - 1) * step // steps[-1] for step in steps}
    mine = SkillMark.filter(server=character.server, member=character.member)
    return list(mine.where(SkillMark.battle.in_(sorted(wanted))).order_by(SkillMark.battle))


def erase(server: int, member: int) -> None:
    """Everything but the ledger, and the member's place on other people's target lists."""
    for table in (Character, Fandom, Lineup, Rivalry, SkillMark, SparringDay, Standing, Target):
        table.delete().where((table.server == server) & (table.member == member)).execute()
    Rivalry.delete().where((Rivalry.server == server) & (Rivalry.rival == member)).execute()
    Fandom.delete().where((Fandom.server == server) & (Fandom.idol == member)).execute()


def _lineup(server: int, players: Iterable[int]) -> int:
    """Get the id of these players' lineup, and add any steps to it that are new."""
    members = sorted(players)
    steps = _steps_towards(server, members)
    for member in members[len(steps) :]:
        steps.append(
            Lineup.create(server=server, parent=steps[-1] if steps else None, member=member).id
        )
    return steps[-1]


def _steps_towards(server: int, members: Sequence[int]) -> list[int]:
    """List the lineups of the first member, the first two and so on, in one query."""
    first = Lineup.select(Lineup.id, Lineup.member).where(
        Lineup.parent.is_null(), Lineup.member == members[0], Lineup.server == server
    )
    path, step = first.cte("path", recursive=True), Lineup.alias()
    follower = Case(path.c.member, [*pairwise([*members, 0])])
    is_next = (step.parent == path.c.id) & (step.member == follower)
    path = path.union_all(step.select(step.id, step.member).join(path, on=is_next))
    return [each for (each,) in path.select_from(path.c.id).order_by(path.c.member).tuples()]
