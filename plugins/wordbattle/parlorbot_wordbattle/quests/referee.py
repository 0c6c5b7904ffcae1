"""This module makes a quest one of the activities."""

from collections.abc import Sequence

from parlorbot import Button, md
from parlorbot.kit import typed
from parlorbot_wordbattle.models import Round
from parlorbot_wordbattle.quests import gathering, scenes, trials
from parlorbot_wordbattle.quests.cards import CARD
from parlorbot_wordbattle.quests.models import Journey, Traveller
from parlorbot_wordbattle.quests.party import Party
from parlorbot_wordbattle.records import bans
from parlorbot_wordbattle.rounds import activity, play
from parlorbot_wordbattle.rules.puzzles import Guess
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import said


class Questing(activity.Activity):
    """This says what a solve, a miss or a departure does to the story."""

    name = trials.ACTIVITY
    pays_points = False

    def is_here(self, ctx: WordContext) -> bool:
        return bool(Journey.get_or_none(channel=ctx.channel.id))

    def is_gathering(self, ctx: WordContext) -> bool:
        return ctx.time_left(gathering.invitation_lapses) is not None

    def heard_gathering(self, ctx: WordContext) -> None:
        if gathering.can_be_extended(ctx):
            party = Party.here(ctx)
            if len(party.travellers) > 1 and party.traveller(ctx.member.id):
                gathering.keep_open(party)

    def why_busy(self, ctx: WordContext) -> str:
        title, camp = Party.here(ctx).quest.title, typed(ctx, "wordquest camp")
        if self.is_gathering(ctx):
            join = said(ctx, "join")
            return md("A party is gathering here for **{}**. Type {} to go along.", title, join)
        advice = md("Use another channel, or ask its leader or a manager to type {}.", camp)
        return md("A party is playing **{}** here. {}", title, advice)

    def may_answer(self, ctx: WordContext) -> bool:
        party = Party.here(ctx)
        traveller = party.traveller(ctx.member.id)
        return bool(traveller and trials.answerer(party) in (None, traveller))

    def answered(self, ctx: WordContext, round: Round, guess: Guess) -> None:
        party = Party.here(ctx)
        traveller = party.traveller(ctx.member.id)
        if traveller is None:
            if not (party.journey.spoiled or bans.is_banned(ctx, ctx.member)):
                party.journey.spoiled = True
                _replace_word(party, md("{}, only the party may answer.", ctx.member))
        elif trials.answerer(party) not in (None, traveller):
            _replace_word(party, md("{}, that one wasn't yours to answer.", ctx.member))
        else:
            seconds = play.solving_time(ctx, round)
            play.end(ctx, round)
            party.journey.solved += 1
            traveller.solved += 1
            score = f"{party.journey.solved} of {trials.needed(party)}"
            ctx.reply(
                play.tell_solve(ctx.member, guess, seconds, score), play.tell_meaning(round, guess)
            )
            _go_on(party)

    def timed_out(self, ctx: WordContext, round: Round) -> None:
        party = Party.here(ctx)
        party.journey.missed += 1
        ctx.post(play.tell_timeout(round))
        _go_on(party)

    def check_buyer(self, ctx: WordContext) -> None:
        Party.here(ctx).own_traveller()

    def board(self, ctx: WordContext, round: Round) -> Sequence[str | Button]:
        return trials.board(Party.here(ctx))

    def show_between_rounds(self, ctx: WordContext) -> None:
        party = Party.here(ctx)
        if party.journey.in_trial:
            ctx.post(md("**{}**: the next word is on its way.", party.quest.title))
            return
        CARD.move_down(ctx, party)

    def withdraw(self, ctx: WordContext, member_id: int, *, erased: bool) -> None:
        party = Party.here(ctx)
        if traveller := party.traveller(member_id):
            take_out(party, traveller, "Someone" if erased else party.names([traveller]))

    def stop(self, ctx: WordContext) -> None:
        party = Party.here(ctx)
        if party.has_set_out:
            _abandon(party, "The game was stopped")
        else:
            gathering.close(party, "The game was stopped.")


def take_out(party: Party, traveller: Traveller, name: str) -> None:
    """The rest go on, even if they are now fewer than the quest asks for."""
    ctx = party.ctx
    if not party.has_set_out:
        gathering.leave(party, traveller)
        return
    if len(party.travellers) == 1:
        _abandon(party, "The last of the party has left")
        return
    in_trial = party.journey.in_trial
    had_a_part = in_trial and party.trial.who != "anyone" and traveller in party.ready
    if had_a_part and party.trial.who == "each":
        party.journey.solved -= traveller.solved
    party.remove(traveller)
    news = md("👋 {} has left the party.", name)
    if had_a_part and Round.here(ctx.channel.id):  # the turns or the letters are dealt anew
        _replace_word(party, news)
        return
    ctx.post(news)
    if not in_trial:
        scenes.count_votes(party)
    elif had_a_part:
        _go_on(party)


def _abandon(party: Party, why: str) -> None:
    ctx = party.ctx
    if not party.journey.in_trial:
        CARD.remove(ctx)
    ctx.post(md("{}, so **{}** ends here. {}", why, party.quest.title, play.call_off(ctx)))
    scenes.disband(party)


def _replace_word(party: Party, why: str) -> None:
    party.ctx.post(md("{} {} It doesn't count as a miss.", why, play.call_off(party.ctx)))
    _go_on(party)


def _go_on(party: Party) -> None:
    ctx, journey, trial = party.ctx, party.journey, party.trial
    ctx.cancel(trials.next_quest_word)
    if journey.missed > trial.misses:
        scenes.enter(party, trial.lose)
    elif journey.solved >= trials.needed(party):
        journey.trials_won += 1
        scenes.enter(party, trial.win)
    else:
        party.save()
        ctx.after(ctx.settings.pause_seconds, trials.next_quest_word)
