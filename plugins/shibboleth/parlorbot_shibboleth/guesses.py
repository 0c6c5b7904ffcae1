"""This module judges the two kinds of guess. Whatever it refuses costs the player nothing."""

from collections.abc import Iterable

from parlorbot import Handlers, Markdown, Refused, md, plural, tr
from parlorbot.kit import mention
from parlorbot_shibboleth import ballot, boards, pacing, rooms, rounds, rules, veto
from parlorbot_shibboleth.models import Hand, Round
from parlorbot_shibboleth.rules import Verdict
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import TeamGuessCases, team_guess_rule

_JUDGED = TeamGuessCases(
    tr("{player} guessed that nobody shares their word:"),
    tr("{player} guessed that their team includes {team}:"),
    tr("{player} guessed that their team is {team}:"),
)
_OVERRIDDEN = {
    True: TeamGuessCases(
        tr("{player} guessed that nobody shares their word, which would have been right."),
        tr("{player} guessed that their team includes {team}, which would have been right."),
        tr("{player} guessed that their team is {team}, which would have been right."),
    ),
    False: TeamGuessCases(
        tr("{player} guessed that nobody shares their word, which would have been wrong."),
        tr("{player} guessed that their team includes {team}, which would have been wrong."),
        tr("{player} guessed that their team is {team}, which would have been wrong."),
    ),
}

handlers = Handlers()


def require_guesser(ctx: ShibbolethContext, round: Round) -> Hand:
    hand = rooms.require_hand(ctx, round)
    if round.paused:
        raise Refused(
            md(
                tr("The round is paused. Guess after `/shibboleth unpause` in {channel}."),
                channel=ctx.channel,
            )
        )
    pacing.check_guess(ctx, round)
    return hand


def require_team_guesser(ctx: ShibbolethContext, round: Round) -> Hand:
    hand = require_guesser(ctx, round)
    if round.in_veto:
        raise Refused(
            md(tr("A team has been guessed already. Only **Guess word** can override that now."))
        )
    return hand


def check_word(guesser: Hand, word: str) -> None:
    if word == guesser.word:
        raise Refused(
            md(
                tr(
                    "**{word}** is your own word, so that guess doesn't count. Guess the word "
                    "that the other team has."
                ),
                word=word,
            ),
            private=True,
        )


def check_team(round: Round, guesser: Hand, named: Iterable[int]) -> list[Hand]:
    """The guesser and those whose positions are named, if a team guess may be of that size."""
    positions, players = {guesser.position, *named}, len(round.hands)
    if len(positions) not in rules.guess_sizes(players, round.options):
        why = plural(
            "That was {n} person, so it cost you nothing. Try again, or tap **Guess team**.",
            "That was {n} people, so it cost you nothing. Try again, or tap **Guess team**.",
            len(positions),
        )
        raise Refused(md("{} {}", team_guess_rule(players, round.options), md(why)))
    return [hand for hand in round.hands if hand.position in positions]


def guess_word(ctx: ShibbolethContext, round: Round, guesser: Hand, word: str) -> None:
    check_word(guesser, word)
    pacing.note_guess(ctx, round, guesser)
    verdict = rules.judge_word(round.deal, guesser.position, word)
    story = [
        md(
            tr("{player} guessed the word **{word}**: {verdict}"),
            player=mention(guesser.member),
            word=word,
            verdict=_mark(verdict),
        )
    ]
    if round.in_veto:
        overridden = boards.team_guess(round, _OVERRIDDEN[_judge_team(round).right])
        story.append(md("{} {}", tr("That overrides the team guess."), overridden))
    rounds.decide(ctx, round, verdict, *story)


def guess_team(ctx: ShibbolethContext, round: Round, guesser: Hand, named: Iterable[int]) -> None:
    for hand in check_team(round, guesser, named):
        hand.named = True
        hand.save()
    pacing.note_guess(ctx, round, guesser)
    ballot.clear(ctx, round)  # a vote given before this guess is no vote to undo it
    round.guesser_position = guesser.position
    round.save()
    if round.vetodur:
        veto.open_veto(ctx, round)
    else:
        settle_team_guess(ctx, round)


@handlers.timer(raced=True)
def veto_ends(ctx: ShibbolethContext) -> None:
    settle_team_guess(ctx, Round.get_by_id(ctx.channel.id))


def settle_team_guess(ctx: ShibbolethContext, round: Round) -> None:
    verdict = _judge_team(round)
    rounds.decide(
        ctx, round, verdict, md("{} {}", boards.team_guess(round, _JUDGED), _mark(verdict))
    )


def _judge_team(round: Round) -> Verdict:
    named = (hand.position for hand in round.guessed_team)
    return rules.judge_team(round.deal, round.team_guesser.position, named, round.options)


def _mark(verdict: Verdict) -> Markdown:
    return md(tr("✅ right!") if verdict.right else tr("❌ wrong!"))
