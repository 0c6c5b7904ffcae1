"""The umpire sees that nobody in a word chain pays for acting on what the channel showed."""

import re
from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import Any
from unicodedata import combining, normalize

from parlorbot import Context, Handlers, Markdown, Message, Part, md, tr
from parlorbot.kit.chains.notices import Notices
from parlorbot.kit.chains.positions import TOO_LATE, Chain, Position, next_letter, quote
from parlorbot.kit.chains.spellings import Spelling, linked, spelling_of
from parlorbot.kit.chains.trail import Trail
from parlorbot.kit.cooldowns import Cooldown

HINT_SECONDS = 10


class Umpire:
    """An umpire forgives a word that was right for what its player could see.

    That covers lost races, and following on from a word that didn't count, was edited or was
    deleted. It also says where the chain stands after such a change, and follows a proxy bot's
    reposts. The game needs a setting called `grace_seconds`.

    Args:
        find: `find(ctx)` loads the channel's chain, or returns None if none is being played.
        read: `read(text)` lists the words in a message that a player might take for a move.
            For a chain with a `spelling`, it also gets that language's code.
        may_say: `may_say(ctx, word)` is true if the bot may repeat a player's word in public.
        mark: `mark(ctx)` gives the reaction to a good word.
        endings: `endings(ctx, word)` lists what a word after that one may have to start with,
            the strictest first. It is the last letter unless given.
    """

    def __init__(
        self,
        handlers: Handlers,
        find: Callable[[Any], Chain | None],
        *,
        read: Callable[..., Sequence[str]],
        may_say: Callable[[Any, str], bool],
        mark: Callable[[Any], str],
        endings: Callable[[Any, str], Sequence[str]] = lambda ctx, word: [word[-1]],
    ) -> None:
        self._endings, self._hints = endings, Cooldown(handlers, "hinted")
        self._may_say = may_say
        self._notices = Notices(handlers, find, read, may_say, mark, self.overhear)

    def extend(
        self,
        ctx: Context[Any],
        chain: Chain,
        word: str,
        message: Message | None,
        *,
        is_sure: bool = True,
    ) -> None:
        """Make a word the chain's last: the member's, or with no message the bot's own.

        One that is not `is_sure` may be taken for chat, so the position before it stays in sight.
        The caller saves the chain.
        """
        moment, trail = message.sent_at if message else ctx.now, Trail(ctx, chain)
        trail.move_on(moment)
        until = moment if is_sure else None
        trail.add("earlier", self._starts(ctx, chain), chain.last_player, until, word)
        trail.store()
        chain.prior_letter, chain.prior_player = chain.next_letter or "", chain.last_player
        chain.last_word, chain.changed_at = word, moment
        chain.last_player = ctx.member.id if message else None
        chain.last_message = message.id if message else None

    def replace(self, ctx: Context[Any], old: Chain, new: Chain, moment: float) -> None:
        """Note that a chain takes another's place, and forgive words meant for the old one.

        Before changing a chain by command, give it as both. The caller saves them.
        """
        trail = Trail(ctx, old)
        trail.move_on(moment)
        trail.add("earlier", self._starts(ctx, old), old.last_player, moment)
        trail.hand_to(new)
        trail.store()
        new.changed_at = moment

    def excuse(
        self,
        ctx: Context[Any],
        chain: Chain,
        message: Message,
        word: str,
        now: Position,
        is_good: Callable[[Position], bool],
    ) -> bool:
        """Pass over a word if `is_good` in any position that its player could see. True if so."""
        seen = Trail(ctx, chain).positions(word, now, message.sent_at)
        kinds = {kind for kind, position in seen if is_good(position)}
        if not kinds:
            return False
        ctx.react(message, TOO_LATE)
        self.note_marked(ctx, chain, message, word)
        has_lost_race = message.sent_at - (chain.changed_at or 0) <= ctx.settings.grace_seconds
        if kinds == {"decoy"} or not has_lost_race:
            why = tr("That doesn't follow the last word that counted.")
            # The cause is named, or its player would try the same letter again.
            if linked(chain, word).startswith(now.letter or ""):
                if not is_good(Position(has_word=now.has_word)):
                    why = tr("That word was already used.")
                elif now.last_player == ctx.member.id:
                    why = tr("You played the last word that counted, so it's someone else's turn.")
            self.hint(ctx, chain, md("{} {}", why, tr("No harm done!")))
        return True

    def excuse_late(self, ctx: Context[Any], chain: Chain, message: Message, word: str) -> None:
        """Pass over a `late` mistake, made when nobody could see which words had counted."""
        ctx.react(message, TOO_LATE)
        self.note_marked(ctx, chain, message, word)
        self._notices.say_where_we_are(ctx)

    def note_marked(self, ctx: Context[Any], chain: Chain, message: Message, word: str) -> None:
        """Note a word that is marked as not counting, since a quick player may follow it."""
        trail = Trail(ctx, chain)
        trail.add("decoy", self._endings(ctx, word), ctx.member.id, message.sent_at)
        trail.store()
        chain.save()

    def overhear(self, ctx: Context[Any], chain: Chain, words: Sequence[str]) -> None:
        """Note words that get no mark, so that until the next move a player may follow them."""
        trail, author = Trail(ctx, chain), ctx.member.id if ctx.message else None
        starts = (chain.next_letter or "", *(each.start for each in trail.in_sight(ctx.now)))
        fitting = [each for each in words if linked(chain, each).startswith(starts)]
        # "eagle lol" reads as a move whatever its letter, as does a phrase without spaces.
        is_phrase = spelling_of(chain) and ctx.message and len(ctx.message.text.split()) == 1
        if len(words) <= 2 or is_phrase:
            fitting += words[:1]
        if fitting and chain.next_letter:
            for word in fitting:
                trail.add("decoy", self._endings(ctx, word), author, until=None)
            trail.store()
            chain.save()

    def clarify(self, ctx: Context[Any], chain: Chain, typed: str) -> None:
        """Say what comes next, if the word that was just accepted doesn't show it.

        That is one in kanji, whose other readings are forgiven too, or one like `лошадь`.
        """
        spelling, word = spelling_of(chain), chain.last_word
        if not spelling:
            return
        if _bare(typed) == _bare(word):
            if chain.next_letter and _bare(word[-1]) != _bare(chain.next_letter[-1]):
                ctx.reply(next_letter(chain))
            return
        for other in (each for each in spelling.readings(typed) if each != word):
            self.overhear(ctx, chain, [other])
        shown = _as_written(ctx.message.text if ctx.message else "", typed, spelling)
        # Translators: a word in kanji, and the same in kana.
        read_as = md(tr("{word} is read {reading}."), word=quote(shown), reading=quote(word))
        # A rude spelling may sound like a harmless word.
        parts = [read_as] if self._may_say(ctx, word) and self._may_say(ctx, typed) else []
        ctx.reply(md(" ").join([*parts, next_letter(chain)]))

    def hint(self, ctx: Context[Any], chain: Chain, why: Markdown, *more: Part) -> None:
        """Say why a word that cost nothing didn't count, to each player once in ten seconds."""
        if not self._hints.left(ctx, ctx.member.id):
            self._hints.start(ctx, HINT_SECONDS, ctx.member.id)
            ctx.reply(md("{} {}", why, next_letter(chain)), *more)

    def _starts(self, ctx: Context[Any], chain: Chain) -> list[str | None]:
        strictest = self._endings(ctx, chain.last_word)[:1] if chain.last_word else ()
        return [chain.next_letter, *strictest]


def _as_written(text: str, typed: str, spelling: Spelling) -> str:
    """Find a folded word in its message, where `消しごむ` is `消しゴム`."""
    found = re.search(r"[^\W\d_]+", normalize("NFKC", text))
    written = found[0][: len(typed)] if found else typed
    return written if spelling.link(written) == spelling.link(typed) else typed


def _bare(text: str) -> str:
    """Take the accents off."""
    return "".join(filterfalse(combining, normalize("NFD", text)))
