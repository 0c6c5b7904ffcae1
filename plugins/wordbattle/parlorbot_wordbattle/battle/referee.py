"""This module makes a battle one of the activities."""

from collections.abc import Sequence

from parlorbot import Button, Embed, Refused, md
from parlorbot_wordbattle.battle import flow, leaving, lobby, spoilers
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Outcome, anyone_minds, hooks_of, mode_of
from parlorbot_wordbattle.models import Battle, Fighter, Round
from parlorbot_wordbattle.rounds import activity, play
from parlorbot_wordbattle.rules.puzzles import Guess
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import said


class Referee(activity.Activity):
    """The referee decides who is heard, and what each event means in a lobby and in a fight."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def is_here(self, ctx: WordContext) -> bool:
        return bool(Battle.get_or_none(channel=ctx.channel.id))

    def is_gathering(self, ctx: WordContext) -> bool:
        return lobby.is_open(ctx)

    def heard_gathering(self, ctx: WordContext) -> None:
        # Someone on their own can't hold the channel just by chatting.
        if lobby.can_be_extended(ctx) and len((fight := Fight.load(ctx)).people) > 1:
            lobby.keep_open(fight)

    def why_busy(self, ctx: WordContext) -> str:
        if lobby.is_open(ctx):
            return md("A battle's lobby is open here. Type {} to be in it.", said(ctx, "join"))
        return "A battle is on here. Wait for it to end, or use another channel."

    def may_answer(self, ctx: WordContext) -> bool:
        fight = Fight.load(ctx)
        fighter = fight.standing_fighter(ctx.member.id)
        return bool(fighter and mode_of(fight).may_answer(fight, fighter))

    def answered(self, ctx: WordContext, round: Round, guess: Guess) -> None:
        fight = Fight.load(ctx)
        fighter = fight.standing_fighter(ctx.member.id)
        if fighter is None:
            spoilers.posted_answer(fight)
        elif mode_of(fight).may_answer(fight, fighter):
            flow.solved(fight, fighter, round, guess)
        elif guess.is_a_try_at(round.word) and not (ctx.message and ctx.message.late):
            mode_of(fight).out_of_turn(fight, fighter)  # just when a wrong guess would be

    def missed(self, ctx: WordContext, round: Round, guess: Guess) -> None:
        if round.activity != flow.WATCHED_ACTIVITY and not anyone_minds(guess):
            return
        fight = Fight.load(ctx)
        fighter = fight.standing_fighter(ctx.member.id)
        if fighter and mode_of(fight).may_answer(fight, fighter):
            changes = [hooks.missed(fight, fighter, guess) for hooks in hooks_of(fight)]
            fight.save()
            flow.tell(fight)
            if any(changes):
                play.CARD.refresh(ctx, round)
        elif fighter:
            mode_of(fight).out_of_turn(fight, fighter)

    def given_away(self, ctx: WordContext) -> None:
        if not (fight := Fight.load(ctx)).standing_fighter(ctx.member.id):
            spoilers.posted_answer(fight)

    def timed_out(self, ctx: WordContext, round: Round) -> None:
        flow.unsolved(Fight.load(ctx), round)

    def check_buyer(self, ctx: WordContext) -> None:
        if not Fight.load(ctx).standing_fighter(ctx.member.id):
            raise Refused("Only those who are still in this battle can buy its clues.")

    def sold_clue(self, ctx: WordContext, price: int) -> None:
        buyer = Fighter.get(battle=ctx.channel.id, member=ctx.member.id)
        buyer.clue_gold += price
        buyer.save()

    def board(self, ctx: WordContext, round: Round) -> Sequence[Embed | Button]:
        fight = Fight.load(ctx)
        return [flow.board(fight), *(b for hooks in hooks_of(fight) for b in hooks.buttons(fight))]

    def show_between_rounds(self, ctx: WordContext) -> None:
        fight = Fight.load(ctx)
        if not fight.battle.begun:
            lobby.CARD.move_down(ctx, fight)
        elif not mode_of(fight).prompt(fight):
            ctx.post("The next word is on its way.", flow.board(fight))

    def stop(self, ctx: WordContext) -> None:
        fight = Fight.load(ctx)
        if fight.battle.begun:
            flow.end(fight, Outcome("Wordbattle was stopped here.", aborted=True), rematch=False)
        else:
            lobby.close(fight, "Wordbattle was stopped here, so the lobby is closed.")

    def withdraw(self, ctx: WordContext, member_id: int, *, erased: bool) -> None:
        fight = Fight.load(ctx)
        before = [hooks.terms(fight) for hooks in hooks_of(fight)]
        for hooks in hooks_of(fight):
            hooks.withdrawn(fight, member_id, erased=erased)
        if fighter := fight.fighter(member_id):
            leaving.take_out(fight, fighter, erased=erased)
        elif before != [hooks.terms(fight) for hooks in hooks_of(fight)]:
            lobby.redraw(fight)
