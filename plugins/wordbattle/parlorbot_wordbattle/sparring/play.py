"""This module plays the sparring partners' part in a battle."""

from parlorbot import Handlers, md
from parlorbot_wordbattle.battle import flow
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Extra, Outcome, Solve, mode_of
from parlorbot_wordbattle.models import Fighter, Round
from parlorbot_wordbattle.rules import partners
from parlorbot_wordbattle.rules.puzzles import Guess
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.sparring.voices import LINES, Moment

REMARK_CHANCE = 0.5
STEALING_SECONDS = (4, 12)
"""A partner that knows another side's word waits this much longer than it has to."""

handlers = Handlers()


class Sparring(Extra):
    """This extra has the partners think, answer and talk."""

    def applies(self, fight: Fight) -> bool:
        return bool(fight.battle.begun) and fight.is_sparring

    def begun(self, fight: Fight) -> None:
        _speak(fight, fight.partners, "hello")

    def word_set(self, fight: Fight, round: Round) -> None:
        ctx = fight.ctx
        ctx.cancel(partner_answers)
        times = {each.member: _answer_time(fight, each, round) for each in fight.standing}
        solves = [(at, member) for member, at in times.items() if at and at < round.seconds]
        if solves:
            seconds, member = min(solves)
            ctx.after(seconds, partner_answers, round.token, member)

    def solved(self, fight: Fight, solve: Solve) -> None:
        fight.ctx.cancel(partner_answers)
        if fight.ctx.random.random() >= REMARK_CHANCE:
            return
        if solve.fighter.partner:
            _speak(fight, [solve.fighter], "solved")
        else:
            _speak(fight, fight.opponents(solve.fighter), "beaten")

    def unsolved(self, fight: Fight) -> None:
        _speak(fight, fight.standing, "stumped")

    def ended(self, fight: Fight, outcome: Outcome) -> None:
        fight.ctx.cancel(partner_answers)
        winners = [each for side in outcome.winners for each in side.fighters]
        if any(each.partner for each in winners):
            _speak(fight, winners, "won")
        elif winners:
            _speak(fight, fight.partners, "lost")


@handlers.timer(raced=True)
def partner_answers(ctx: WordContext, token: int, member: int) -> None:
    round = Round.here(ctx.channel.id)
    if round and round.token == token:  # not if it was called off for a replay
        fight = Fight.load(ctx)
        if fighter := fight.standing_fighter(member):
            flow.solved(fight, fighter, round, Guess(round.word, power=True))


def _answer_time(fight: Fight, fighter: Fighter, round: Round) -> float | None:
    if fighter.partner is None:
        return None
    random = fight.ctx.random
    seconds = partners.solving_seconds(fighter.partner.speed, len(round.word), random)
    if seconds and (wait := mode_of(fight).seconds_to_wait(fight, fighter)):
        return max(seconds, wait + random.uniform(*STEALING_SECONDS))
    return seconds


def _speak(fight: Fight, among: list[Fighter], moment: Moment) -> None:
    """Have one of the partners among these fighters say something, if there is one."""
    if names := [each.partner.name for each in among if each.partner]:
        name = fight.ctx.random.choice(names)
        lines = LINES[name][moment]
        line = lines[(fight.battle.token + fight.battle.played) % len(lines)]  # in turn
        fight.say(md("> 🤖 **{}:** {}", name, line))
