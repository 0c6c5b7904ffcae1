"""These commands keep a server's own allowed and denied words."""

from parlorbot import Embed, Handlers, Refused, Rest, md
from parlorbot.kit.chains import quote
from parlorbot_lexicon import read_move
from parlorbot_shiritori.models import HouseWord
from parlorbot_shiritori.rules import LONGEST_WORD, is_well_formed
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.wording import COLOUR

MOST_WORDS = 1000

handlers = Handlers()


@handlers.command(name="words allow", managers=True, replies="quiet", bare="never")
def allow(ctx: ShiritoriContext, words: Rest) -> None:
    """Accept words in this server that the dictionary lacks.

    Args:
        words: One word or several.
    """
    chosen = _read(words)
    set_house_rule(ctx, chosen, allowed=True)
    ctx.reply(md("Allowed here from now on: {}", md(", ").join(map(quote, chosen))))


@handlers.command(name="words deny", managers=True, replies="quiet", bare="never")
def deny(ctx: ShiritoriContext, words: Rest) -> None:
    """Refuse words in this server. Each form of a word is listed on its own.

    Args:
        words: One word or several.
    """
    chosen = _read(words)
    set_house_rule(ctx, chosen, allowed=False)
    ctx.reply(md("Denied here from now on: {}", md(", ").join(map(quote, chosen))))


@handlers.command(name="words remove", managers=True, replies="quiet", bare="never")
def remove(ctx: ShiritoriContext, words: Rest) -> None:
    """Take words off this server's lists, so that the dictionary decides again.

    Args:
        words: One word or several.
    """
    chosen = _read(words)
    for word in chosen:
        if not HouseWord.delete_by_id((ctx.server.id, word)):
            raise Refused(md("{} is on neither list. See `/shiritori words list`.", quote(word)))
    ctx.reply(md("The dictionary decides again on: {}", md(", ").join(map(quote, chosen))))


@handlers.command(name="words list", managers=True, replies="quiet", bare="never")
def list_words(ctx: ShiritoriContext) -> None:
    """See this server's allowed and denied words."""
    rows = list(HouseWord.filter(server=ctx.server.id).order_by(HouseWord.word))
    fields = [
        (heading, ", ".join(row.word for row in rows if row.allowed == allowed) or "None")
        for heading, allowed in (("Allowed", True), ("Denied", False))
    ]
    ctx.reply(Embed("This server's words", fields=fields, colour=COLOUR))


def set_house_rule(ctx: ShiritoriContext, words: list[str], allowed: bool) -> None:
    rows = [{"server": ctx.server.id, "word": word, "allowed": allowed} for word in words]
    HouseWord.insert_many(rows).on_conflict(
        conflict_target=[HouseWord.server, HouseWord.word], preserve=[HouseWord.allowed]
    ).execute()
    if HouseWord.filter(server=ctx.server.id).count() > MOST_WORDS:
        advice = md("Make room with `/shiritori words remove`.")
        raise Refused(md("The two lists hold {:,} words in all. {}", MOST_WORDS, advice))


def _read(text: str) -> list[str]:
    """Tidied as moves are, so that a listed word is one that can be played."""
    words = []
    for typed in text.replace(",", " ").split() or [text]:
        word = read_move(typed)
        if not (word and is_well_formed(word) and len(word) <= LONGEST_WORD):
            raise Refused(
                md(
                    "{} can't be played. A word has up to {} letters, with hyphens or apostrophes "
                    "only inside. Nothing was changed.",
                    quote(typed),
                    LONGEST_WORD,
                )
            )
        words.append(word)
    return list(dict.fromkeys(words))
