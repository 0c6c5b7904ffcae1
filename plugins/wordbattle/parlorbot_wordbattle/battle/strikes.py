"""This module lands blows and draws health bars, for any mode with combat."""

from collections.abc import Callable, Mapping

from parlorbot import Markdown, md
from parlorbot.kit import lines
from parlorbot_wordbattle.battle import colour
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Blow, hooks_of, mode_of
from parlorbot_wordbattle.models import Fighter
from parlorbot_wordbattle.records import history, targets
from parlorbot_wordbattle.rules import combat, gear
from parlorbot_wordbattle.wording import bar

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


def strike(
    fight: Fight, striker: Fighter, value: int, opening: int, bonuses: Mapping[str, int]
) -> Blow:
    """Land the blow that is earned by solving a word at `value`."""
    victim = target_of(fight, striker)
    flank = target_of(fight, victim) is not striker
    weapon, armour = gear.strength(striker.weapon), gear.strength(victim.armour)
    base = combat.damage(value, opening, flank=flank, weapon=weapon, armour=armour)
    blow = Blow(striker, victim, base, dict(bonuses))
    for hooks in hooks_of(fight):
        hooks.shape_blow(fight, blow)
    striker.damage += blow.damage
    victim.hp = max(0, victim.hp - blow.damage)

    random, names = fight.ctx.random, {"a": fight.name(striker), "b": fight.name(victim)}
    if blow.blocked_by:
        fight.say(md("🛡️ {a} strikes, and {b}'s {by} takes all of it.", by=blow.blocked_by, **names))
        return blow
    class_name = fight.characters[striker.member].class_name
    told = colour.blow(random, class_name, blow.damage, flank=flank, power=bool(blow.bonuses))
    how = _sum(blow, combat.damage(value, opening), flank)
    fight.say(md("{}: **{} damage**{}", md(told, **names), blow.damage, how))
    if victim.hp:
        fight.say(health_line(fight, victim))
    else:
        victim.is_out = True
        history.count_wins(fight.ctx.server.id, "knockouts", [striker.member], [victim.member])
        fight.say(md("💀 {} **Out!**", md(random.choice(colour.KNOCKOUTS), **names)))
    return blow


def health_line(fight: Fight, fighter: Fighter) -> Markdown:
    return md("❤️ `{}` {}", _health(fight, fighter), fight.name(fighter))


def power_line(fight: Fight, fighter: Fighter) -> Markdown:
    power = f"{bar(fighter.pp, fighter.level, _PP_CELLS)} {fighter.pp}/{fighter.level} PP"
    return md("❤️ `{}` ⚡ `{}` {}", _health(fight, fighter), power, fight.name(fighter))


def health_board(fight: Fight, line: Callable[[Fight, Fighter], Markdown]) -> Markdown:
    """`line` tells of a fighter who is still standing."""
    rows = []
    for side in fight.sides:
        rows.append(md("🚩 {}", fight.name(side)) if side.team else md(""))
        for each in side.fighters:
            if each.is_out:
                rows.append(md("{} {}", "🏳️" if each.has_left else "💀", fight.name(each)))
            else:
                rows.append(line(fight, each))
    return lines(rows)


def _health(fight: Fight, fighter: Fighter) -> str:
    most = mode_of(fight).max_hp(fighter.level)
    return f"{bar(fighter.hp, most)} {f'{fighter.hp}/{most}':>5} HP"


def _sum(blow: Blow, speed: int, flank: bool) -> str:
    """How the damage came about, where there is more to it than speed."""
    terms = [f"+{speed // 2} from the flank"] if flank and speed > 1 else []
    for sign, code in (("+", blow.striker.weapon), ("−", blow.victim.armour)):
        if code:
            terms.append(f"{sign}{gear.strength(code)} {gear.ITEMS[code].name}")
    terms += [f"+{amount} {name}" for name, amount in blow.bonuses.items()]
    terms += [f"halved by the {blow.halved_by}"] if blow.halved_by else []
    return f" ({speed} for speed, {', '.join(terms)})" if terms else ""
