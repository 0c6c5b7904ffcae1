"""With these commands, players report problem words and managers retire them."""

from parlorbot import Button, Handlers, Markdown, Refused, md
from parlorbot.kit import dotted, mention
from parlorbot_lexicon import fold, puzzle
from parlorbot_wordbattle.fairplay.sanctions import NO_REASON, Reason, admin_command
from parlorbot_wordbattle.models import OwnWord, RetiredWord, WordReport
from parlorbot_wordbattle.records import bans, words
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import without_mentions

MOST_OPEN_REPORTS = 20
"""For each member."""
REPORTS_SHOWN = 20

handlers = Handlers()


@handlers.command(name="report-word", aliases=["wordreport"], bare="aliases", replies="quiet")
def report_word(ctx: WordContext, word: str, problem: Reason = NO_REASON) -> None:
    """Tell the managers of a word that is unfair, offensive or wrongly clued.

    Args:
        word: The word, unscrambled.
        problem: What is wrong with it.
    """
    bans.refuse_banned(ctx)
    word = _read_word(ctx, word)
    if words.is_retired(ctx.server.id, word):
        raise Refused(md("**{}** has been retired already.", word))
    mine = WordReport.filter(server=ctx.server.id, member=ctx.member.id)
    if mine.filter(word=word).exists():
        raise Refused(md("You have reported **{}** already. It is with the managers.", word))
    if mine.count() >= MOST_OPEN_REPORTS:
        raise Refused(f"{MOST_OPEN_REPORTS} of your reports are waiting. Ask a manager to look.")
    report = WordReport.create(
        server=ctx.server.id,
        word=word,
        member=ctx.member.id,
        at=ctx.now,
        problem=without_mentions(problem),
    )
    ctx.log(
        md("📮 Word report: {}", _describe(report)),
        Button("Retire it", decide, word, True, style="danger"),
        Button("Keep it", decide, word, False),
    )
    ctx.reply(md("Thanks! The managers have your report of **{}**.", word))


@admin_command(handlers, "reports", quiet=True)
def reports(ctx: WordContext) -> None:
    """See the words that players have reported."""
    waiting = WordReport.filter(server=ctx.server.id).order_by(WordReport.at, WordReport.word)
    if not (total := waiting.count()):
        ctx.reply("No reports are waiting.")
        return
    more = f"And {total - REPORTS_SHOWN} more. " if total > REPORTS_SHOWN else ""
    ctx.reply(
        *(md("- {}", _describe(each)) for each in waiting.limit(REPORTS_SHOWN)),
        md("-# {}Settle each with `/wordbattle admin retire` or `/wordbattle admin keep`.", more),
    )


@admin_command(handlers, "retire", quiet=True)
def retire(ctx: WordContext, word: str) -> None:
    """Never set a word in this server again.

    Args:
        word: The word to retire.
    """
    ctx.reply(_rule_on(ctx, _read_word(ctx, word), retired=True))


@admin_command(handlers, "keep", quiet=True)
def keep(ctx: WordContext, word: str) -> None:
    """Dismiss the reports of a word, or bring back a retired one.

    Args:
        word: The word to keep.
    """
    ctx.reply(_rule_on(ctx, _read_word(ctx, word), retired=False))


@handlers.button(managers=True, replies="quiet")
def decide(ctx: WordContext, word: str, retired: bool) -> None:
    ctx.update(_rule_on(ctx, word, retired=retired, log=False))


def _rule_on(ctx: WordContext, word: str, *, retired: bool, log: bool = True) -> Markdown:
    about = (WordReport.server == ctx.server.id) & (WordReport.word == word)
    WordReport.delete().where(about).execute()
    if retired:
        RetiredWord.insert(server=ctx.server.id, word=word).on_conflict_ignore().execute()
        news = md("🗄️ {} retired **{}**. `/wordbattle admin keep` undoes that.", ctx.member, word)
    else:
        RetiredWord.delete_by_id((ctx.server.id, word))
        news = md("👍 {} kept **{}** in play.", ctx.member, word)
    if log:
        ctx.log(news)
    return news


def _read_word(ctx: WordContext, text: str) -> str:
    word = fold(text).strip("*_|`.,:!?'\" ")
    is_plain = word.isascii() and word.isalpha()
    if not (is_plain and (puzzle(word) or OwnWord.get_or_none(server=ctx.server.id, word=word))):
        raise Refused(md("{:code} is not a word that I set. Give it unscrambled.", text[:40]))
    return word


def _describe(report: WordReport) -> Markdown:
    return dotted(md("**{}**, from {}", report.word, mention(report.member)), report.problem)
