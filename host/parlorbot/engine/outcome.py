"""This module commits an event's jobs, and gathers what is left to do afterwards."""

from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

import structlog

from parlorbot.api import Markdown, Member, Server
from parlorbot.commands.signatures import Replies
from parlorbot.engine import deliveries, mentions, saying
from parlorbot.engine.effects import Content, Delivery, Post, React
from parlorbot.engine.events import Origin
from parlorbot.engine.host import Host
from parlorbot.engine.messages import reply_to
from parlorbot.engine.routing import Job
from parlorbot.engine.spec import HOST, GameSpec
from parlorbot.engine.state import ServerState
from parlorbot.engine.transaction import Transaction
from parlorbot.engine.translating import Translator
from parlorbot.storage.connection import rows_changed
from parlorbot.storage.model import database

_NO_ADVICE = nullcontext()


@dataclass(slots=True)
class Outcome:
    """An outcome is what is left to do about an event, once its writes are safe."""

    _host: Host
    _states: dict[int, ServerState]
    server: Server
    now: float
    deliveries: list[Delivery] = field(default_factory=list)
    topics: set[int] = field(default_factory=set)
    unsettled: set[int] = field(default_factory=set)
    commands_changed: bool = False
    erased: list[Member] = field(default_factory=list)
    wake_at: float | None = None
    """This is when the server next needs a `Tick`."""

    @property
    def state(self) -> ServerState:
        return self._states.get(self.server.id) or ServerState(self._host, self.server.id)

    def commit(self, job: Job, origin: Origin | None = None) -> None:
        """Run a job in one transaction. If it raises, nothing has changed."""
        server, host, db = self.server, self._host, database.obj
        txn = Transaction(host, self.state, server, self.now, origin)
        bound = structlog.contextvars.bind_contextvars(**self.log_fields(job))
        try:
            with db.transaction():
                for member in txn.people:
                    host.members.write(server.id, member)
                before = rows_changed(db)
                name, typed = (job.game or HOST).name, origin and origin.message
                advice = host.adviser and host.adviser.watching(
                    name, lambda: txn.effects, typed.text if typed else ""
                )
                with advice or _NO_ADVICE, host.watchdog.watching(name, server.id):
                    job.run(txn)
                if not host.config.message_content:
                    saying.advise_new_channels(txn, self.state)
                txn.effects[:] = map(txn.translator.effect, txn.effects)
                mentions.isolate_in_effects(txn)
                prepared = deliveries.prepare(txn, rows_changed(db) != before)
                if origin and origin.message and job.moves_cursor:
                    is_move = any(type(it) is React and it.routine for it in txn.effects)
                    txn.state.mark_handled(origin.channel.id, origin.id, is_move)
        finally:
            structlog.contextvars.reset_contextvars(**bound)
        self._states[server.id] = txn.state
        for member in txn.people:
            host.members.committed(server.id, member)
        if txn.erased:
            host.members.erased()
            host.forms.clear()
            self.erased, host.wal_is_clean = self.erased + txn.erased, False
        self.deliveries += prepared
        self.topics |= txn.topics
        self.unsettled |= txn.unsettled
        self.commands_changed |= txn.commands_changed

    def tell(self, origin: Origin, content: Content, private: bool, about: GameSpec | None) -> None:
        """Tell a player, in the host's own name, why nothing came of what they did."""
        txn = Transaction(self._host, self.state, self.server, self.now, origin)
        replies: Replies = "private" if private else "quiet"
        answer: Any = reply_to(origin, HOST, lambda _: content, replies, refused=True)
        answer = txn.translator.effect(answer, about)
        content = replace(answer.content, text=self._host.secrets.hide(answer.content.text))
        content = mentions.isolated(content, txn, may_query=False)  # the database may be failing
        self.deliveries.append(Delivery(replace(answer, content=content), is_aside=True))

    def post(self, channel_id: int, text: Markdown) -> None:
        translator = Translator(self._host, self.state, self.server)
        post = translator.effect(Post(HOST.name, channel_id, Content(text)))
        self.deliveries.append(Delivery(post))

    def log_fields(self, job: Job | None) -> dict[str, object]:
        game = job.game.name if job and job.game else None
        return {"game": game, "server": self.server.id, "channel": job.channel_id if job else None}
