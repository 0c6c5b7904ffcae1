"""The off switch, and the other things that only the host may do to a game."""

from parlorbot.api.context import Context
from parlorbot.api.game import Game
from parlorbot.api.model import database
from parlorbot.api.settings import Setting
from parlorbot.engine.arguments import read_value
from parlorbot.engine.faults import report
from parlorbot.engine.state import ServerState
from parlorbot.engine.transaction import Transaction


class Switchboard:
    def __init__(self, transaction: Transaction) -> None:
        self._txn = transaction
        self.host = transaction.host
        self.failed_stops: list[str] = []
        """The references of stop handlers that raised."""

    @classmethod
    def of(cls, ctx: Context) -> "Switchboard":
        """The one step beyond the public API that the host's own commands take."""
        return cls(ctx._txn)

    @property
    def state(self) -> ServerState:
        return self._txn.state

    def context_for(self, game: Game, ctx: Context) -> Context:
        """The same event, as `game` would see it."""
        return self._txn.context(game, ctx.channel)

    def enable(self, game: Game) -> None:
        self.state.switch(game.name, True)
        self._txn.commands_changed = True

    def disable(self, game: Game) -> None:
        for channel_id in self.state.held_by(game.name):
            self.release(channel_id)
        self.state.timers.drop_where(lambda timer: timer.game == game.name)
        self.state.switch(game.name, False)
        self._txn.commands_changed = True

    def choose(self, game: Game, setting: Setting, text: str | None) -> None:
        """Change a setting to what someone typed, or with None to its default."""
        if text is not None:
            text = setting.kind.store(read_value(setting.name, setting.kind, text, self._txn))
        self.state.choose(game, setting.name, text)
        for channel_id in self.state.held_by(game.name):
            self._txn.touch(game, channel_id)

    def release(self, channel_id: int) -> None:
        """Take a channel from whichever game holds it."""
        holder = self.state.holder(channel_id)
        if holder is None:
            return
        if holder in self.state.enabled:
            self._stop(self.host.games[holder], channel_id)
        self.state.timers.drop_where(lambda t: (t.game, t.channel) == (holder, channel_id))
        if channel_id in self.state.claims:
            self.state.release(channel_id)
        self._txn.topics.add(channel_id)

    def _stop(self, game: Game, channel_id: int) -> None:
        handler = game._declared.listeners.get("on_stop")
        if handler is None:
            return
        # A transaction within the transaction: a broken game must not jam its own off switch.
        inner = Transaction(self.host, self.state, self._txn.server, self._txn.now, None)
        try:
            with database.atomic():
                handler(inner.context(game, inner.channel(channel_id)))
        except Exception as error:
            self.failed_stops.append(
                report(error, "stop handler failed", game=game.name, channel=channel_id)
            )
        else:
            self._txn.state = inner.state
            self._txn.effects += inner.effects
            self._txn.topics |= inner.topics
