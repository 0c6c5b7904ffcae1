"""These listeners hand the host's events to whatever is going on in the channel."""

from parlorbot import Handlers
from parlorbot_wordbattle.models import BoughtClue, Round
from parlorbot_wordbattle.rounds import activity, play
from parlorbot_wordbattle.settings import WordContext

handlers = Handlers()


@handlers.on_resume
def show_again(ctx: WordContext) -> None:
    if round := Round.here(ctx.channel.id):
        play.CARD.move_down(ctx, round)
    elif running := activity.current(ctx):
        running.show_between_rounds(ctx)


@handlers.on_stop
def stopped(ctx: WordContext) -> None:
    if running := activity.current(ctx):
        running.stop(ctx)


@handlers.on_forget
def withdraw(ctx: WordContext, member_id: int, erased: bool = True) -> None:
    if erased:
        theirs = (BoughtClue.round == ctx.channel.id) & (BoughtClue.member == member_id)
        BoughtClue.delete().where(theirs).execute()
    if running := activity.current(ctx):
        running.withdraw(ctx, member_id, erased=erased)
