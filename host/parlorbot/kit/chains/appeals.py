"""A player asks for a word that the dictionary lacks, and one click by a manager allows it."""

from collections.abc import Callable
from typing import Any

from parlorbot import (
    Button,
    Context,
    Handlers,
    Markdown,
    Model,
    Permission,
    Refused,
    md,
    tr,
)
from parlorbot.kit.chains.entries import Entry, read_key
from parlorbot.kit.chains.positions import quote
from parlorbot.kit.chains.spellings import Spelling
from parlorbot.kit.cooldowns import RateLimit
from parlorbot.kit.text import mention

DAY = 24 * 3600
EACH_MINUTE, EACH_DAY = RateLimit(1, 60), RateLimit(10, DAY)
AWAITED_SECONDS = 30 * DAY
"""After this long, the bot forgets who is waiting to hear of an appeal."""


class Appeals:
    """Appeals are rows of a game's table. One has a `channel` while its player awaits the ruling.

    `standing(ctx, entry)` is True for a good word, False for a denied one and None for any other.
    `rule(ctx, entries, allowed)` puts words on the server's lists, and calls `settle`.
    """

    def __init__(
        self,
        handlers: Handlers,
        title: str,
        table: type[Model],
        standing: Callable[[Any, Entry], bool | None],
        rule: Callable[[Any, list[Entry], bool], object],
        spelling: Callable[[Any], Spelling] | None,
    ) -> None:
        self._table: Any = table
        self._spelling = spelling

        @handlers.button(replies="private")
        def appeal(ctx: Context, key: str) -> None:
            word = (entry := self._read(key)).word
            if (is_good := standing(ctx, entry)) is not None:
                allowed = tr("{word} is allowed here now. Go ahead and play it.")
                denied = tr("{word} is not allowed in this server.")
                raise Refused(md(allowed if is_good else denied, word=quote(word)))
            self._file(ctx, entry)
            asked = tr("I have asked the managers about {word}, and will tell you.")
            ctx.reply(md(asked, word=quote(word)))
            desk = _managers_desk(ctx)
            shown = md("||{}||", word) if desk.channel == ctx.channel else quote(word)
            game = f"{title} ({entry.language})" if key != word else title
            plea = tr("⚖️ {member} asks to allow {word} in {game}. A manager decides.")
            desk.post(
                md(plea, member=ctx.member, word=shown, game=game),
                Button(tr("Allow"), rule_on, key, True, ctx.channel.id, style="success"),
                Button(tr("Turn down"), rule_on, key, False, ctx.channel.id),
            )

        @handlers.button(managers=True)
        def rule_on(ctx: Context, key: str, allowed: bool, asked_in: int) -> None:
            word = (entry := self._read(key)).word
            is_good = standing(ctx, entry)
            if is_good:
                ctx.update(md(tr("⚖️ {word} has been allowed meanwhile."), word=quote(word)))
            elif is_good is False:
                stays = tr("⚖️ That word has been denied since, and stays so. See {command}.")
                ctx.update(md(stays, command=ctx.mention_command("allow")))
            elif allowed:
                self._await_ruling(ctx, key, asked_in)
                rule(ctx, [entry], True)
                ctx.update(
                    md(tr("⚖️ {manager} allowed {word}."), manager=ctx.member, word=quote(word))
                )
            else:
                self._await_ruling(ctx, key, asked_in)
                self.settle(ctx, [key], allowed=False)
                ctx.update(md(tr("⚖️ {manager} turned this appeal down."), manager=ctx.member))

        self._appeal = appeal

    def button(self, key: str) -> Button:
        # Translators: this button asks the managers to allow a word that the dictionary lacks.
        return Button(tr("Appeal"), self._appeal, key)

    def settle(self, ctx: Context[Any], keys: list[str], allowed: bool) -> None:
        """Tell those who await a ruling on these words what the member has decided."""
        table = self._table
        awaited = table.word.in_(keys) & table.channel.is_null(False)
        for row in list(table.filter(server=ctx.server.id).where(awaited)):
            if ctx.server.channel(row.channel):
                there, word = ctx.at(row.channel), self._read(row.word).word
                upper = self._spelling(there).upper if self._spelling else str.upper
                there.post(
                    _ruling(ctx, row.member, word, upper(word[0]), allowed), ping=[row.member]
                )
            row.channel = None
            row.save()

    def _read(self, key: str) -> Entry:
        return read_key(key, has_languages=bool(self._spelling))

    def _file(self, ctx: Context[Any], entry: Entry) -> None:
        table, here, word, key = self._table, {"server": ctx.server.id}, entry.word, entry.key
        is_done = (table.at <= ctx.now - DAY) & (table.channel.is_null() | (table.word == key))
        is_forgotten = table.at <= ctx.now - AWAITED_SECONDS
        table.delete().where((table.server == ctx.server.id) & (is_done | is_forgotten)).execute()
        if earlier_one := table.get_or_none(**here, word=key):
            if earlier_one.channel:
                waiting = tr(
                    "{word} was already appealed today. "
                    "The managers' ruling will come in {channel}."
                )
                where = md("<#{}>", earlier_one.channel)
                raise Refused(md(waiting, word=quote(word), channel=where))
            done = tr("{word} was already appealed today. Try again tomorrow.")
            raise Refused(md(done, word=quote(word)))
        earlier = [each.at for each in table.filter(**here, member=ctx.member.id)]
        if EACH_MINUTE.is_reached(earlier, ctx.now):
            raise Refused(tr("You have just made an appeal. Try this one again in a minute."))
        if EACH_DAY.is_reached(earlier, ctx.now):
            enough = tr("You can make {most} appeals a day. Try again tomorrow.")
            raise Refused(enough.format(most=EACH_DAY.times))
        table.create(**here, word=key, member=ctx.member.id, at=ctx.now, channel=ctx.channel.id)

    def _await_ruling(self, ctx: Context[Any], key: str, asked_in: int) -> None:
        """An appeal that version 1 stored has no channel, but its button has."""
        if row := self._table.get_or_none(server=ctx.server.id, word=key):
            row.channel = row.channel or asked_in
            row.save()


def _ruling(ctx: Context[Any], member_id: int, word: str, letter: str, allowed: bool) -> Markdown:
    player = mention(member_id)
    if allowed:
        news = tr("⚖️ {player}, {manager} allowed {word}. It can be played from now on.")
        return md(news, player=player, manager=ctx.member, word=quote(word))
    news = tr(
        "⚖️ {player}, {manager} turned down your appeal for the word that starts with **{letter}**."
    )
    return md(news, player=player, manager=ctx.member, letter=letter)


def _managers_desk(ctx: Context[Any]) -> Context[Any]:
    """Get the log channel, unless an appeal sent there would be lost."""
    channel = ctx.server.channel(ctx.settings.log_channel or 0)
    writable = Permission.VIEW_CHANNEL | Permission.SEND_MESSAGES
    return ctx.at(channel) if channel and ctx.at(channel).bot_can(writable) else ctx
