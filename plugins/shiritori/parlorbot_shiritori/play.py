"""This module judges what is written in a channel while a game runs."""

from parlorbot import Handlers, Message, md
from parlorbot.kit import IgnoredWords, report_mistake
from parlorbot.kit.chains import TOO_LATE, Notices, next_letter, prior_position, quote
from parlorbot_lexicon import read_move, within_grace
from parlorbot_shiritori import matches, opponents
from parlorbot_shiritori.appeals import appeal_button
from parlorbot_shiritori.matches import Move
from parlorbot_shiritori.models import Match
from parlorbot_shiritori.rules import Verdict, judge_move, milestone
from parlorbot_shiritori.running import end_by_repeat
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.wording import reason, when_used

ACCEPTED, REFUSED = "✅", "❌"
REASONS_PER_MINUTE = 5
_MISLED = Verdict.WRONG_LETTER, Verdict.TWICE_IN_A_ROW

handlers = Handlers()

NOTICES = Notices(handlers, lambda ctx: matches.running(ctx.channel.id))
IGNORED = IgnoredWords(handlers, read_move)


@handlers.on_message(catch_up=True)
def play(ctx: ShiritoriContext, message: Message) -> None:
    word = read_move(message.text)
    match = matches.find(ctx.channel.id) if word else None
    if word is None or match is None:
        return
    player, grace = ctx.member.id, ctx.settings.grace_seconds
    standing, position = matches.standing(ctx.server.id, word), matches.position(match, word)
    verdict = judge_move(word, standing, player, position)

    if match.ended_at is not None:
        if verdict is Verdict.GOOD and within_grace(message.sent_at, match.ended_at, grace):
            ctx.react(message, TOO_LATE)
    elif verdict is Verdict.GOOD:
        _accept(ctx, match, word, message)
    elif within_grace(message.sent_at, match.changed_at, grace) and Verdict.GOOD is judge_move(
        word, standing, player, prior_position(match, word, position)
    ):
        ctx.react(message, TOO_LATE)
    elif message.late:
        NOTICES.forgive_late(ctx, message)
    elif verdict is Verdict.REPEAT:
        _end(ctx, match, word, message)
        report_mistake(ctx, broke_chain=True)
    elif verdict in _MISLED and IGNORED.lead_to(ctx, match, word):
        IGNORED.forgive(ctx, match, message)
    else:
        ctx.react(message, REFUSED)
        if _may_explain(ctx):
            why = reason(verdict, word, match.next_letter)
            ctx.reply(md("{} {}", why, next_letter(match)), *appeal_button(word, verdict))
        report_mistake(ctx)


def _accept(ctx: ShiritoriContext, match: Match, word: str, message: Message) -> None:
    matches.extend(ctx, match, Move(word, message.sent_at, ctx.member.id, message.id))
    ctx.react(message, ACCEPTED, routine=True)
    if remark := milestone(match.turns, word, ctx.settings.jokes):
        ctx.post(remark)
    opponents.human_moved(ctx, match)


def _end(ctx: ShiritoriContext, match: Match, word: str, message: Message) -> None:
    ctx.react(message, REFUSED)
    figures = matches.player(ctx.server.id, ctx.member.id)
    figures.repeats += 1
    figures.save()
    earlier = when_used(matches.turn_of(match, word) or 0)
    how = md("🔁 {} repeated {}, which {}.", ctx.member, quote(word), earlier)
    end_by_repeat(ctx, match, how, message.sent_at)


def _may_explain(ctx: ShiritoriContext) -> bool:
    """So that nobody can flood the channel through the bot."""
    player = matches.player(ctx.server.id, ctx.member.id)
    if not 0 <= ctx.now - player.told_since < 60:
        player.told, player.told_since = 0, ctx.now
    player.told += 1
    player.save()
    return player.told <= REASONS_PER_MINUTE
