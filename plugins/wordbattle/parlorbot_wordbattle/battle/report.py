"""This module writes what a battle came to."""

from parlorbot import Button, Embed, Markdown, md
from parlorbot.kit import count, dotted, lines, listing
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Outcome, mode_of, options_on
from parlorbot_wordbattle.models import Character, Fighter
from parlorbot_wordbattle.records import characters, standings
from parlorbot_wordbattle.wording import GOLD, GREY


def compose(fight: Fight, outcome: Outcome, offer_rematch: bool) -> list[Embed | Button]:
    battle = fight.battle
    now = characters.find_all(fight.ctx.server.id, (each.member for each in fight.fighters))
    winners = [each for side in outcome.winners for each in side.fighters if not each.has_left]
    in_order = sorted(
        fight.fighters, key=lambda f: (f not in winners, f.has_left, -f.solves, -f.points)
    )
    results = (_result(fight, each, now.get(each.member), each in winners) for each in in_order)
    has_results = battle.solved or any(each.clue_gold for each in in_order)
    sections = [
        _headline(fight, outcome),
        lines(results if has_results else ()),
        _highlights(fight),
    ]
    embed = Embed(
        "Battle report",
        md("\n\n").join(filter(None, sections)),
        footer=f"{mode_of(fight).title} · {count(battle.played, 'round')} played",
        colour=GOLD if winners else GREY,
    )
    terms = battle.mode, battle.length, " ".join(options_on(fight)), fight.partner_lineup
    again = Button("Fight again", "fight_again", *terms, style="primary")
    others = Button("Profile", "press_profile"), Button("Store", "press_store")
    return [embed, again, *others] if offer_rematch else [embed]


def _headline(fight: Fight, outcome: Outcome) -> Markdown:
    if not outcome.winners:
        return md("**{}** {}", "Aborted." if outcome.aborted else "No winner.", outcome.reason)
    names = listing(fight.name(side) for side in outcome.winners)
    if len(outcome.winners) > 1:
        return md("🤝 {} share the win!", names)
    [winner] = outcome.winners
    return md("🏆 {} {}!", names, f"wins {mode_of(fight).margin(fight, winner)}".strip())


def _result(fight: Fight, fighter: Fighter, character: Character | None, won: bool) -> Markdown:
    badge = "👑" if won else "🏳️" if fighter.has_left else "💀" if fighter.is_out else "⚔️"
    who = md("{} {}{}", badge, fight.name(fighter), f" ({fighter.team})" if fighter.team else "")
    if character is None:  # a sparring partner
        return dotted(who, count(fighter.solves, "solve"))
    stake = fight.winnings.get(fighter.member, 0)
    figures = dotted(
        who,
        count(fighter.solves, "solve"),
        f"+{count(fighter.points - fighter.unpaid_points, 'point')}",
        f"{fighter.gold + stake - fighter.clue_gold:+,} gold",
    )
    sums = [
        f"{fighter.gold:,} earned",
        f"{stake:+,} from the ante" if stake else "",
        f"-{fighter.clue_gold:,} for clues" if fighter.clue_gold else "",
    ]
    gains = []
    if character.level > fighter.level:
        gains.append(md("⬆️ Level {}: **{}**", character.level, character.title))
    rank = standings.rank(fight.ctx, character)
    if rank and not fight.is_sparring and (fighter.rank is None or rank < fighter.rank):
        before = f", up from #{fighter.rank}" if fighter.rank else ""
        gains.append(md("📈 Rank #{}{}", rank, before))
    details = [dotted(*sums) if any(sums[1:]) else "", dotted(*gains)]
    return lines([figures, *(md("└ {}", each) for each in details if each)])


def _highlights(fight: Fight) -> Markdown:
    found = []
    if solvers := [each for each in fight.fighters if each.fastest_word]:
        best = min(solvers, key=lambda each: each.fastest_seconds or 0)
        word, seconds = str(best.fastest_word).upper(), best.fastest_seconds
        found.append(md("⚡ Fastest: {}, with {} in {:.1f} s", fight.name(best), word, seconds))
    if strikers := [each for each in fight.fighters if each.damage]:
        best = max(strikers, key=lambda each: each.damage)
        found.append(md("💥 Fiercest: {}, with {} damage", fight.name(best), best.damage))
    return lines(found)
