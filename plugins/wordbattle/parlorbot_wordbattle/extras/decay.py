"""Decay: note each fighter's latest battle, also while it is off, so that it can be switched on."""

from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Extra, Outcome
from parlorbot_wordbattle.records import characters, standings


class Decay(Extra):
    def applies(self, fight: Fight) -> bool:
        return bool(fight.battle.solved)

    def ended(self, fight: Fight, outcome: Outcome) -> None:
        members = (each.member for each in fight.fighters)
        for character in characters.find_all(fight.ctx.server.id, members).values():
            standings.renew(fight.ctx, character)
