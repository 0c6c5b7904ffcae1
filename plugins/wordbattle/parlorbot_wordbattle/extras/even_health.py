"""This module has the option Even health, and offers it where one blow could fell a fighter."""

from collections.abc import Sequence

from parlorbot import Button, Handlers, md
from parlorbot_wordbattle.battle import lobby
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Extra, Option, mode_of
from parlorbot_wordbattle.models import Fighter
from parlorbot_wordbattle.rules import combat, extras, gear
from parlorbot_wordbattle.settings import WordbattleSettings, WordContext

handlers = Handlers()


class EvenHealth(Option):
    """Everyone fights at one level, and without gear."""

    name, title = "even", "Even health"
    rule = md("Everyone has the same HP and PP, and no gear.")
    is_in_all = False

    def is_default(self, settings: WordbattleSettings) -> bool:
        return settings.even_health

    def terms(self, fight: Fight) -> str:
        return super().terms(fight) if mode_of(fight).has_combat else ""

    def fighting_level(self, fight: Fight, level: int) -> int:
        """A crowd has less HP each, so that those who are out wait less."""
        mode, flanked = mode_of(fight), combat.damage(value=1, opening=1, flank=True)
        wanted = extras.even_level(len(fight.fighters))
        is_safe = mode.hardest_blow(flanked, wanted) < mode.max_hp(wanted)
        return wanted if is_safe else extras.even_level(2)

    def begun(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            fighter.weapon = fighter.armour = None


EVEN_HEALTH = EvenHealth()


class Offer(Extra):
    """This extra warns a lobby of a fight that could be one word long."""

    def applies(self, fight: Fight) -> bool:
        is_open = not fight.battle.begun and mode_of(fight).has_combat
        return is_open and not EVEN_HEALTH.applies(fight) and _frailest(fight) is not None

    def terms(self, fight: Fight) -> str:
        frail = _frailest(fight)
        warning = "⚠️ {} could fall to one blow. Press **Even health** for a longer fight."
        return md(warning, fight.name(frail)) if frail else ""

    def buttons(self, fight: Fight) -> Sequence[Button]:
        return [Button("Even health", press_even_health, fight.battle.token, emoji="⚖️")]

    def more_buttons(self, fight: Fight) -> Sequence[Button]:
        return self.buttons(fight) if fight.fighter(fight.ctx.member.id) else ()


OFFER = Offer()


@handlers.button(replies="quiet")
def press_even_health(ctx: WordContext, token: int) -> None:
    with lobby.changing_terms(fight := lobby.pressed(ctx, token)):
        EVEN_HEALTH.switch(fight, True)


def _frailest(fight: Fight) -> Fighter | None:
    """Find the lowest in level of those whom an opponent's hardest blow would put out."""
    mode, levels = mode_of(fight), {each: fight.level_now(each) for each in fight.fighters}

    def could_fell(striker: Fighter, victim: Fighter) -> bool:
        blow = combat.damage(
            value=1,
            opening=1,
            flank=len(fight.opponents(victim)) > 1,
            weapon=gear.strength(fight.character(striker).weapon),
            armour=gear.strength(fight.character(victim).armour),
        )
        return mode.hardest_blow(blow, levels[striker]) >= mode.max_hp(levels[victim])

    frail = (it for it in fight.fighters if any(could_fell(by, it) for by in fight.opponents(it)))
    return min(frail, key=levels.__getitem__, default=None)
