"""Blows and health bars, for any mode with combat."""

from parlorbot import Markdown, md
from parlorbot_wordbattle.battle import colour
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Solve
from parlorbot_wordbattle.models import Fighter
from parlorbot_wordbattle.records import history, targets
from parlorbot_wordbattle.rules import combat, gear
from parlorbot_wordbattle.wording import bar, lines

_PP_CELLS = 5


def target_of(fight: Fight, fighter: Fighter) -> Fighter:
    """Whom the fighter would strike now."""
    opponents = {each.member: each for each in fight.opponents(fighter)}
    threats = [
        combat.Opponent(member, each.solves, fight.characters[member].skill)
        for member, each in opponents.items()
    ]
    listed = targets.priorities(fight.ctx.server.id, fighter.member)
    return opponents[combat.choose_victim(threats, listed)]


def strike(fight: Fight, solve: Solve) -> None:
    striker, round = solve.fighter, solve.round
    victim = target_of(fight, striker)
    flank = target_of(fight, victim) is not striker
    dealt = combat.damage(
        round.value,
        round.opening,
        flank=flank,
        weapon=gear.strength(striker.weapon),
        armour=gear.strength(victim.armour),
        bonus=sum(solve.bonuses.values()),
    )
    striker.damage += dealt
    victim.hp = max(0, victim.hp - dealt)

    random, names = fight.ctx.random, {"a": fight.name(striker), "b": fight.name(victim)}
    class_name = fight.characters[striker.member].class_name
    blow = colour.blow(random, class_name, dealt, flank=flank, power=bool(solve.bonuses))
    fight.say(md("{}: **{} damage**{}", md(blow, **names), dealt, _sum(solve, victim, flank)))
    if victim.hp:
        fight.say(md("❤️ `{}` {}", _health(victim), names["b"]))
    else:
        victim.is_out = True
        history.count_wins(fight.ctx.server.id, "knockouts", [striker.member], [victim.member])
        fight.say(md("💀 {} **Out!**", md(random.choice(colour.KNOCKOUTS), **names)))


def health_board(fight: Fight) -> Markdown:
    rows = []
    for side in fight.sides:
        rows.append(md("🚩 {}", fight.name(side)) if side.team else md(""))
        for each in side.fighters:
            if each.is_out:
                rows.append(md("{} {}", "🏳️" if each.has_left else "💀", fight.name(each)))
            else:
                power = f"{bar(each.pp, each.level, _PP_CELLS)} {each.pp}/{each.level} PP"
                rows.append(md("❤️ `{}` ⚡ `{}` {}", _health(each), power, fight.name(each)))
    return lines(rows)


def _health(fighter: Fighter) -> str:
    most = combat.max_hp(fighter.level)
    return f"{bar(fighter.hp, most)} {f'{fighter.hp}/{most}':>5} HP"


def _sum(solve: Solve, victim: Fighter, flank: bool) -> str:
    """How the damage came about, where there is more to it than speed."""
    speed = combat.damage(solve.round.value, solve.round.opening)
    terms = [f"+{speed // 2} from the flank"] if flank and speed > 1 else []
    for sign, code in (("+", solve.fighter.weapon), ("−", victim.armour)):
        if code:
            terms.append(f"{sign}{gear.strength(code)} {gear.ITEMS[code].name}")
    terms += [f"+{amount} {name}" for name, amount in solve.bonuses.items()]
    return f" ({speed} for speed, {', '.join(terms)})" if terms else ""
