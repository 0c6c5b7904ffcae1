"""Several of Snake's messages share these phrases."""

from parlorbot import Markdown, md
from parlorbot.kit import count, mention
from parlorbot.kit.chains import next_letter, quote
from parlorbot_snake.models import Chain
from parlorbot_snake.rules import Mistake
from parlorbot_snake.settings import SnakeContext
from parlorbot_snake.word_lists import LISTS

_REASONS = {
    Mistake.SYMBOLS: "{word} has something other than the letters A to Z.",
    Mistake.WRONG_LETTER: "{word} doesn't start with **{letter}**.",
    Mistake.TOO_SHORT: "{word} is too short (words need {letters}).",
    Mistake.REPEAT: "{word} was already used in this chain.",
    Mistake.TWICE_IN_A_ROW: "Nobody may play twice in a row.",
    Mistake.DENIED: "{word} is not allowed in this server.",
    Mistake.NOT_A_WORD: "{word} is not in my dictionary.",
}


def reason(ctx: SnakeContext, mistake: Mistake, word: Markdown, letter: str | None) -> Markdown:
    letters = count(ctx.settings.min_length, "letter")
    return md(_REASONS[mistake], word=word, letter=(letter or "").upper(), letters=letters)


def standing(ctx: SnakeContext, chain: Chain) -> Markdown:
    if not chain.last_word:
        return next_letter(chain)
    length, word = count(chain.length, "word"), chain.last_word
    ending = md(", ending in {}", quote(word)) if LISTS.may_say(ctx, word) else ""
    text = md("It stands at **{}**{}. {}", length, ending, next_letter(chain))
    # The last word may be days up the channel, and its player would break the chain by going on.
    if chain.last_player and not ctx.settings.allow_consecutive:
        text += md("\n{} played last, so it's someone else's turn.", mention(chain.last_player))
    return text


def ran_out(ending: str, chain: Chain) -> Markdown:
    return md("Hardly any words are left for **{}**. {}", ending.upper(), next_letter(chain))
