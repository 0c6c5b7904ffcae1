"""This module lands blows and draws health bars, for any mode with combat."""

from collections.abc import Callable, Mapping

from parlorbot import Markdown, md
from parlorbot.kit import lines
from parlorbot_wordbattle.battle import colour
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Blow, hooks_of, level_of, max_hp
from parlorbot_wordbattle.models import Fighter
from parlorbot_wordbattle.records import history, targets
from parlorbot_wordbattle.rules import combat, gear
from parlorbot_wordbattle.wording import bar

_PP_CELLS = 5


def target_of(fight: Fight, fighter: Fighter) -> Fighter:
    """Whom the fighter would strike now."""
    opponents = {each.member: each for each in fight.opponents(fighter)}
    threats = [
        combat.Opponent(member, each.solves, fight.character(each).skill)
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
    class_name = fight.character(striker).class_name
    told = colour.blow(random, class_name, blow.damage, flank=flank, power=bool(blow.bonuses))
    how = _sum(blow, combat.damage(value, opening), flank)
    fight.say(md("{}: **{} damage**{}", md(told, **names), blow.damage, how))
    if victim.hp:
        fight.say(health_line(fight, victim))
    else:
        victim.is_out = True
        if not fight.is_sparring:
            history.count_wins(fight.ctx.server.id, "knockouts", [striker.member], [victim.member])
        fight.say(md("💀 {} **Out!**", md(random.choice(colour.KNOCKOUTS), **names)))
    return blow


def health_line(fight: Fight, fighter: Fighter, notes: str = "") -> Markdown:
    """The name has a line of its own above the bar, so that no phone can wrap it under one."""
    most = max_hp(fight, fighter)
    figures = md("{} · {}/{} HP{}", fight.name(fighter), fighter.hp, most, notes)
    return md("{}\n❤️ `{}`", figures, bar(fighter.hp, most))


def power_line(fight: Fight, fighter: Fighter) -> Markdown:
    most = level_of(fight, fighter)
    health = health_line(fight, fighter, f" · {fighter.pp}/{most} PP")
    return md("{} ⚡ `{}`", health, bar(fighter.pp, most, _PP_CELLS))


def health_board(fight: Fight, line: Callable[[Fight, Fighter], Markdown]) -> Markdown:
    """`line` tells of a fighter who is still standing."""
    rows = []
    # Those with no team come first, or they would seem to be in the team above them.
    for side in sorted(fight.sides, key=lambda side: bool(side.team)):
        rows.append(md("🚩 {}", fight.name(side)) if side.team else md(""))
        for each in side.fighters:
            if each.is_out:
                rows.append(md("{} {}", "🏳️" if each.has_left else "💀", fight.name(each)))
            else:
                rows.append(line(fight, each))
    return lines(rows)


def _sum(blow: Blow, speed: int, flank: bool) -> str:
    """How the damage came about, where there is more to it than speed."""
    terms = [f"+{speed // 2} from the flank"] if flank and speed > 1 else []
    for sign, code in (("+", blow.striker.weapon), ("−", blow.victim.armour)):
        if code:
            terms.append(f"{sign}{gear.strength(code)} {gear.ITEMS[code].name}")
    terms += [f"+{amount} {name}" for name, amount in blow.bonuses.items()]
    terms += [f"halved by the {blow.halved_by}"] if blow.halved_by else []
    return f" ({speed} for speed, {', '.join(terms)})" if terms else ""
