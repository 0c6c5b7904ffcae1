"""This module keeps the dates that ranking scores fade from."""

from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Extra, Outcome
from parlorbot_wordbattle.records import characters, standings


class Decay(Extra):
    """This notes each fighter's latest battle, even with decay off, so that it can be set on."""

    def applies(self, fight: Fight) -> bool:
        return bool(fight.battle.solved) and not fight.is_sparring

    def ended(self, fight: Fight, outcome: Outcome) -> None:
        members = (each.member for each in fight.fighters)
        for character in characters.find_all(fight.ctx.server.id, members).values():
            standings.renew(fight.ctx, character)
