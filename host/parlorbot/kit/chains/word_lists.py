"""These commands keep a server's own allowed and denied words."""

from collections.abc import Callable, Sequence
from typing import Any

from parlorbot import (
    Button,
    Context,
    Embed,
    Handlers,
    Markdown,
    Model,
    Refused,
    Rest,
    md,
    tr,
)
from parlorbot.kit.chains.appeals import Appeals
from parlorbot.kit.chains.positions import quote

MOST_WORDS = 1000
LONGEST_WORD = 45


class WordLists:
    """Word lists give a game `words allow`, `deny`, `strike`, `remove` and `list`, and appeals.

    Args:
        title: the game's, for appeals.
        words: a table with `server`, `word` and `allowed`, whose key is the first two.
        appeals: a table with that key, and `member`, `at` and a `channel` that may be null.
        read: `read(text)` returns the word as it would be played, or None if it couldn't be.
        shape: a sentence that says what a word may be made of.
        is_word: `is_word(word)` is true if the dictionary has it.
        is_offensive: `is_offensive(word)` is true if the bot should never say it.
        erase: `erase(ctx, words)` takes words out of the server's records.
    """

    def __init__(
        self,
        handlers: Handlers,
        title: str,
        words: type[Model],
        appeals: type[Model],
        *,
        read: Callable[[str], str | None],
        shape: str,
        is_word: Callable[[str], bool],
        is_offensive: Callable[[str], bool],
        erase: Callable[[Any, list[str]], None],
    ) -> None:
        self._table: Any = words
        self._read, self._shape = read, shape
        self._is_word, self._is_offensive = is_word, is_offensive

        def manager_command(name: str) -> Callable[[Any], Any]:
            return handlers.command(name=name, managers=True, replies="quiet", bare="never")

        @manager_command("words allow")
        def allow(ctx: Context, words: Rest) -> None:
            """Accept words in this server that the dictionary lacks.

            Args:
                words: One word or several.
            """
            chosen = self._rule(ctx, self._read_all(words), allowed=True)
            ctx.reply(md(tr("Allowed here from now on: {words}"), words=_quoted(chosen)))

        @manager_command("words deny")
        def deny(ctx: Context, words: Rest) -> None:
            """Refuse words in this server. Each form of a word is listed on its own.

            Args:
                words: One word or several.
            """
            chosen = self._rule(ctx, self._read_all(words), allowed=False)
            shown = _quoted(chosen, hidden=bool(ctx.message))
            ctx.reply(md(tr("Denied here from now on: {words}"), words=shown))

        @manager_command("words strike")
        def strike(ctx: Context, words: Rest) -> None:
            """Take words out of this server's records, and deny them. The chain stands.

            Args:
                words: One word or several.
            """
            erase(ctx, self._rule(ctx, self._read_all(words), allowed=False))
            ctx.reply(tr("That is out of the records now, and denied here. I won't repeat it."))

        @manager_command("words remove")
        def remove(ctx: Context, words: Rest) -> None:
            """Take words off this server's lists, so that the dictionary decides again.

            Args:
                words: One word or several.
            """
            chosen = self._read_all(words)
            for word in chosen:
                if not self._table.delete_by_id((ctx.server.id, word)):
                    why = tr("{word} is on neither list. See {command}.")
                    raise Refused(
                        md(why, word=quote(word), command=ctx.mention_command(list_words))
                    )
            ctx.reply(md(tr("The dictionary decides again on: {words}"), words=_quoted(chosen)))

        @manager_command("words list")
        def list_words(ctx: Context) -> None:
            """See this server's allowed and denied words."""
            rows = list(self._table.filter(server=ctx.server.id).order_by(self._table.word))
            allowed = ", ".join(each.word for each in rows if each.allowed)
            denied = _quoted([each.word for each in rows if not each.allowed], bool(ctx.message))
            # Translators: this stands for an empty list of words.
            none = tr("None")
            # Translators: these are the headings of two lists of words.
            fields = [(tr("Allowed"), allowed or none), (tr("Denied"), denied or none)]
            ctx.reply(Embed(tr("This server's words"), fields=fields))

        self._remove = remove
        self._appeals = Appeals(handlers, title, appeals, self._standing, self._rule)

    def rule_for(self, ctx: Context[Any], word: str) -> bool | None:
        """Find whether the server allows a word, or None if it is on neither list."""
        row = self._table.get_or_none(server=ctx.server.id, word=word)
        return row.allowed if row else None

    def may_say(self, ctx: Context[Any], word: str) -> bool:
        """True if it is a harmless word of the dictionary or the server, and isn't denied."""
        return self._standing(ctx, word) is True and not self._is_offensive(word)

    def name(self, ctx: Context[Any], word: str, otherwise: str) -> Markdown:
        """Quote a player's word for a public message, or say `otherwise` if the bot may not."""
        return quote(word) if self.may_say(ctx, word) else md("{}", otherwise)

    def appeal_button(self, word: str) -> list[Button]:
        """Make the button for a word that the dictionary lacks, or none if it is too long."""
        return [self._appeals.button(word)] if len(word) <= LONGEST_WORD else []

    def _standing(self, ctx: Context[Any], word: str) -> bool | None:
        """True for a good word, False for a denied one, and None for an unknown one."""
        rule = self.rule_for(ctx, word)
        return (self._is_word(word) or None) if rule is None else rule

    def _rule(self, ctx: Context[Any], words: list[str], allowed: bool) -> list[str]:
        table = self._table
        rows = [{"server": ctx.server.id, "word": word, "allowed": allowed} for word in words]
        table.insert_many(rows).on_conflict(
            conflict_target=[table.server, table.word], preserve=[table.allowed]
        ).execute()
        if table.filter(server=ctx.server.id).count() > MOST_WORDS:
            full = tr("The two lists hold {most:,} words in all. Make room with {command}.")
            raise Refused(md(full, most=MOST_WORDS, command=ctx.mention_command(self._remove)))
        self._appeals.settle(ctx, words, allowed)
        return words

    def _read_all(self, text: str) -> list[str]:
        """Tidy words as moves are tidied, so that a listed word is one that can be played."""
        words = []
        for typed in text.replace(",", " ").split() or [text]:
            word = self._read(typed)
            if not word or len(word) > LONGEST_WORD:
                unfit = tr("{word} can't be played. A word has up to {most} letters.")
                why = md(unfit, word=quote(typed), most=LONGEST_WORD)
                raise Refused(md("{} {} {}", why, self._shape, tr("Nothing was changed.")))
            words.append(word)
        return list(dict.fromkeys(words))


def _quoted(words: Sequence[str], hidden: bool = False) -> Markdown:
    """A typed command's answer is public, so denied words are `hidden` in it as spoilers."""
    return md(", ").join(md("||{}||", each) if hidden else quote(each) for each in words)
