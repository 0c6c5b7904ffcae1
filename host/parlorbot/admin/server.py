"""This module lets a plugin's handler manage the games of its server."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import product
from typing import Any
from zoneinfo import ZoneInfo

from parlorbot.api import Channel, Context, Languages, Markdown, Member, Refused, Settings, md, tr
from parlorbot.commands import arguments, names
from parlorbot.commands.languages import CODE_PAGES, NAMES, LanguageKind
from parlorbot.commands.settings import Setting
from parlorbot.commands.signatures import Command
from parlorbot.config import PREFIX_RULE, is_valid_prefix
from parlorbot.engine import schedules, stopping, switching
from parlorbot.engine.catalogues import ENGLISH, languages_of
from parlorbot.engine.context import EventContext, game_of, transaction_of
from parlorbot.engine.places import nowhere
from parlorbot.engine.spec import HOST, GameSpec
from parlorbot.storage import ownership
from parlorbot.storage.model import MemberField, Model, ServerField
from parlorbot.storage.tables import ErasureRow

_PRIVACY_PAUSE_SECONDS = 60


class Admin:
    """`Admin(ctx)` does what a game may not, in the handler's own transaction.

    It checks nobody's rights: declare the command with `managers=True`.
    """

    def __init__(self, ctx: Context) -> None:
        self._txn, self._channel = transaction_of(ctx), ctx.channel
        self.game: GameSpec = game_of(ctx)
        """This is the game or the tool whose context it was given."""
        self.games: Mapping[str, GameSpec] = self._txn.host.games
        """These are the games that a server can switch on, by name."""
        self.always_on: Mapping[str, GameSpec] = self._txn.host.always_on
        """These are the tools that every server has, such as `/help`, by name."""
        self.failures = self._txn.failures
        """These are the log's references for games that failed while they were being stopped."""

    @property
    def enabled(self) -> list[GameSpec]:
        """These are the games that this server has switched on."""
        return self._txn.state.games

    def commands(self, game: GameSpec) -> list[Command]:
        """List a game's commands, with those that other tools add to its slash command."""
        return self._txn.host.commands_under(game)

    def context(self, game: GameSpec) -> Context[Any]:
        """Get the same event as `game` would see it, with this channel's settings."""
        return EventContext(self._txn, game, self._channel)

    def server_context(self, game: GameSpec) -> Context[Any]:
        """Get it in no channel, with the server's settings, for timers that outlast any channel."""
        return EventContext(self._txn, game, nowhere(self._txn.server.id))

    @property
    def members(self) -> list[Member]:
        """These are all who have used the bot in this server, as they were last seen."""
        return self._txn.host.members.everyone(self._txn.server.id)

    def withdraw(self, member_id: int, games: Iterable[GameSpec]) -> None:
        """Have these games' running matches go on without a member, whose records are kept."""
        stopping.withdraw(self._txn, member_id, {each.name for each in games}, erased=False)

    def switch(self, game: GameSpec, on: bool) -> None:
        """Enable a game, or stop it everywhere and disable it."""
        (switching.enable if on else switching.disable)(self._txn, game.name)

    def former_channels(self, game: GameSpec) -> list[int]:
        """List the channels that a game last had to leave because it was switched off."""
        return switching.former_channels(self._txn, game.name)

    def opener(self, game: GameSpec) -> Command | None:
        """Find the command that the game's `opener` names."""
        call = _opening_call(game)
        return call.command if call else None

    def run_opener(self, game: GameSpec, channel: Channel) -> None:
        """Start play in a channel, as if the member had used the game's `opener`. May refuse."""
        if not (call := _opening_call(game)) or game not in self.enabled:
            raise Refused(
                md(tr("{game} can't be started now. See `/games list`."), game=game.title)
            )
        command, usage = call.command, call.command.usage(call.command.slash_name)
        given = arguments.split_line(command, call.arguments, (), usage)
        # One that can be aimed at a channel knows what to say there, and what to the member.
        aim = next((it.name for it in command.parameters if it.kind.refers_to == "channel"), None)
        values = arguments.convert(
            command, given | ({aim: channel} if aim else {}), self._txn, usage
        )
        ctx = EventContext(self._txn, game, self._channel if aim else channel, command.replies)
        command.handler(ctx, **values)

    def check_playable(self, game: GameSpec, channel: Channel) -> None:
        """Refuse, with the cause, if the game is not allowed there or the bot can't write there."""
        self._txn.check_playable(game, channel)

    def holder(self, channel: Channel) -> str | None:
        """Get the name of the game that holds a channel. It may no longer be installed."""
        return self._txn.state.holder(channel.id)

    def release(self, channel: Channel) -> list[str]:
        """Stop every match in a channel, or the one whose thread it is, and name their games."""
        thread = self._txn.state.thread_at(channel.id)
        every = self._txn.state.matches()
        here = [
            it for it in every if it.channel == channel.id or (thread and it.id == thread.match)
        ]
        for match in filter(lambda it: self._txn.state.is_on(it), here):
            stopping.stop_game(self._txn, match.game, match.id)
        return list(dict.fromkeys(each.game for each in here))

    def allows(self, game: GameSpec, channel: Channel) -> bool:
        """True if the game's `allowed_channels` let it be played there."""
        return self._txn.state.allows(game, channel)

    def stuck_channels(self, game: GameSpec) -> list[int]:
        """List the channels where one of the game's timers has failed too often to be retried."""
        return [
            each.channel for each in self._txn.state.timers.parked(game.name) if each.channel > 0
        ]

    @property
    def abandoned_channels(self) -> dict[int, str]:
        """These are the channels held by a game that is no longer here, each with its name."""
        matches, specs = self._txn.state.matches(), self._txn.host.specs
        return {each.channel: each.game for each in matches if each.game not in specs}

    @property
    def troubles(self) -> list[Markdown]:
        """These say what Discord is refusing in this server, and which games are suspended."""
        host, server_id = self._txn.host, self._txn.server.id
        refused = [it for key in (0, server_id) for it in [*host.troubles.get(key, {}).values()]]
        slow = tr(
            "{game} is paused for a while, for running too slowly. Tell whoever runs this bot."
        )
        paused = host.suspensions.in_server(server_id)
        return refused + [md(slow, game=host.title(each)) for each in paused]

    def defaults(self, game: GameSpec) -> Settings:
        """Get the settings that the game has where a server has chosen none."""
        return self._txn.host.default_settings[game.name]

    def settings(self, game: GameSpec, channel: Channel | None = None) -> Settings:
        """Get the game's settings for the whole server, or those that apply in a channel."""
        return self._txn.state.settings(game, channel)

    def overrides(self, game: GameSpec) -> dict[Channel, dict[str, Any]]:
        """Get the values that channels have of their own, by channel and then by name."""
        found, state, server = {}, self._txn.state, self._txn.server
        for (name, at), own in sorted(state.overrides.items()):
            if name == game.name and server.has_channel(own.parent_id or at):
                channel = server.channel(at) or Channel(at, "unknown", own.parent_id or None)
                found[channel] = state.own_values(game, at)
        return {channel: values for channel, values in found.items() if values}

    def choose(
        self, game: GameSpec, setting: Setting, text: str | None, channel: Channel | None = None
    ) -> None:
        """Change a setting, for the server or a channel, to what someone typed. May refuse.

        With None, a server goes back to the default, and a channel to following the server.
        """
        if channel and not setting.per_channel:
            whole = tr(
                "{game}'s {setting:code} is for the whole server. Set it without naming a channel."
            )
            raise Refused(md(whole, game=game.title, setting=setting.name))
        stored = None if text is None else setting.accept(text, self._txn)
        switching.change_setting(self._txn, game, setting.name, stored, channel)

    def set_timezone(self, zone: ZoneInfo | None) -> None:
        """Change the server's time zone, or with None go back to UTC. Schedules follow it."""
        self._txn.state.update(timezone=zone and zone.key)
        schedules.plan(self._txn.state, self._txn.now)

    @property
    def language(self) -> str:
        """This is the code of the language that the bot writes in, where a channel has none."""
        return self._txn.state.language or ENGLISH

    @property
    def languages(self) -> dict[str, str]:
        """These are the languages that anything here is translated into: own names, by code."""
        packages = {each.package for each in (HOST, *self._txn.host.specs.values())}
        codes = sorted({code for each in packages for code in languages_of(each)})
        return {code: NAMES.get(code, [code])[0] for code in (ENGLISH, *codes)}

    @property
    def code_page(self) -> str:
        """Windows saves text so in the server's language. Give it to `Attachment.text`."""
        return CODE_PAGES.get(self.language, "cp1252")

    def chosen_language(self, game: GameSpec) -> str | None:
        """Get a game's server-wide language, or None if its messages follow the server's."""
        return self._txn.state.chosen_language(game)

    def set_language(self, name: str) -> None:
        """Change the server's language to one that someone named. May refuse."""
        kind = LanguageKind(Languages(lambda: self.languages))
        state = self._txn.state
        state.choose(HOST, "language", arguments.read_value("language", kind, name, None))
        self._txn.topics |= state.claims.keys()

    def translate(self, text: str, *, private: bool = False) -> str:
        """Translate a text now as it would be if it were sent here, so as to measure or cut it."""
        speaker = self._txn.translator.speaker(self.game, self._channel.id, private=private)
        translated: str = speaker(text)
        return translated

    def set_prefix(self, prefix: str | None) -> None:
        """Change the server's prefix, or with None go back to the operator's. May refuse."""
        if prefix is not None and not is_valid_prefix(prefix):
            raise Refused(md(tr("A prefix is {rule}. Try `?` or `p!`."), rule=PREFIX_RULE))
        self._txn.state.update(own_prefix=prefix)

    def export_member(self, member: Member) -> dict[str, list[dict[str, Any]]]:
        """Get a member's own rows from every server, by table. Refuses over once a minute."""
        # A typed one goes by DM, which may fail, so it must leave the slash form free.
        is_typed = self._txn.origin and self._txn.origin.message
        self._pace(member, "typed export" if is_typed else "export")
        found = ((it, _rows_of(it, member.id)) for it in self._txn.host.models)
        return {table._meta.table_name: rows for table, rows in found if rows}

    def forget_member(self, member: Member) -> None:
        """Erase a member here now, and in each other server soon. Refuses over once a minute."""
        self._pace(member, "forget")
        for server_id in _servers_knowing(self._txn.host.models, member.id):
            ErasureRow.insert(server=server_id, member=member.id).on_conflict_ignore().execute()
        stopping.forget_member(self._txn, member.id)

    def _pace(self, member: Member, what: str) -> None:
        """Limit what reads every table, since every game waits meanwhile."""
        throttle = self._txn.host.throttle
        if not throttle.allows_once(member.id, what, _PRIVACY_PAUSE_SECONDS, self._txn.now):
            raise Refused(tr("You can do that once a minute. Please try again shortly."))


def _opening_call(game: GameSpec) -> names.Call | None:
    words = names.first_words(f"{game.name} {game.opener}")
    with suppress(Refused):  # its guess at a misspelt one
        return names.find_qualified(game.commands, words, "") if game.opener else None
    return None


def _rows_of(table: type[Model], member_id: int) -> list[dict[str, Any]]:
    """Get only the member's own rows, without others' ids: even their number can be a secret."""
    people = ownership.columns(table, MemberField)
    owner = next((each for each in people if not each.null), None)
    if owner is None:
        return []
    rows: Any = table.select().where(owner == member_id).dicts()
    others = {each.name for each in people}
    return [
        {name: value for name, value in row.items() if name not in others or value == member_id}
        for row in rows
    ]


def _servers_knowing(tables: Iterable[type[Model]], member_id: int) -> set[int]:
    found: set[int] = set()
    for table in tables:
        pairs = product(
            ownership.columns(table, ServerField), ownership.columns(table, MemberField)
        )
        for server, member in pairs:
            found.update(table.select(server).where(member == member_id).distinct().scalars())
    return found
