"""One event, one transaction."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import structlog

from parlorbot.api.command import Replies
from parlorbot.api.effects import Content, Effect, Post
from parlorbot.api.entities import Server
from parlorbot.api.errors import Refused
from parlorbot.api.kinds import FileKind
from parlorbot.api.model import database
from parlorbot.api.text import Markdown, md
from parlorbot.engine import events, routing, servers
from parlorbot.engine.faults import apology, report
from parlorbot.engine.host import HOST, Host
from parlorbot.engine.names import command_line
from parlorbot.engine.routing import Job
from parlorbot.engine.state import ServerState
from parlorbot.engine.timers import Timer
from parlorbot.engine.transaction import Transaction

_REMEMBERED_MESSAGES = 10_000
_RETRY_SECONDS = 5

log = structlog.get_logger()


@dataclass
class Outcome:
    """What is left to do about an event, once its writes are safe."""

    server: Server
    effects: list[Effect] = field(default_factory=list)
    topics: set[int] = field(default_factory=set)
    commands_changed: bool = False
    wake_at: float | None = None
    """When the server next needs a `Tick`."""


class Engine:
    """Runs on the worker thread, except for `wants` and `wants_uploads`, which only read."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._states = ServerState.load_all(host)
        self._handled: OrderedDict[int, None] = OrderedDict()

    def state(self, server_id: int) -> ServerState:
        return self._states.get(server_id) or ServerState(self.host, server_id)

    def wants(self, server_id: int, channel_id: int, text: str = "") -> bool:
        """False for what could not matter to any game."""
        state = self.state(server_id)
        return channel_id in state.claims or bool(
            command_line(text, state.prefix, self.host.bot_id)
        )

    def wants_uploads(self, event: events.MessagePosted) -> bool:
        try:
            called = routing.find_text(event, self.host, self.state(event.server.id))
        except Refused:
            return False
        return bool(called and any(isinstance(p.kind, FileKind) for p in called.command.parameters))

    def handle(self, event: events.Event, now: float) -> Outcome:
        """Never raises: whatever goes wrong is rolled back, logged and apologised for."""
        outcome = Outcome(event.server)
        origin: events.Origin | None = getattr(event, "origin", None)
        job, earliest_wake = None, now
        try:
            if self._should_handle(event):
                if not isinstance(event, events.ServerOffline | events.EffectFailed):
                    self._catch_up(outcome, now)
                job = routing.route(event, self.host, self.state(event.server.id))
            if job:
                self._commit(job, outcome, now, origin)
        except Refused as refusal:
            private = refusal.private or (job is not None and job.replies == "private")
            self._tell(origin, refusal.reason, "private" if private else "quiet", outcome, now)
        except (Exception, SystemExit) as error:
            reference = report(error, "handler failed", **_where(job, event.server))
            self._tell(origin, apology(reference), "quiet", outcome, now)
            if isinstance(event, events.Tick):  # the database is failing: don't spin on it
                earliest_wake += _RETRY_SECONDS
        state = self.state(event.server.id)
        if state.online and (wake_at := state.timers.next_wake(state.enabled)) is not None:
            outcome.wake_at = max(wake_at, earliest_wake)
        return outcome

    @contextmanager
    def looking(
        self, server: Server, now: float, origin: events.Origin | None = None
    ) -> Iterator[Transaction]:
        """A transaction that is always rolled back, for asking a game a question."""
        with database.atomic() as atomic:
            yield Transaction(self.host, self.state(server.id), server, now, origin)
            atomic.rollback()

    def _should_handle(self, event: events.Event) -> bool:
        if isinstance(event, events.Tick | events.EffectFailed):
            return self.state(event.server.id).online
        if isinstance(event, events.MessagePosted):
            if event.message.id in self._handled:
                return False
            self._handled[event.message.id] = None
            if len(self._handled) > _REMEMBERED_MESSAGES:
                self._handled.popitem(last=False)
        return True

    def _catch_up(self, outcome: Outcome, now: float) -> None:
        """Whatever was due before the event happens before it."""
        server_id = outcome.server.id
        if not self.state(server_id).online:
            self._commit(Job(servers.wake), outcome, now)
        while due := (state := self.state(server_id)).timers.due_by(now, state.enabled):
            self._fire(due[0], outcome, now)

    def _fire(self, timer: Timer, outcome: Outcome, now: float) -> None:
        job = routing.timer_job(timer, self.host)
        try:
            self._commit(job, outcome, now)
        except Refused:
            self._commit(Job(lambda txn: txn.state.timers.drop(timer.id)), outcome, now)
        except (Exception, SystemExit) as error:
            parked = self.state(outcome.server.id).timers.note_failure(timer, now).parked
            what = "timer parked until the next start" if parked else "timer failed, will retry"
            reference = report(error, what, timer=timer.id.name, **_where(job, outcome.server))
            if parked:
                notice = md(
                    "Sorry, {} is stuck here. Someone with Manage Server can free the channel with "
                    "`/games release`, and give whoever runs this bot the reference {:code}.",
                    self.host.title(timer.id.game),
                    reference,
                )
                outcome.effects.append(Post(HOST.name, timer.id.channel, Content(notice)))

    def _commit(
        self, job: Job, outcome: Outcome, now: float, origin: events.Origin | None = None
    ) -> None:
        server = outcome.server
        txn = Transaction(self.host, self.state(server.id), server, now, origin)
        with structlog.contextvars.bound_contextvars(**_where(job, server)), database.atomic():
            for member in txn.people:
                self.host.members.write(server.id, member)
            job.run(txn)
        self._states[server.id] = txn.state
        for member in txn.people:
            self.host.members.committed(server.id, member)
        for member_id in txn.forgotten:
            self.host.members.erased(server.id, member_id)
        outcome.effects += txn.effects
        outcome.topics |= txn.topics
        outcome.commands_changed |= txn.commands_changed

    def _tell(
        self,
        origin: events.Origin | None,
        text: Markdown,
        replies: Replies,
        outcome: Outcome,
        now: float,
    ) -> None:
        if origin:
            txn = Transaction(self.host, self.state(outcome.server.id), outcome.server, now, origin)
            txn.reply(HOST, origin.channel, Content(text), replies)
            outcome.effects += txn.effects


def _where(job: Job | None, server: Server) -> dict[str, object]:
    game = job.game.name if job and job.game else None
    return {"game": game, "server": server.id, "channel": job.channel_id if job else None}
