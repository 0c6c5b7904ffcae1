"""These commands are for everyone."""

from parlorbot import Embed, Handlers, Markdown, Member, Refused, Rest, md, plural, tr
from parlorbot.kit import Leaderboard, Page, Period, Standing, dotted, mention
from parlorbot.kit.chains import Position, next_letter, quote
from parlorbot_lexicon import read_message
from parlorbot_lexicon.spellings import ENGLISH
from parlorbot_snake import chains
from parlorbot_snake.models import Chain, Player
from parlorbot_snake.play import appeal_button, judge, moves_for
from parlorbot_snake.rules import Mistake, find_mistake
from parlorbot_snake.scores import WORDS
from parlorbot_snake.settings import MOST_SAVES, WORDS_FOR_A_SAVE, SnakeContext
from parlorbot_snake.word_lists import LISTS
from parlorbot_snake.wording import reason

GREEN = 0x57A64A

handlers = Handlers()


@handlers.command(default=True)
def current(ctx: SnakeContext) -> None:
    """See the last word, the next letter, the chain's length and the record."""
    if not ctx.holds_channel:
        raise Refused(_where_to_play(ctx))
    chain = chains.current(ctx.channel.id)
    ctx.reply(
        _last_word(ctx, chain),
        next_letter(chain),
        md(
            tr("Length: **{length:,}** · Record: **{record:,}**"),
            length=chain.length,
            record=chain.record,
        ),
        md("-# {}", ctx.settings.house_rules),
    )


# An alias of `current` would work in every channel, and clash with other games' `!status`.
@handlers.command(bare="held")
def status(ctx: SnakeContext) -> None:
    """See how the chain stands, as with current."""
    current(ctx)


@handlers.command(replies="private", bare="held")
def check(ctx: SnakeContext, word: Rest) -> None:
    """Find out, privately, whether a word would count in this channel.

    Args:
        word: The word, as you would type it.
    """
    if not ctx.holds_channel:
        why = tr("Ask in the channel where you want to play it.")
        raise Refused(md("{} {}", why, _where_to_play(ctx)))
    typed = read_message(word, ctx.settings.language).word
    if typed is None:
        if ctx.settings.language != ENGLISH and word.isalpha():  # such as kanji that I can't read
            raise Refused(md("❌ {}", reason(ctx, Mistake.NOT_A_WORD, quote(word), None)))
        raise Refused(tr("That would be taken as chat, not as a move. Give me one word."))
    chain = chains.current(ctx.channel.id)
    move, position, mistake = judge(ctx, chain, moves_for(ctx, typed))
    played = move.word
    # What is wrong with the word itself matters more than whose turn it is.
    lasting = find_mistake(move, Position(has_word=position.has_word), ctx.settings)
    if lasting:
        appeal = appeal_button(ctx, move, lasting)
        ctx.reply(md("❌ {}", reason(ctx, lasting, quote(played), None)), *appeal)
    elif mistake:
        because = reason(ctx, mistake, quote(played), chain.next_letter)
        ctx.reply(md("{} {}", tr("⏳ It wouldn't count now, but it may later."), because))
    else:
        ctx.reply(md(tr("✅ {word} would count. Go ahead!"), word=quote(played)))


def _draw_leaders(ctx: SnakeContext, page: Page) -> Embed | None:
    def describe(standing: Standing) -> str:
        return _score(Player.get(server=ctx.server.id, member=standing.member_id))

    table = WORDS.lines(ctx, page, describe=describe)
    return Embed(tr("Snake leaderboard"), table, colour=GREEN) if table else None


LEADERS = Leaderboard(handlers, "top_page", _draw_leaders)


@handlers.command
def top(ctx: SnakeContext, period: Period = "all") -> None:
    """See who has played the most words in this server.

    Args:
        period: All time, or this season, month or week.
    """
    if period == "all":
        nobody = md("{} {}", tr("Nobody has played a word yet."), _where_to_play(ctx))
        LEADERS.show(ctx, if_empty=nobody)
    else:
        WORDS.show(ctx, period)


@handlers.command
def stats(ctx: SnakeContext, member: Member | None = None) -> None:
    """See someone's words, mistakes and longest word.

    Args:
        member: Whose figures to show. Yours, if left out.
    """
    member = member or ctx.member
    player = Player.get_or_none(server=ctx.server.id, member=member.id)
    if player is None:
        ctx.reply(md(tr("{member} hasn't played Snake here yet."), member=member))
        return
    word, longest = player.longest_word, md("")
    if word and LISTS.may_say(ctx, word, player.longest_language):
        longest = md(tr("longest word: {word}"), word=quote(word))
    saves = tr("Saves: {saves}. Good words in a row until the next: {words}.")
    if player.saves >= MOST_SAVES:
        saves = tr("Saves: {saves}, which is the most that a player can hold.")
    to_go = WORDS_FOR_A_SAVE - player.streak
    ctx.reply(
        md("{}: {}", member, dotted(_score(player), longest)),
        md(saves, saves=player.saves, words=to_go) if ctx.settings.has_saves else "",
    )


def _last_word(ctx: SnakeContext, chain: Chain) -> Markdown:
    word, player = chain.last_word, chain.last_player
    if not (word and LISTS.may_say(ctx, word)):
        return md(tr("{player} played last."), player=mention(player)) if player else md("")
    text = tr("Last word: {word}, by {player}") if player else tr("Last word: {word}")
    return md(text, word=quote(word), player=mention(player))


def _score(player: Player) -> str:
    words = plural("{n} word", "{n} words", player.words)
    return dotted(words, plural("{n} mistake", "{n} mistakes", player.mistakes))


def _where_to_play(ctx: SnakeContext) -> Markdown:
    if ctx.holds_channel:
        # Translators: "one" is a word.
        return md(tr("Type one to start!"))
    if channels := ctx.held_channels:
        return md(tr("Snake is played in {channels}."), channels=md(", ").join(channels))
    return md(tr("Snake has no channel yet. A manager can add one with `/snake add`."))
