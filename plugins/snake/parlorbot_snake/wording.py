"""Several of Snake's messages share these phrases."""

from parlorbot import Markdown, md, plural, tr
from parlorbot.kit import mention
from parlorbot.kit.chains import next_letter, quote
from parlorbot_lexicon.spellings import (
    ENGLISH,
    losing_letters,
)
from parlorbot_snake.models import Chain
from parlorbot_snake.rules import Mistake
from parlorbot_snake.settings import SnakeContext
from parlorbot_snake.word_lists import LISTS

ANY_WORD = tr("Any word starts a new chain.")

# Each reason names the word, or does without for one that the bot may not repeat.
_REASONS = {
    Mistake.SYMBOLS: (
        tr("{word} has something other than the letters A to Z."),
        tr("That word has something other than the letters A to Z."),
    ),
    Mistake.WRONG_LETTER: (
        tr("{word} doesn't start with **{letter}**."),
        tr("That word doesn't start with **{letter}**."),
    ),
    Mistake.REPEAT: (
        tr("{word} was already used in this chain."),
        tr("That word was already used in this chain."),
    ),
    Mistake.LOSING_ENDING: (
        tr("{word} ends in **{losing}**, and no word can follow that."),
        tr("That word ends in **{losing}**, and no word can follow that."),
    ),
    Mistake.TWICE_IN_A_ROW: (tr("Nobody may play twice in a row."),) * 2,
    Mistake.DENIED: (
        tr("{word} is not allowed in this server."),
        tr("That word is not allowed in this server."),
    ),
    Mistake.NOT_A_WORD: (
        tr("{word} is not in my dictionary."),
        tr("That word is not in my dictionary."),
    ),
}

_FOREIGN_SYMBOLS = (
    tr("{word} has something other than the letters of this channel's language, {language}."),
    tr("That word has something other than the letters of this channel's language, {language}."),
)


def reason(
    ctx: SnakeContext, mistake: Mistake, word: Markdown | None, letter: str | None
) -> Markdown:
    """Say why a word doesn't count. Give no `word` if it may not be repeated."""
    named, unnamed = _REASONS.get(mistake) or _too_short(ctx.settings.shortest)
    spelling = ctx.settings.spelling
    if mistake is Mistake.SYMBOLS and spelling.code != ENGLISH:
        named, unnamed = _FOREIGN_SYMBOLS
    return md(
        named if word else unnamed,
        word=word,
        letter=spelling.upper(letter or ""),
        language=spelling.name,
        losing=", ".join(losing_letters(spelling)),
    )


def standing(ctx: SnakeContext, chain: Chain) -> Markdown:
    if not chain.last_word:
        return next_letter(chain)
    stands = plural("It stands at **{n} word**.", "It stands at **{n} words**.", chain.length)
    if LISTS.may_say(ctx, chain.last_word):
        stands = plural(
            "It stands at **{n} word**, ending in {word}.",
            "It stands at **{n} words**, ending in {word}.",
            chain.length,
        )
    text = md("{} {}", md(stands, word=quote(chain.last_word)), next_letter(chain))
    # The last word may be days up the channel, and its player would break the chain by going on.
    if chain.last_player and not ctx.settings.allow_consecutive:
        turn = tr("{player} played last, so it's someone else's turn.")
        text += md("\n{}", md(turn, player=mention(chain.last_player)))
    return text


def ran_out(ending: str, chain: Chain) -> Markdown:
    news = md(
        tr("Hardly any words are left for **{letters}**."), letters=chain.spelling.upper(ending)
    )
    return md("{} {}", news, next_letter(chain))


def ended_as_record(chain: Chain) -> str:
    is_record = chain.length > chain.earlier_record
    return tr("🏆 That chain is the channel's new record!") if is_record else ""


def length_and_record(chain: Chain) -> str:
    text = plural("{n} word · record {record:,}", "{n} words · record {record:,}", chain.length)
    return text.format(record=chain.record)


def _too_short(least: int) -> tuple[str, str]:
    return (
        plural(
            "{word} is too short (words need {n} letter).",
            "{word} is too short (words need {n} letters).",
            least,
        ),
        plural(
            "That word is too short (words need {n} letter).",
            "That word is too short (words need {n} letters).",
            least,
        ),
    )
