"""The host's events, handed to whatever is going on in the channel."""

from parlorbot import Failure, Message
from parlorbot_wordbattle.battle import lobby
from parlorbot_wordbattle.game import WordContext, game
from parlorbot_wordbattle.models import BoughtClue, Round
from parlorbot_wordbattle.quests import party
from parlorbot_wordbattle.rounds import activity, buying, play


@game.on_message
def heard(ctx: WordContext, message: Message) -> None:
    play.hear(ctx, message)


@game.on_resume
def show_again(ctx: WordContext) -> None:
    if round := Round.here(ctx.channel.id):
        play.show_again(ctx, round)
    elif running := activity.current(ctx):
        running.show_between_rounds(ctx)


@game.on_delete
def deleted(ctx: WordContext, message_id: int) -> None:
    if running := activity.current(ctx):
        running.message_deleted(ctx)


@game.on_stop
def stopped(ctx: WordContext) -> None:
    if running := activity.current(ctx):
        running.stop(ctx)


@game.on_forget
def erase(ctx: WordContext, member_id: int) -> None:
    theirs = (BoughtClue.round == ctx.channel.id) & (BoughtClue.member == member_id)
    BoughtClue.delete().where(theirs).execute()
    if running := activity.current(ctx):
        running.withdraw(ctx, member_id, erased=True)


@game.on_failure
def failed(ctx: WordContext, failure: Failure) -> None:
    if failure.action == "dm" and failure.member_id and failure.reason != "member_gone":
        buying.offer_button(ctx, failure.member_id)
    if (failure.action, failure.reason) != ("edit", "message_gone"):
        return
    # Showing again replaces the card, so that several failed edits still leave only one.
    if failure.key == play.CARD and (round := Round.here(ctx.channel.id)):
        play.show_again(ctx, round)
    elif (failure.key == lobby.CARD and lobby.is_open(ctx)) or (
        failure.key == party.CARD and party.Party.at_a_card(ctx)
    ):
        show_again(ctx)
