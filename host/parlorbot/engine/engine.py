"""This module runs each event in one transaction."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import structlog

from parlorbot.api import GameError, Markdown, Refused, Server, md
from parlorbot.commands.kinds import FileKind
from parlorbot.commands.names import command_line
from parlorbot.commands.signatures import Replies
from parlorbot.engine import events, routing, servers
from parlorbot.engine.effects import Answer, Content, Effect, Post
from parlorbot.engine.faults import GAME_FAULTS, log, report
from parlorbot.engine.host import Host
from parlorbot.engine.messages import reply_to
from parlorbot.engine.recent import Recent
from parlorbot.engine.routing import Job
from parlorbot.engine.spec import HOST
from parlorbot.engine.state import ServerState
from parlorbot.engine.text_commands import find_text
from parlorbot.engine.timers import Timer
from parlorbot.engine.transaction import Transaction
from parlorbot.storage.faults import first_cause, is_storage_fault
from parlorbot.storage.model import database

MOST_MESSAGES = 50
"""That one event may post in one channel."""

_STORAGE_APOLOGY = "Sorry, I couldn't save that. Your game is safe: please try again in a moment."
_APOLOGY = (
    "Sorry, something went wrong on my side, so that didn't count. If it happens again, give "
    "whoever runs this bot the reference {:code}."
)
_STUCK = (
    "Sorry, {} is stuck here. Someone with Manage Server can free the channel with "
    "`/games release`, and give whoever runs this bot the reference {:code}."
)
_REMEMBERED_MESSAGES = 2_000
_RETRY_SECONDS = 5


@dataclass
class Outcome:
    """An outcome is what is left to do about an event, once its writes are safe."""

    server: Server
    effects: list[Effect] = field(default_factory=list)
    topics: set[int] = field(default_factory=set)
    commands_changed: bool = False
    erased: bool = False
    wake_at: float | None = None
    """When the server next needs a `Tick`."""


class Engine:
    """The engine handles events, each server's on one thread. Other threads may only read."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.states = ServerState.load(host)
        self.needs_reload: set[int] = set()
        """Servers for which the database failed. It may hold more or less than memory does."""
        self._recovering: set[int] = set()
        self._handled: Recent[int, bool] = Recent(_REMEMBERED_MESSAGES)

    def state(self, server_id: int) -> ServerState:
        return self.states.get(server_id) or ServerState(self.host, server_id)

    def wants(self, server_id: int, channel_id: int, text: str = "") -> bool:
        """False for what could not matter to any game."""
        state = self.state(server_id)
        return channel_id in state.claims or bool(
            command_line(text, state.prefix, self.host.bot_id)
        )

    def wants_uploads(self, event: events.MessagePosted) -> bool:
        try:
            call = find_text(event, self.host, self.state(event.server.id))
        except Refused:
            return False
        return bool(call and any(isinstance(p.kind, FileKind) for p in call.command.parameters))

    def handle(self, event: events.Event, now: float) -> Outcome:
        """Handle an event. Whatever goes wrong is rolled back, logged and apologised for."""
        outcome = Outcome(event.server)
        origin: events.Origin | None = getattr(event, "origin", None)
        self.host.counts["events", type(event).__name__] += 1
        job = None
        try:
            if self._should_handle(event):
                self._run_overdue_work(event, outcome, now)
                job = self._admitted_job(event, origin, now)
            if job:
                self._commit(job, outcome, now, origin)
        except Refused as refusal:
            private = refusal.private or (job is not None and job.replies == "private")
            _tell(origin, refusal.reason, "private" if private else "quiet", outcome)
        except GAME_FAULTS as error:
            words = self._report_failure(error, job, event.server)
            if job or self._is_for_a_game(event):
                _tell(origin, words, "quiet", outcome)
        if origin and (job or outcome.effects):
            self.host.throttle.charge(origin, outcome.effects, now)
        outcome.wake_at = self._next_wake(event.server.id, now)
        return outcome

    @contextmanager
    def read_only_transaction(
        self, server: Server, now: float, origin: events.Origin | None = None
    ) -> Iterator[Transaction]:
        """Open a transaction that is always rolled back, for asking a game a question."""
        with database.atomic() as atomic:
            yield Transaction(self.host, self.state(server.id), server, now, origin)
            atomic.rollback()

    def _should_handle(self, event: events.Event) -> bool:
        server_id = event.server.id
        if server_id in self.needs_reload:
            if not self._is_for_a_game(event):  # it would only wait for the database in vain
                return False
            stored = ServerState.load(self.host, only=server_id)
            self.states[server_id] = stored.get(server_id) or ServerState(self.host, server_id)
            self.needs_reload.remove(server_id)
            self._recovering.add(server_id)
        state = self.state(server_id)
        if isinstance(event, events.EffectFailed):
            return state.online
        if isinstance(event, events.MessagePosted):
            claim, message_id = state.claims.get(event.origin.channel.id), event.message.id
            floor = claim and (claim.replay_floor if state.online else claim.last_message_id)
            if message_id <= (floor or 0) or self._handled.get(message_id):
                return False
            self._handled[message_id] = True
        return True

    def _is_for_a_game(self, event: events.Event) -> bool:
        try:
            return not isinstance(event, events.MessagePosted) or bool(
                routing.route(event, self.host, self.state(event.server.id), now=0)
            )
        except Refused:
            return True

    def _admitted_job(
        self, event: events.Event, origin: events.Origin | None, now: float
    ) -> Job | None:
        try:
            job = routing.route(event, self.host, self.state(event.server.id), now)
        except Refused:
            if origin and not self.host.throttle.admits(origin, now):
                return None
            raise
        return None if job and origin and not self.host.throttle.admits(origin, now) else job

    def _run_overdue_work(self, event: events.Event, outcome: Outcome, now: float) -> None:
        server_id, state = event.server.id, self.state(event.server.id)
        missed = isinstance(event, events.MessagePosted) and event.missed
        if isinstance(event.server, events.AbsentServer) or type(event) is events.EffectFailed:
            return
        if not state.online and (state.removed_at is None or _was_added_again(event)):
            self._commit(Job(servers.wake), outcome, now)
            if state.claims and server_id not in self._recovering:
                self._commit(Job(servers.announce_resumption), outcome, now)
        if missed or not self.state(server_id).online:  # it was written before any timer was due
            return
        while due := (state := self.state(server_id)).timers.due_by(now, state.enabled):
            self._fire(due[0], outcome, now)
        if server_id in self._recovering:  # only now, since a timer may find the disk still full
            self._commit(Job(servers.announce_resumption), outcome, now)
            self._recovering.discard(server_id)

    def _next_wake(self, server_id: int, now: float) -> float | None:
        state = self.state(server_id)
        if server_id in self.needs_reload:
            return now + _RETRY_SECONDS
        return state.timers.next_wake(state.enabled) if state.online else servers.expires_at(state)

    def _fire(self, timer: Timer, outcome: Outcome, now: float) -> None:
        job = routing.timer_job(timer, self.host)
        try:
            self._commit(job, outcome, now)
        except Refused:
            self._commit(Job(lambda txn: txn.state.timers.drop(timer.id)), outcome, now)
        except GAME_FAULTS as error:
            if is_storage_fault(error):
                raise
            self.host.counts["failures", timer.id.game] += 1
            parked = self.state(outcome.server.id).timers.note_failure(timer, now).parked
            what = "timer parked until the next start" if parked else "timer failed, will retry"
            reference = report(error, what, timer=timer.id.name, **_log_fields(job, outcome.server))
            if parked:
                notice = md(_STUCK, self.host.title(timer.id.game), reference)
                outcome.effects.append(Post(HOST.name, timer.id.channel, Content(notice)))

    def _commit(
        self, job: Job, outcome: Outcome, now: float, origin: events.Origin | None = None
    ) -> None:
        server, host = outcome.server, self.host
        txn = Transaction(host, self.state(server.id), server, now, origin)
        bound = structlog.contextvars.bind_contextvars(**_log_fields(job, server))
        try:
            with database.transaction():
                for member in txn.people:
                    host.members.write(server.id, member)
                with host.watchdog.watching((job.game or HOST).name, server.id):
                    job.run(txn)
                _refuse_flood(txn.effects)
        finally:
            structlog.contextvars.reset_contextvars(**bound)
        self.states[server.id] = txn.state
        for member in txn.people:
            host.members.committed(server.id, member)
        if txn.erased:
            host.members.erased()
        outcome.effects += txn.effects
        outcome.topics |= txn.topics
        outcome.commands_changed |= txn.commands_changed
        outcome.erased |= txn.erased

    def _report_failure(self, error: BaseException, job: Job | None, server: Server) -> Markdown:
        if is_storage_fault(error):
            self.needs_reload.add(server.id)
            self.host.counts["failures", "storage"] += 1
            log.error("storage failed", cause=first_cause(error), **_log_fields(job, server))
            return md(_STORAGE_APOLOGY)
        self.host.counts["failures", ((job and job.game) or HOST).name] += 1
        if job and not job.game:  # the host's own work would only fail again at once
            self.needs_reload.add(server.id)
        return md(_APOLOGY, report(error, "handler failed", **_log_fields(job, server)))


def _tell(origin: events.Origin | None, text: Markdown, replies: Replies, outcome: Outcome) -> None:
    if origin:
        outcome.effects.append(reply_to(origin, HOST.name, Content(text), replies))


def _was_added_again(event: events.Event) -> bool:
    """True if the bot was added again; false for an event queued before its removal."""
    return isinstance(event, events.ServerOnline) or bool(event.server.bot_permissions())


def _refuse_flood(effects: list[Effect]) -> None:
    if len(effects) > MOST_MESSAGES:
        posts = Counter(each.channel_id for each in effects if isinstance(each, Post | Answer))
        if max(posts.values(), default=0) > MOST_MESSAGES:
            raise GameError(f"One event may post {MOST_MESSAGES} messages in a channel. Join them.")


def _log_fields(job: Job | None, server: Server) -> dict[str, object]:
    game = job.game.name if job and job.game else None
    return {"game": game, "server": server.id, "channel": job.channel_id if job else None}
