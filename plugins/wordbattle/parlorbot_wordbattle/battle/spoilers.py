"""This module deals with answers that are posted by someone who can't score."""

from parlorbot import md
from parlorbot.kit import listing, name_of
from parlorbot_wordbattle.battle import flow
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Extra, Outcome, hooks_of
from parlorbot_wordbattle.models import Sanction, Spoiler


def posted_answer(fight: Fight) -> None:
    """The first time, the round is replayed. After that the member can't stop one."""
    ctx = fight.ctx
    spoiler, is_first = Spoiler.get_or_create(battle=fight.battle, member=ctx.member.id)
    if is_first:
        why = "you are out of" if fight.fighter(ctx.member.id) else "you aren't in"
        ctx.reply(
            md("🤫 {}, {} this battle, so please keep the answers to yourself.", ctx.member, why),
            md("{} That round will be replayed with a new word.", flow.call_off_round(fight)),
            md("-# Next time I'll tell the managers, and you'll forfeit any stake."),
        )
        flow.replay(fight)
    elif not spoiler.is_reported:
        _report(fight, spoiler)


def _report(fight: Fight, spoiler: Spoiler) -> None:
    """The channel hears nothing until the end, or it would learn that the answer was right."""
    ctx = fight.ctx
    spoiler.is_reported = True
    spoiler.save()
    Sanction.create(
        server=ctx.server.id,
        member=ctx.member.id,
        at=ctx.now,
        action="reported",
        reason="Posted a battle's answers after being asked not to.",
    )
    news = "🤫 {} posted a battle's answers in {}, after being asked not to."
    ctx.log(md(news, ctx.member, ctx.channel))
    for hooks in hooks_of(fight):
        hooks.caught(fight, ctx.member.id)


class Spoilers(Extra):
    """This extra says at the end who was reported."""

    def applies(self, fight: Fight) -> bool:
        return bool(fight.battle.begun)

    def ended(self, fight: Fight, outcome: Outcome) -> None:
        reported = Spoiler.filter(battle=fight.battle, is_reported=True).order_by(Spoiler.member)
        if names := [name_of(fight.ctx, each.member) for each in reported]:
            fight.say(md("🤫 I reported {} to the managers for posting answers.", listing(names)))
