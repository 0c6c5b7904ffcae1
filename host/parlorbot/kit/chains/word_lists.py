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
from parlorbot.kit.chains.entries import Entry, read_key
from parlorbot.kit.chains.positions import quote
from parlorbot.kit.chains.spellings import Spelling

MOST_WORDS = 1000
LONGEST_WORD = 45
_COMMAS = str.maketrans(",、，", "   ")


class WordLists:
    """Word lists give a game `words allow`, `deny`, `strike`, `remove` and `list`, and appeals.

    Args:
        title: the game's, for appeals.
        words: a table with `server`, `word` and `allowed`, whose key is the first two.
        appeals: a table with that key, and `member`, `at` and a `channel` that may be null.
        read: `read(text)` returns the word as it would be played, or None if it couldn't be.
        shape: a sentence that says what a word may be made of, or `shape(ctx)` to give one.
        is_word: `is_word(word)` is true if the dictionary has it.
        is_offensive: `is_offensive(word)` is true if the bot should never say it.
        erase: `erase(ctx, words)` takes words out of the server's records.
        spelling: `spelling(ctx)` gives the channel's language. Each language then has lists and
            appeals of its own, and `read`, `is_word` and `is_offensive` also get its code.
    """

    def __init__(
        self,
        handlers: Handlers,
        title: str,
        words: type[Model],
        appeals: type[Model],
        *,
        read: Callable[..., str | None],
        shape: str | Callable[[Any], str],
        is_word: Callable[..., bool],
        is_offensive: Callable[..., bool],
        erase: Callable[[Any, list[str]], None],
        spelling: Callable[[Any], Spelling] | None = None,
    ) -> None:
        self._table: Any = words
        self._read, self._shape, self._spelling = read, shape, spelling
        self._is_word, self._is_offensive = is_word, is_offensive
        own = Handlers()
        own.echo(self._masked)
        handlers.include(own)

        def manager_command(name: str) -> Callable[[Any], Any]:
            return handlers.command(name=name, managers=True, replies="quiet", bare="never")

        @manager_command("words allow")
        def allow(ctx: Context, words: Rest) -> None:
            """Accept words in this server that the dictionary lacks.

            Args:
                words: One word or several.
            """
            chosen = self._rule(ctx, self._read_all(ctx, words), allowed=True)
            ctx.reply(
                md(tr("Allowed here from now on: {words}"), words=_quoted(chosen)),
                *self._scope(ctx),
            )

        @manager_command("words deny")
        def deny(ctx: Context, words: Rest) -> None:
            """Refuse words in this server. Each form of a word is listed on its own.

            Args:
                words: One word or several.
            """
            chosen = self._rule(ctx, self._read_all(ctx, words), allowed=False)
            shown = _quoted(chosen, hidden=bool(ctx.message))
            ctx.reply(md(tr("Denied here from now on: {words}"), words=shown), *self._scope(ctx))

        @manager_command("words strike")
        def strike(ctx: Context, words: Rest) -> None:
            """Take words out of this server's records, and deny them. The chain stands.

            Args:
                words: One word or several.
            """
            erase(ctx, self._rule(ctx, self._read_all(ctx, words), allowed=False))
            ctx.reply(
                tr("That is out of the records now, and denied here. I won't repeat it."),
                *self._scope(ctx),
            )

        @manager_command("words remove")
        def remove(ctx: Context, words: Rest) -> None:
            """Take words off this server's lists, so that the dictionary decides again.

            Args:
                words: One word or several.
            """
            removed: list[str] = []
            for readings in self._read_each(ctx, words):
                table, server = self._table, ctx.server.id
                removed += [it.word for it in readings if table.delete_by_id((server, it.key))]
                if not any(each.word in removed for each in readings):
                    why = tr("{word} is on neither list. See {command}.")
                    lists = ctx.mention_command(list_words)
                    raise Refused(md(why, word=quote(readings[0].word), command=lists))
            shown = _quoted(removed)
            ctx.reply(md(tr("The dictionary decides again on: {words}"), words=shown))

        @manager_command("words list")
        def list_words(ctx: Context) -> None:
            """See this server's allowed and denied words."""
            rules = self._listed(ctx, self._language(ctx))
            allowed = ", ".join(word for word in rules if rules[word])
            denied = _quoted([word for word in rules if not rules[word]], bool(ctx.message))
            # Translators: this stands for an empty list of words.
            none = tr("None")
            # Translators: these are the headings of two lists of words.
            fields = [(tr("Allowed"), allowed or none), (tr("Denied"), denied or none)]
            ctx.reply(Embed(tr("This server's words"), fields=fields), *self._scope(ctx))

        self._remove = remove
        self._appeals = Appeals(handlers, title, appeals, self._standing, self._rule, spelling)

    def rule_for(self, ctx: Context[Any], word: str, language: str | None = None) -> bool | None:
        """Find whether the server allows a word, or None if it is on neither list.

        Here and in `may_say`, give a `language` for a word that isn't in the channel's.
        """
        key = Entry(word, language or self._language(ctx)).key
        row = self._table.get_or_none(server=ctx.server.id, word=key)
        return row.allowed if row else None

    def may_say(self, ctx: Context[Any], word: str, language: str | None = None) -> bool:
        """True if it is a harmless word of the dictionary or the server, and isn't denied."""
        entry = Entry(word, language or self._language(ctx))
        return self._standing(ctx, entry) is True and not self._is_offensive(*entry.arguments)

    def denied(self, server_id: int, words: Sequence[str], language: str | None = None) -> set[str]:
        """Find which of these words of a language a server denies, with one query."""
        table, by_key = self._table, {Entry(each, language).key: each for each in words}
        rows = table.filter(server=server_id, allowed=False).where(table.word.in_(list(by_key)))
        return {by_key[row.word] for row in rows}

    def name(self, ctx: Context[Any], word: str, otherwise: str) -> Markdown:
        """Quote a player's word for a public message, or say `otherwise` if the bot may not."""
        return quote(word) if self.may_say(ctx, word) else md("{}", otherwise)

    def appeal_button(self, word: str, language: str | None = None) -> list[Button]:
        """Make the button for a word that a language's dictionary lacks, unless it is too long."""
        key = Entry(word, language).key
        return [self._appeals.button(key)] if len(key) <= LONGEST_WORD else []

    def _masked(self, ctx: Context[Any], text: str) -> str:
        """Hide the words that the bot may not say, but for the ending that a chain goes on from."""
        language = self._language(ctx)

        def show(typed: str) -> str:
            given = Entry(typed, language).arguments
            if not (word := self._read(*given)):
                return "•••" if any(map(str.isalpha, typed)) else typed
            if self.may_say(ctx, word) and not self._is_offensive(*given):
                return typed
            if len(word) == 1:  # or it could be made to spell anything
                return "•••"
            return "•••" + word[-2 if len(word) > 3 else -1 :]

        return " ".join(map(show, text.split()))

    def _language(self, ctx: Context[Any]) -> str | None:
        return self._spelling(ctx).code if self._spelling else None

    def _scope(self, ctx: Context[Any]) -> list[Markdown]:
        """Name the lists' language, if the game is played in another somewhere."""
        if not self._spelling or {*map(self._language, ctx.matches)} <= {self._language(ctx)}:
            return []
        note = tr(
            "That is for **{language}**. "
            "For another language, use this command in a channel that plays it."
        )
        return [md("-# {}", md(note, language=self._spelling(ctx).name))]

    def _listed(self, ctx: Context[Any], language: str | None) -> dict[str, bool]:
        rows = self._table.filter(server=ctx.server.id).order_by(self._table.word)
        entries = ((read_key(row.word, bool(self._spelling)), row.allowed) for row in rows)
        return {entry.word: allowed for entry, allowed in entries if entry.language == language}

    def _standing(self, ctx: Context[Any], entry: Entry) -> bool | None:
        """True for a good word, False for a denied one, and None for an unknown one."""
        rule = self.rule_for(ctx, *entry)
        return (self._is_word(*entry.arguments) or None) if rule is None else rule

    def _rule(self, ctx: Context[Any], entries: list[Entry], allowed: bool) -> list[str]:
        table = self._table
        rows = [{"server": ctx.server.id, "word": it.key, "allowed": allowed} for it in entries]
        table.insert_many(rows).on_conflict(
            conflict_target=[table.server, table.word], preserve=[table.allowed]
        ).execute()
        if len(self._listed(ctx, entries[0].language)) > MOST_WORDS:
            full = tr("The two lists hold {most:,} words in all. Make room with {command}.")
            raise Refused(md(full, most=MOST_WORDS, command=ctx.mention_command(self._remove)))
        self._appeals.settle(ctx, [each.key for each in entries], allowed)
        return [each.word for each in entries]

    def _read_all(self, ctx: Context[Any], text: str) -> list[Entry]:
        return list(dict.fromkeys(it for readings in self._read_each(ctx, text) for it in readings))

    def _read_each(self, ctx: Context[Any], text: str) -> list[list[Entry]]:
        """Tidy words as moves are tidied, and list all that each could be played as."""
        entries, language = [], self._language(ctx)
        for typed in text.translate(_COMMAS).split() or [text]:
            word = self._read(*Entry(typed, language).arguments)
            if not word or len(word) > LONGEST_WORD:
                unfit = tr("{word} can't be played. A word has up to {most} letters.")
                why = md(unfit, word=quote(typed), most=LONGEST_WORD)
                shape = self._shape(ctx) if callable(self._shape) else self._shape
                raise Refused(md("{} {} {}", why, shape, tr("Nothing was changed.")))
            others = self._spelling(ctx).readings(typed) if self._spelling else ()
            entries.append([Entry(each, language) for each in dict.fromkeys([word, *others])])
        return entries


def _quoted(words: Sequence[str], hidden: bool = False) -> Markdown:
    """A typed command's answer is public, so denied words are `hidden` in it as spoilers."""
    return md(", ").join(md("||{}||", each) if hidden else quote(each) for each in words)
