"""With these commands, managers add their server's own words, each with its clue."""

import re
from typing import Annotated

from parlorbot import File, Handlers, Range, Refused, Rest, md
from parlorbot.kit import count
from parlorbot_lexicon import fold, puzzle
from parlorbot_wordbattle.fairplay.sanctions import admin_command
from parlorbot_wordbattle.models import OwnWord, RetiredWord, SeenWord
from parlorbot_wordbattle.records.words import OWN_WORD_EVERY
from parlorbot_wordbattle.rules import puzzles
from parlorbot_wordbattle.rules.puzzles import LONGEST, SHORTEST
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import without_mentions

MOST_WORDS = 1000
LONGEST_CLUE = 150
WORDS_SHOWN = 10
_PART_OF_SPEECH = re.compile(r"\(?(noun|verb|adjective|adverb|name)[:)]+ *", re.IGNORECASE)

handlers = Handlers()


@admin_command(handlers, "add-word", quiet=True)
def add_word(ctx: WordContext, word: str, clue: Annotated[Rest, Range(3, LONGEST_CLUE)]) -> None:
    """Add one of this server's own words to its battles, or give a word a clue of your own.

    Args:
        word: One word of 4 to 15 letters.
        clue: What it means. Start with "verb:" or "adjective:" unless it is a noun.
    """
    word, (part, meaning) = _read_word(word), _read_clue(clue)
    _check(ctx, word, part, meaning)
    row = OwnWord.get_or_none(server=ctx.server.id, word=word)
    if row is None and OwnWord.filter(server=ctx.server.id).count() >= MOST_WORDS:
        advice = md("Make room with `/wordbattle admin remove-word`.")
        raise Refused(md("A server can have {:,} words of its own. {}", MOST_WORDS, advice))
    OwnWord.delete_by_id((ctx.server.id, word))
    OwnWord.create(server=ctx.server.id, word=word, part_of_speech=part, clue=meaning)
    RetiredWord.delete_by_id((ctx.server.id, word))
    ctx.log(md("📝 {} added a word to Wordbattle: ||{}||", ctx.member, word))
    ctx.reply(
        md("I added ||{}|| ({}), with the clue: {}", word, part, meaning),
        md("-# Your words come up about once in {} rounds of a battle.", OWN_WORD_EVERY),
    )


@admin_command(handlers, "remove-word", quiet=True)
def remove_word(ctx: WordContext, word: str) -> None:
    """Take one of this server's own words away again.

    Args:
        word: A word that a manager has added.
    """
    word = _read_word(word)
    if not OwnWord.delete_by_id((ctx.server.id, word)):
        advice = md("See `/wordbattle admin words`, or use `/wordbattle admin retire` for mine.")
        raise Refused(md("**{}** isn't one of this server's own words. {}", word, advice))
    if not puzzle(word):
        SeenWord.delete_by_id((ctx.server.id, word))
    ctx.log(md("📝 {} removed **{}** from Wordbattle's words.", ctx.member, word))
    ctx.reply(md("**{}** is no longer one of this server's own words.", word))


@admin_command(handlers, "words", quiet=True)
def list_words(ctx: WordContext) -> None:
    """See this server's own words and their clues, privately."""
    rows = OwnWord.filter(server=ctx.server.id).order_by(OwnWord.word)
    entries = [f"{each.word} ({each.part_of_speech}): {each.clue}" for each in rows]
    if not entries:
        raise Refused(md("This server has no words of its own. Try `/wordbattle admin add-word`."))
    heading = f"This server has {count(len(entries), 'word')} of its own."
    if len(entries) <= WORDS_SHOWN:
        ctx.reply_privately(heading, *(md("- {}", each) for each in entries))
    else:
        ctx.reply_privately(heading, File("words.txt", "\n".join(entries).encode()))


def _read_word(text: str) -> str:
    word = fold(text[:100]).strip("*_|`.,:!?'\" ")
    if not (word.isascii() and word.isalpha() and SHORTEST <= len(word) <= LONGEST):
        why = "{:code} won't do. A word has {} to {} letters from A to Z, with no spaces or digits."
        raise Refused(md(why, text[:40], SHORTEST, LONGEST))
    return word


def _read_clue(text: str) -> tuple[str, str]:
    """Get the part of speech, and the clue without it."""
    clue = without_mentions(text).lstrip(":=-–— ")
    if named := _PART_OF_SPEECH.match(clue):
        return named[1].lower(), clue[named.end() :]
    return "verb" if clue.casefold().startswith("to ") else "noun", clue


def _check(ctx: WordContext, word: str, part: str, clue: str) -> None:
    if not clue:
        raise Refused("Write what the word means, too. That is its last clue.")
    own = puzzles.own_puzzle(word, part, clue)
    if puzzles.clues_give_away(own):
        raise Refused(
            "A clue would give that word away. Word your clue without it, or add another."
        )
    if puzzles.scramble_puzzle(own, ctx.random) is None:
        raise Refused(
            "Those letters can't be scrambled, or spell something offensive. Try another."
        )
