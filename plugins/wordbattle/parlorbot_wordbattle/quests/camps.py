"""A camp is a journey that is put by. It holds no channel and has no timer."""

from parlorbot_wordbattle.quests.models import Journey, Traveller
from parlorbot_wordbattle.quests.party import Party
from parlorbot_wordbattle.settings import WordContext

DAYS = 14


def of(ctx: WordContext) -> list[Party]:
    """The member's camps, newest first. Looking clears away the server's old and empty ones."""
    camped = (Journey.server == ctx.server.id) & Journey.channel.is_null()
    old = Journey.camped_at < ctx.now - DAYS * 24 * 3600
    Journey.delete().where(
        camped & (old | Journey.id.not_in(Traveller.select(Traveller.journey)))
    ).execute()
    mine = Journey.select().join(Traveller).where(camped & (Traveller.member == ctx.member.id))
    return [Party(ctx, each) for each in mine.order_by(Journey.camped_at.desc(), Journey.id)]


def give_up(party: Party) -> None:
    """Those who chose to start afresh leave their camps in this quest. The others keep theirs."""
    journey = party.journey
    camps = Journey.select(Journey.id).where(
        (Journey.server == journey.server)
        & (Journey.quest == journey.quest)
        & Journey.channel.is_null()
    )
    afresh = [each.member for each in party.travellers if each.gives_up_camp]
    theirs = Traveller.member.in_(afresh) & Traveller.journey.in_(camps)
    Traveller.delete().where(theirs).execute()
