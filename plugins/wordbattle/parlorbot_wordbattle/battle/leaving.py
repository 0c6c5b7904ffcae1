"""These commands lead out of a lobby or a battle."""

from parlorbot import Handlers, Refused, md
from parlorbot.kit import typed
from parlorbot_wordbattle.battle import flow, lobby
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Outcome, hooks_of
from parlorbot_wordbattle.models import Fighter
from parlorbot_wordbattle.rounds import activity
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import confirm

handlers = Handlers()


@lobby.lobby_command(handlers, "leave", activity.is_gathering)
def leave(ctx: WordContext) -> None:
    """Leave the lobby, or give up a battle that has begun."""
    if activity.hand_over(ctx, "leave"):
        return
    fight = lobby.find_fight(ctx)
    fighter = lobby.own_fighter(fight)
    if fighter.is_out:
        raise Refused("You are out of this battle already.")
    take_out(fight, fighter)
    confirm(ctx, "You have left.", "👋")


@lobby.lobby_command(handlers, "abort", activity.is_gathering)
def abort(ctx: WordContext) -> None:
    """Close your lobby. Once a battle has begun, it takes a manager or most of the fighters."""
    if activity.hand_over(ctx, "abort"):
        return
    fight = lobby.find_fight(ctx)
    if not fight.battle.begun:
        lobby.abort(fight)
    elif ctx.is_manager:
        flow.end(fight, Outcome("A manager called it off.", aborted=True))
    else:
        _vote_to_abort(fight)
    if not ctx.message:
        ctx.reply("Done.")


def take_out(fight: Fight, fighter: Fighter, *, erased: bool = False) -> None:
    """An `erased` fighter leaves no trace, not even in the report."""
    if not fight.battle.begun:
        lobby.unseat(fight, fighter)
    elif erased:
        fight.remove(fighter)
        for hooks in hooks_of(fight):
            hooks.lineup_changed(fight)
        flow.go_on_without(fight, "🏳️ A fighter has left the battle.")
    elif not fighter.has_left:
        fighter.is_out = fighter.has_left = True
        flow.go_on_without(fight, md("🏳️ {} has left the battle.", fight.name(fighter)))


def _vote_to_abort(fight: Fight) -> None:
    ctx = fight.ctx
    present = [each for each in fight.people if not each.has_left]
    voters = [each for each in present if not each.is_out] or present  # partners have no vote
    if (voter := fight.fighter(ctx.member.id)) is None or voter not in voters:
        raise Refused("Only a manager, or those still fighting, can abort this battle.")
    voter.wants_abort = True
    votes, needed = sum(each.wants_abort for each in voters), len(voters) // 2 + 1
    if votes >= needed:
        flow.end(fight, Outcome("The fighters called it off.", aborted=True))
        return
    fight.save()
    tally = md("**{} of {}** votes needed. To agree, type {}.", votes, needed, typed(ctx, "abort"))
    ctx.post(md("{} wants to abort the battle: {}", ctx.member, tally))
