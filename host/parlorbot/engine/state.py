"""This module mirrors each server's state in memory, so that routing needs no query."""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from parlorbot.api import Channel, Settings
from parlorbot.commands.kinds import BadValue
from parlorbot.engine.faults import log
from parlorbot.engine.host import Host
from parlorbot.engine.places import Place
from parlorbot.engine.spec import HOST, GameSpec
from parlorbot.engine.timers import Timers
from parlorbot.storage.tables import (
    ClaimRow,
    OverrideRow,
    PlaceRow,
    ServerRow,
    SettingRow,
    SwitchRow,
    TimerRow,
    change_row,
    delete_row,
    upsert,
)

_EMPTY: Mapping[Any, Any] = {}


class Claim(NamedTuple):
    """A claim is a game's hold on a channel."""

    game: str
    parent_id: int | None
    last_message_id: int | None
    """This is the newest message that has been handled."""
    last_move_id: int | None = None
    """This is the newest that got a routine reaction."""
    replay_floor: int = 0
    """Messages up to this one were dealt with before the bot was last away."""


class Overrides(NamedTuple):
    """These are the settings of one game that a channel has in place of its server's."""

    parent_id: int | None
    """This is a thread's channel, or 0 if a game's migration could not say."""
    texts: Mapping[str, str]


