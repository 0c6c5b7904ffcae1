"""This module shows who is in a lobby, and on what terms."""

from parlorbot import Embed, Markdown, md
from parlorbot.kit import count, lines
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import hooks_of, mode_of
from parlorbot_wordbattle.models import Fighter
from parlorbot_wordbattle.wording import BLUE


def roster(fight: Fight) -> Embed:
    def line(fighter: Fighter) -> Markdown:
        if fighter.partner:
            return md("{} · {}", fight.name(fighter), fighter.partner.strength)
        character = fight.character(fighter)
        return md("{} · level {} {}", fight.name(fighter), character.level, character.title)

    rows = []
    for side in fight.sides:
        if side.team:
            rows += [md("🚩 {}", fight.name(side)), *(md("└ {}", line(f)) for f in side.fighters)]
        else:
            rows.append(line(side.fighters[0]))
    chosen = mode_of(fight)
    return Embed(
        f"⚔️ Wordbattle: {chosen.title}",
        lines([chosen.goal(fight.battle), *(hooks.terms(fight) for hooks in hooks_of(fight))]),
        fields=[(count(len(fight.fighters), "fighter"), lines(rows))],
        colour=BLUE,
    )
