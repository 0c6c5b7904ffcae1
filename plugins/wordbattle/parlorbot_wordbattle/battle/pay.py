"""This module pays fighters points and gold. Sparring pays up to a cap, and off the boards."""

from fractions import Fraction

from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Outcome
from parlorbot_wordbattle.models import Character, Fighter
from parlorbot_wordbattle.records import characters, gold, history, scores, sparring
from parlorbot_wordbattle.rules import partners, scoring


def count_round(fight: Fight, solver: Fighter) -> Fraction:
    """Add a solve to the history, and return the factor for its points."""
    if fight.is_sparring:
        return partners.RATE
    server, beaten = fight.ctx.server.id, [each.member for each in fight.opponents(solver)]
    factor = history.count_round(server, [each.member for each in fight.standing], solver.member)
    history.count_wins(server, "rounds", [solver.member], beaten)
    return factor


def give_points(fight: Fight, fighter: Fighter, points: int) -> int:
    """Count points in the battle, and return how many of them the character gets."""
    ctx, paid = fight.ctx, points
    if fighter.partner:
        paid = 0
    elif fight.is_sparring:
        paid = sparring.allow(ctx, fighter.member, "points", points)
        total = Character.sparring_points + paid
        characters.change(ctx.server.id, fighter.member, sparring_points=total)
    else:
        scores.POINTS.add(ctx, fighter.member, points)
    fighter.points += points
    if paid < points:
        fighter.unpaid_points += points - paid
    return paid


def give_gold(fight: Fight, fighter: Fighter, amount: int, reason: str) -> int:
    """Give gold that the report will count, and return how much was paid."""
    if fighter.partner:
        return 0
    if fight.is_sparring:
        amount = sparring.allow(fight.ctx, fighter.member, "gold", amount)
    gold.pay(fight.ctx, fighter.member, amount, reason)
    fighter.gold += amount
    return amount


def settle(fight: Fight, outcome: Outcome) -> None:
    """Pay for fighting and for winning a battle that had a solve, and add it to the history."""
    ctx, rate = fight.ctx, partners.RATE if fight.is_sparring else 1
    # A partner can win for a teammate who has walked away from the screen.
    earners = [each for each in fight.fighters if each.solves or not fight.is_sparring]
    for fighter in earners:
        if not outcome.aborted and not fighter.has_left:
            give_gold(fight, fighter, int(scoring.GOLD_FOR_FIGHTING * rate), "Battle fought")
    stayed = [[each for each in side.fighters if not each.has_left] for side in outcome.winners]
    prizes = scoring.prizes(fight.battle.played, stayed)
    for fighter in (each for each in prizes if each in earners):
        give_gold(fight, fighter, int(prizes[fighter] * rate), "Battle won")
    if fight.is_sparring:
        return
    winners = [each.member for each in prizes]
    losers = [f.member for s in fight.sides if s not in outcome.winners for f in s.fighters]
    history.count_wins(ctx.server.id, "battles", winners, losers)
    history.count_battle(ctx.server.id, (each.member for each in fight.fighters), ctx.now)
    for member in winners:
        scores.WINS.add(ctx, member)