class ServerState:
    """This is a server's state. A transaction changes a `draft`, which is kept only on commit.

    Its mappings are replaced, never changed, so that drafts and other threads can share them.
    """

    __slots__ = (
        *("_host", "id", "stored", "online", "welcomed", "removed_at", "own_prefix", "enabled"),
        *("timezone", "places", "overrides"),
        *("claims", "timers", "dropped_at", "_generations", "_chosen", "_settings"),
    )

    def __init__(self, host: Host, server_id: int) -> None:
        self._host = host
        self.id = server_id
        self.stored = False
        self.online = False
        self.dropped_at: float | None = None
        """This is when the gateway dropped, if its session may yet be resumed."""
        self.welcomed = False
        self.removed_at: float | None = None
        self.own_prefix: str | None = None
        self.timezone: str | None = None
        self.enabled = _shared(frozenset(host.always_on))
        """These installed games are switched on, or always on."""
        self.claims: Mapping[int, Claim] = _EMPTY
        self.places: Mapping[int, Place] = _EMPTY
        self.timers = Timers(server_id)
        self._generations: Mapping[str, int] = _EMPTY
        self._chosen: Mapping[tuple[str, str], str] = _EMPTY
        self.overrides: Mapping[tuple[str, int], Overrides] = _EMPTY
        """These are listed by game and channel."""
        self._settings: Mapping[object, Settings] = _EMPTY

    @classmethod
    def load(cls, host: Host, only: int | None = None) -> dict[int, "ServerState"]:
        """Load every server that this process serves, or just one."""

        def rows(table: Any) -> Iterator[Any]:
            query = table.filter(server=only) if only else table.select()
            return (row for row in query.namedtuples().iterator() if host.config.serves(row.server))

        states = {}
        for server in rows(ServerRow):
            state = states[server.server] = cls(host, server.server)
            state.stored, state.welcomed, state.own_prefix = True, server.welcomed, server.prefix
            state.removed_at, state.timezone = server.removed_at, server.timezone
        for switch in rows(SwitchRow):
            states[switch.server]._set_switch(switch.game, switch.enabled, switch.generation)
        for setting in rows(SettingRow):
            state = states[setting.server]
            state._chosen = {**state._chosen, (setting.game, setting.name): setting.value}
        for row in (each for each in rows(OverrideRow) if each.server in states):
            states[row.server]._set_override(row.game, row.channel, row.parent, row.name, row.value)
        for row in rows(ClaimRow):
            claim = Claim(row.game, row.parent, row.last_message_id, row.last_move_id)
            states[row.server]._set_claim(row.channel, claim)
        for row in rows(PlaceRow):
            state = states[row.server]
            state.places = {**state.places, row.id: Place(*map(row._asdict().get, Place._fields))}
        for timer in rows(TimerRow):
            states[timer.server].timers.load(timer)
        for state in states.values():
            state.timers.match_handlers(host.specs)
        return states

    def draft(self) -> "ServerState":
        twin = object.__new__(ServerState)
        for name in self.__slots__:
            setattr(twin, name, getattr(self, name))
        twin.timers = self.timers.copy()
        return twin

    # The server itself

    @property
    def prefix(self) -> str:
        return self.own_prefix or self._host.config.prefix

    @property
    def lead_in(self) -> str:
        """This is what a player is told to put before a text command: "!", or "/say !"."""
        return f"/{self._host.say_name} {self.prefix}" if self._host.say_name else self.prefix

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.timezone) if self.timezone else UTC

    @property
    def language(self) -> str | None:
        return self.recall("language")

    def update(self, **changes: Any) -> None:
        """Store the server's row, with these attributes changed."""
        for name, value in changes.items():
            setattr(self, name, value)
        row = {"prefix": self.own_prefix, "welcomed": self.welcomed, "removed_at": self.removed_at}
        upsert(ServerRow, server=self.id, timezone=self.timezone, **row)

    # Games

    def runs(self, game: str) -> bool:
        return game in self.enabled

    def running(self, game: str | None) -> GameSpec | None:
        return self._host.specs[game] if game in self.enabled else None

    @property
    def games(self) -> list[GameSpec]:
        return [game for game in self._host.games.values() if game.name in self.enabled]

    def generation(self, game: str) -> int:
        return self._generations.get(game, 0)

    def switch(self, game: str, enabled: bool) -> None:
        generation = self.generation(game) + (not enabled)
        upsert(SwitchRow, server=self.id, game=game, enabled=enabled, generation=generation)
        self._set_switch(game, enabled, generation)

    def _set_switch(self, game: str, enabled: bool, generation: int) -> None:
        if generation:
            self._generations = {**self._generations, game: generation}
        if game in self._host.games:
            self.enabled = _shared(self.enabled | {game} if enabled else self.enabled - {game})

    # Settings

    def settings(self, game: GameSpec, channel: Channel | None = None) -> Settings:
        """Get the server's settings, or a channel's. A thread's are laid over its channel's."""
        settings = self._host.default_settings[game.name]
        if self._chosen:
            if game.name not in self._settings:
                texts = {name: self._chosen.get((game.name, name)) for name in game.settings}
                self._keep_settings(game.name, settings, _parse(game, texts))
            settings = self._settings[game.name]
        if self.overrides and channel:
            layers = [it for it in (channel.parent_id, channel.id) if it]
            key: tuple[object, ...] = (game.name,)
            for layer in (each for each in layers if (game.name, each) in self.overrides):
                if (key := (*key, layer)) not in self._settings:
                    self._keep_settings(key, settings, self.own_values(game, layer))
                settings = self._settings[key]
        return settings

    def chosen_language(self, game: GameSpec, channel: Channel | None = None) -> str | None:
        """Get the language that a game is played in there, unless that is only its default."""
        if (name := game.language_setting) is None:
            return None
        places = (channel.parent_id, channel.id) if channel else ()
        layers = (self.overrides.get((game.name, it or 0)) for it in places)
        is_chosen = (game.name, name) in self._chosen or any(
            it and name in it.texts for it in layers
        )
        language: str | None = getattr(self.settings(game, channel), name)
        return language if is_chosen or language != getattr(game.settings_class, name) else None

    def _keep_settings(self, key: object, under: Settings, values: Mapping[str, Any]) -> None:
        self._settings = {**self._settings, key: replace(under, **values) if values else under}

    def own_values(self, game: GameSpec, channel_id: int) -> dict[str, Any]:
        """Get the values that a channel has of its own, by name."""
        texts = self.overrides[game.name, channel_id].texts
        return _parse(game, {n: texts.get(n) for n, it in game.settings.items() if it.per_channel})

    def override(self, game: GameSpec, channel: Channel, name: str, text: str | None) -> None:
        """Store a channel's own text for a setting, or with None have it follow the server."""
        where = {"server": self.id, "game": game.name, "channel": channel.id, "name": name}
        if text is None:
            delete_row(OverrideRow, *where.values())
        else:
            upsert(OverrideRow, **where, value=text, parent=channel.parent_id)
        self._set_override(game.name, channel.id, channel.parent_id, name, text)

    def _set_override(
        self, game: str, channel_id: int, parent_id: int | None, name: str, text: str | None
    ) -> None:
        old = self.overrides.get(key := (game, channel_id), Overrides(parent_id, _EMPTY))
        texts = _without(old.texts, name) if text is None else {**old.texts, name: text}
        new = Overrides(old.parent_id or parent_id, texts)
        self.overrides = {**self.overrides, key: new} if texts else _without(self.overrides, key)
        self._settings = _EMPTY

    def drop_overrides(self, channel_id: int) -> None:
        """Drop the settings of a channel and of its threads."""
        gone = {at for (_, at), it in self.overrides.items() if channel_id in (at, it.parent_id)}
        if gone:
            here = OverrideRow.server == self.id
            OverrideRow.delete().where(here & OverrideRow.channel.in_(gone)).execute()
            self.overrides = {key: it for key, it in self.overrides.items() if key[1] not in gone}
            self._settings = _EMPTY

    def choose(self, game: GameSpec, name: str, text: str | None) -> None:
        """Store a setting's text, or with None go back to its default."""
        if text is None:
            delete_row(SettingRow, self.id, game.name, name)
            self._chosen = _without(self._chosen, (game.name, name))
        else:
            upsert(SettingRow, server=self.id, game=game.name, name=name, value=text)
            self._chosen = {**self._chosen, (game.name, name): text}
        self._settings = _EMPTY

    def recall(self, name: str) -> str | None:
        """Get a note of the host's own, which is kept like a setting that no server sees."""
        return self._chosen.get((HOST.name, name))

    def allows(self, game: GameSpec, channel: Channel) -> bool:
        allowed = self.settings(game).allowed_channels
        return not allowed or channel.id in allowed or channel.parent_id in allowed

    # Channels

    def holder(self, channel_id: int) -> str | None:
        claim = self.claims.get(channel_id)
        return claim.game if claim else None

    def held_by(self, game: str) -> list[int]:
        """List the channels that a game holds or has matches in, without its own threads."""
        return sorted({it.channel for it in self.matches() if it.game == game})

    def claim(self, channel: Channel, game: str, last_message_id: int | None) -> None:
        row = {"game": game, "parent": channel.parent_id, "last_message_id": last_message_id}
        ClaimRow.create(channel=channel.id, server=self.id, **row)
        self._set_claim(channel.id, Claim(game, channel.parent_id, last_message_id))

    def catches_up(self, channel_id: int) -> bool:
        holder = self.running(self.holder(channel_id))
        return bool(holder and holder.catches_up)

    def mark_handled(self, channel_id: int, message_id: int, is_move: bool = False) -> None:
        """Store this with whatever the message did, so that after a crash it counts just once."""
        claim = self.claims.get(channel_id)
        if claim and message_id > (claim.last_message_id or 0):
            move_id = message_id if is_move else claim.last_move_id
            change_row(
                ClaimRow, channel=channel_id, last_message_id=message_id, last_move_id=move_id
            )
            moved_on = claim._replace(last_message_id=message_id, last_move_id=move_id)
            self._set_claim(channel_id, moved_on)

    def raise_replay_floors(self) -> None:
        for channel_id, claim in self.claims.items():
            self._set_claim(channel_id, claim._replace(replay_floor=claim.last_message_id or 0))

    def release(self, channel_id: int) -> None:
        delete_row(ClaimRow, channel_id)
        self.claims = _without(self.claims, channel_id)

    def _set_claim(self, channel_id: int, claim: Claim) -> None:
        self.claims = {**self.claims, channel_id: claim}

    # Matches and threads

    def matches(self) -> list[Place]:
        """List all that is being played. A held channel is a match with the channel's id."""
        threads = {each.thread for each in self.places.values() if each.is_open}
        held = (each for each in self.claims.items() if each[0] not in threads)
        whole = [Place(channel, it.game, channel, it.parent_id, channel) for channel, it in held]
        shared = [each for each in self.places.values() if not each.name]
        return sorted(whole + shared, key=lambda each: abs(each.id))

    def is_on(self, match: Place) -> bool:
        """False if one of the `matches` has ended since, as another's handler may have it."""
        return match.id in self.places or self.holder(match.id) == match.game

    def has_matches_in(self, channel_id: int) -> bool:
        return any(it.channel == channel_id and not it.name for it in self.places.values())

    def thread_at(self, channel_id: int) -> Place | None:
        """Find the place of a thread that a game has opened, and not yet closed."""
        places = self.places.values()
        return next((it for it in places if it.thread == channel_id and it.is_open), None)

    def home_of(self, channel_id: int) -> int:
        """Get the channel that has a game's own thread's keys and timers. Any other has its own."""
        thread = self.thread_at(channel_id)
        return thread.channel if thread else channel_id

    def put_place(self, place: Place) -> None:
        upsert(PlaceRow, server=self.id, **place._asdict())
        self.places = {**self.places, place.id: place}

    def drop_place(self, place_id: int) -> None:
        delete_row(PlaceRow, place_id)
        self.places = _without(self.places, place_id)


def _parse(game: GameSpec, texts: Mapping[str, str | None]) -> dict[str, Any]:
    values = {}
    for name, text in texts.items():
        if text is not None:
            try:
                values[name] = game.all_settings[name].kind.parse(text, None)
            except BadValue:
                what = "setting no longer valid, using its default"
                log.warning(what, game=game.name, setting=name)
    return values


def _without(mapping: Mapping[Any, Any], key: object) -> Mapping[Any, Any]:
    return {each: value for each, value in mapping.items() if each != key}


@functools.lru_cache(maxsize=256)
def _shared(games: frozenset[str]) -> frozenset[str]:
    """Thousands of servers make the same few choices."""
    return games
