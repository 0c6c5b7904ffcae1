"""This module answers what changes a chain's channel without being a move."""

from collections.abc import Callable, Sequence
from typing import Any

from parlorbot import Context, Failure, Handlers, Markdown, Message, md, tr
from parlorbot.kit.chains.positions import Chain, next_letter, quote
from parlorbot.kit.chains.spellings import linked, spelling_of
from parlorbot.kit.chains.trail import Trail

SETTLING_SECONDS = 2
"""A notice waits this long for the rest of the missed words, or for a proxy bot's repost."""

PROXY_SECONDS = 3
"""A word that is deleted sooner than this may have been taken by a proxy bot."""

_DELETED = md(tr("🗑️ The last word was deleted."))
_EDITED = md(tr("✏️ The last word was edited."))


class Notices:
    """Notices say where a chain stands after an edit, a deletion, or words that the bot missed."""

    def __init__(
        self,
        handlers: Handlers,
        find: Callable[[Any], Chain | None],
        read: Callable[..., Sequence[str]],
        may_say: Callable[[Any, str], bool],
        mark: Callable[[Any], str],
        overhear: Callable[[Any, Chain, Sequence[str]], None],
    ) -> None:
        self._may_say, own = may_say, Handlers()

        def words_in(chain: Chain, text: str) -> tuple[str, ...]:
            spelling = spelling_of(chain)
            return tuple(read(text, spelling.code) if spelling else read(text))

        @own.timer
        def say_where_we_are(ctx: Context) -> None:
            if chain := find(ctx):
                news = md(tr("I fell behind, and some words didn't count."))
                last = self._about_word(ctx, chain, tr("The last word is {word}."))
                ctx.post(md(" ").join(filter(None, [news, last, next_letter(chain)])))

        @own.on_failure
        def missed_some(ctx: Context, failure: Failure) -> None:
            if failure.action == "catch_up":
                self.say_where_we_are(ctx)

        @own.on_edit
        def edited(ctx: Context, message_id: int, text: str = "") -> None:
            chain = find(ctx)
            if not (chain and _is_newest(chain, message_id)):
                return
            if _is_last_word(chain, text, words := words_in(chain, text)):
                return
            overhear(ctx, chain, words)
            if chain.last_message == message_id:
                _lose_sight_of_last_word(ctx, chain)
                self._say_it_stands(ctx, chain, _EDITED)

        @own.on_delete
        def deleted(ctx: Context, message_id: int) -> None:
            if (chain := find(ctx)) and chain.last_message == message_id:
                _lose_sight_of_last_word(ctx, chain)
                if ctx.now - chain.changed_at < PROXY_SECONDS:
                    ctx.after(SETTLING_SECONDS, say_it_was_deleted, chain.changed_at)
                else:
                    self._say_it_stands(ctx, chain, _DELETED)

        @own.timer
        def say_it_was_deleted(ctx: Context, changed_at: float) -> None:
            if (chain := find(ctx)) and chain.changed_at == changed_at and not chain.last_message:
                self._say_it_stands(ctx, chain, _DELETED)

        @own.on_webhook
        def reposted(ctx: Context, message: Message) -> None:
            chain = find(ctx)
            if not (chain and _is_newest(chain, message.id)) or chain.last_message == message.id:
                return
            if not (words := words_in(chain, message.text)):
                return
            if _is_last_word(chain, message.text, words) and not _has_twin(ctx, chain, message):
                _follow_repost(ctx, chain, message)
                ctx.react(message, mark(ctx), routine=True)
            else:
                overhear(ctx, chain, words)

        self._timer = say_where_we_are
        handlers.include(own)

    def say_where_we_are(self, ctx: Context) -> None:
        if ctx.time_left(self._timer) is None:
            ctx.after(SETTLING_SECONDS, self._timer)

    def _say_it_stands(self, ctx: Context, chain: Chain, what_happened: Markdown) -> None:
        stands = self._about_word(ctx, chain, tr("It was {word}, and it stands."))
        # Translators: "it" is the last word, which was edited or deleted.
        stands = stands or md(tr("It still counts."))
        ctx.post(md("{} {} {}", what_happened, stands, next_letter(chain)))

    def _about_word(self, ctx: Context, chain: Chain, sentence: str) -> Markdown | None:
        word = chain.last_word
        return md(sentence, word=quote(word)) if word and self._may_say(ctx, word) else None


def _is_newest(chain: Chain, message_id: int) -> bool:
    """True for the last word's message, or one after it."""
    sent_at = Message(message_id, "").sent_at
    return bool(message_id == chain.last_message or sent_at >= (chain.changed_at or 0))


def _is_last_word(chain: Chain, text: str, words: tuple[str, ...]) -> bool:
    """True if a message shows just the last word, be it in kanji or without its accents."""
    spelling, typed = spelling_of(chain), words[0] if len(words) == 1 else text
    is_reading = spelling and words and chain.last_word in spelling.readings(typed)
    # Without spaces, a word that the dictionary lacks also shows the noun that starts it.
    is_whole = spelling and words and linked(chain, text.strip()) == linked(chain, words[0])
    return (words[:1] if is_whole else words) == (chain.last_word,) or bool(is_reading)


def _has_twin(ctx: Context, chain: Chain, repost: Message) -> bool:
    """True if the last word may have been sent again in a race, so that this may be the loser's."""
    views = Trail(ctx, chain).in_sight(repost.sent_at)
    since = (it for it in views if it.until is None or it.until > chain.changed_at)
    ending = linked(chain, chain.last_word)[-1:]
    starts = (ending, chain.next_letter) if spelling_of(chain) else (ending,)
    return any(it.kind == "decoy" and it.start in starts for it in since)


def _lose_sight_of_last_word(ctx: Context, chain: Chain) -> None:
    """The channel now ends in what it showed before, so forgive whoever follows that."""
    trail = Trail(ctx, chain)
    trail.uncover(chain.changed_at)
    trail.add("earlier", [chain.prior_letter], chain.prior_player, None, chain.last_word)
    trail.store()
    chain.last_message = None  # so that it is said once
    chain.save()


def _follow_repost(ctx: Context, chain: Chain, message: Message) -> None:
    trail = Trail(ctx, chain)
    trail.move_on(message.sent_at)
    trail.store()
    chain.last_message = message.id
    chain.save()
