"""The off switch, and the other things that only the host may do to a game."""

from parlorbot.api.context import Context
from parlorbot.api.declarations import Listener
from parlorbot.api.game import Game
from parlorbot.api.model import database
from parlorbot.api.settings import Setting
from parlorbot.engine import ownership
from parlorbot.engine.arguments import read_value
from parlorbot.engine.faults import GAME_FAULTS, is_storage_fault, report
from parlorbot.engine.state import ServerState
from parlorbot.engine.tables import ErasureRow
from parlorbot.engine.transaction import Transaction


class Switchboard:
    def __init__(self, transaction: Transaction) -> None:
        self._txn = transaction
        self.host = transaction.host
        self.failures: list[str] = []
        """The references of handlers that raised."""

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
        timed = {timer.channel for timer in self.state.timers.ids() if timer.game == game.name}
        for channel_id in sorted(timed.union(self.state.held_by(game.name))):
            self._evict(game.name, channel_id)
        self.state.timers.drop_where(lambda timer: timer.game == game.name)
        self.state.switch(game.name, False)
        self._txn.commands_changed = True

    def choose(self, game: Game, setting: Setting, text: str | None) -> None:
        """Change a setting to what someone typed, or with None to its default."""
        if text is not None:
            value = read_value(setting.name, setting.kind, text, self._txn)
            if setting.check:
                setting.check(value, self._txn.server)
            text = setting.kind.store(value)
        self.state.choose(game, setting.name, text)
        for channel_id in self.state.held_by(game.name):
            self._txn.touch(game, channel_id)

    def forget(self, member_id: int) -> None:
        """Erase a member from this server's data, once its running games have let go of them."""
        for channel_id, claim in sorted(self.state.claims.items()):
            game = self.host.games.get(claim.game)
            still_held = game and self.state.holder(channel_id) == game.name
            if game and still_held and not self.notify(game, "on_forget", channel_id, member_id):
                self._evict(game.name, channel_id)
        self.state.timers.drop_naming(member_id)
        ownership.erase_member(self.host.models, self._txn.server.id, member_id)
        self._txn.erased = True

    def forget_everywhere(self, member_id: int) -> None:
        """Each other server follows in a transaction of its own, in the process that serves it."""
        for server_id in ownership.servers_knowing(self.host.models, member_id):
            ErasureRow.insert(server=server_id, member=member_id).on_conflict_ignore().execute()
        self.forget(member_id)

    def release(self, channel_id: int) -> None:
        """Take a channel from whichever game holds it."""
        if holder := self.state.holder(channel_id):
            self._evict(holder, channel_id)

    def clear(self, channel_id: int) -> None:
        """Stop the holder, and any game that is only waiting on a timer there."""
        self.release(channel_id)
        waiting = {timer.game for timer in self.state.timers.ids() if timer.channel == channel_id}
        for game_name in sorted(waiting):
            self._evict(game_name, channel_id)

    def _evict(self, game_name: str, channel_id: int) -> None:
        if game_name in self.state.enabled:
            self.notify(self.host.games[game_name], "on_stop", channel_id)
        self.state.timers.drop_where(lambda t: (t.game, t.channel) == (game_name, channel_id))
        if self.state.holder(channel_id) == game_name:
            self.state.release(channel_id)
        self._txn.topics.add(channel_id)

    def notify(self, game: Game, listener: Listener, channel_id: int, *args: object) -> bool:
        """Call a handler whose failure must not undo the rest. False if it failed."""
        handler = game._declared.listeners.get(listener)
        if handler is None:
            return True
        # A transaction within the transaction: a broken game must not jam its own off switch.
        inner = Transaction(self.host, self.state, self._txn.server, self._txn.now, None)
        try:
            with database.atomic(), self.host.watchdog.watching(game.name, self.state.id):
                handler(inner.context(game, inner.channel(channel_id)), *args)
        except GAME_FAULTS as error:
            if is_storage_fault(error):
                raise
            what = f"{listener.removeprefix('on_')} handler failed"
            self.failures.append(report(error, what, game=game.name, channel=channel_id))
            return False
        self._txn.state = inner.state
        self._txn.effects += inner.effects
        self._txn.topics |= inner.topics
        return True
