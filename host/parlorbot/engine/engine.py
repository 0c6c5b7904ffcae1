"""This module decides what each event runs, and what a player is told if it goes wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial

from parlorbot.api import Markdown, Refused, Result, Server, md, tr
from parlorbot.commands.kinds import FileKind
from parlorbot.commands.names import command_line
from parlorbot.engine import (
    events,
    firing,
    forms,
    matches,
    outbox_store,
    routing,
    saying,
    schedules,
    servers,
)
from parlorbot.engine.clock import Moment
from parlorbot.engine.effects import Close, Content, Delivery, OpenThread
from parlorbot.engine.faults import GAME_FAULTS, log, report
from parlorbot.engine.host import Host
from parlorbot.engine.outcome import Outcome
from parlorbot.engine.recent import Recent
from parlorbot.engine.routing import Job, Missed
from parlorbot.engine.spec import HOST
from parlorbot.engine.state import ServerState
from parlorbot.engine.text_commands import find_text
from parlorbot.engine.throttle import Ignored
from parlorbot.engine.timers import TimerId
from parlorbot.engine.transaction import Transaction
from parlorbot.engine.translating import Translator
from parlorbot.storage.faults import first_cause, is_storage_fault
from parlorbot.storage.model import database

BRIEF_SECONDS = 10
"""A dropped connection that is resumed this soon is routine, and games don't hear of it."""

_STORAGE_APOLOGY = tr(
    "Sorry, I couldn't save that. Your game is safe: please try again in a moment."
)
_APOLOGY = tr(
    "Sorry, something went wrong on my side, so that didn't count. If it happens again, give "
    "whoever runs this bot the reference {reference:code}."
)
_MISSED = tr("I was away, so I missed this command. Please send it again, and any others like it.")
_PAUSED = tr("{game} is paused in this server for running too slowly. Please try again {when}.")
_REMEMBERED_MESSAGES = 2_000
_RETRY_SECONDS = 5


class Engine:
    """The engine handles events, each server's on one thread. Other threads may only read."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.states = ServerState.load(host)
        self.needs_reload: set[int] = set()
        """Servers for which the database failed. It may hold more or less than memory does."""
        self._recovering: set[int] = set()
        self._handled: Recent[int, bool] = Recent(_REMEMBERED_MESSAGES)
        self._told_of_missed: set[int] = set()
        self._jumped: dict[int, float] = {}  # how far each server's timers have followed the clock

    def state(self, server_id: int) -> ServerState:
        return self.states.get(server_id) or ServerState(self.host, server_id)

    def translator(self, server: Server, origin: events.Origin | None = None) -> Translator:
        """Get a translator for what the adapter says by itself. Any thread may use it."""
        return Translator(self.host, copy(self.state(server.id)), server, origin)

    def wants(self, server_id: int, channel_id: int, text: str = "") -> bool:
        """False for what could not matter to any game."""
        state = self.state(server_id)
        return channel_id in state.claims or self._is_command(text, state)

    def wants_uploads(self, event: events.MessagePosted) -> bool:
        try:
            call = find_text(event, self.host, self.state(event.server.id))
        except Refused:
            return False
        return bool(call and any(isinstance(p.kind, FileKind) for p in call.command.parameters))

    def handle(self, event: events.Event, moment: Moment) -> Outcome:
        """Handle an event. Whatever goes wrong is rolled back, logged and apologised for."""
        outcome = Outcome(self.host, self.states, event.server, moment.now)
        if not self.host.config.message_content:
            event = saying.as_typed(event, self.host, self.state(event.server.id))
        origin: events.Origin | None = getattr(event, "origin", None)
        self.host.counts["events", type(event).__name__] += 1
        job = None
        try:
            if self._should_handle(event):
                self._follow_clock(event.server.id, moment)
                self._run_overdue_work(event, outcome, moment)
                job = self._admitted_job(event, origin, moment)
            if job:
                outcome.commit(job, origin)
        except GAME_FAULTS as error:
            self._explain(error, event, job, outcome)
        if origin and (job or outcome.deliveries):
            self.host.throttle.charge(origin, outcome.deliveries, moment.steady)
        for game, seconds in self.host.watchdog.slow_calls.pop(event.server.id, ()):
            self._charge(game, seconds, job, outcome, moment)
        outcome.wake_at = self._next_wake(event.server.id, moment)
        return outcome

    def confirm(
        self, server_id: int, delivery: Delivery, message_id: int | None, moment: Moment
    ) -> bool:
        """Record that a delivery is over. True if that starts a clock."""
        self.host.newest_id = max(self.host.newest_id, message_id or 0)
        effect = delivery.effect
        changes_places = effect.thread and isinstance(effect, OpenThread | Close)
        draft = self.state(server_id).draft() if changes_places else None
        with database.transaction():
            outbox_store.finish(server_id, delivery, message_id)
            if draft and isinstance(effect, OpenThread):
                matches.note_opened(draft, effect.thread, message_id)
            elif draft:
                draft.drop_place(effect.thread)
        if draft:
            self.states[server_id] = draft
        return self.start_clocks(server_id, delivery, moment)

    def start_clocks(self, server_id: int, delivery: Delivery, moment: Moment) -> bool:
        self._follow_clock(server_id, moment)
        return self.state(server_id).timers.release(delivery.id, moment.now)

    def give_result(self, server_id: int, timer_id: TimerId, result: Result) -> None:
        self.state(server_id).timers.give_result(timer_id, result)

    @contextmanager
    def read_only_transaction(
        self, server: Server, now: float, origin: events.Origin | None = None
    ) -> Iterator[Transaction]:
        """Open a transaction that is always rolled back, for asking a game a question."""
        with database.atomic() as atomic:
            yield Transaction(self.host, self.state(server.id), server, now, origin)
            atomic.rollback()

    def _is_command(self, text: str, state: ServerState) -> bool:
        return bool(command_line(text, state.prefix, self.host.bot_id))

    def _should_handle(self, event: events.Event) -> bool:
        server_id = event.server.id
        if isinstance(event, events.ServerOnline):
            self.host.behind -= self.state(server_id).claims.keys()
            self.host.behind |= event.behind
        elif isinstance(event, events.CaughtUp):
            self.host.behind.discard(event.channel_id)
            self._told_of_missed.discard(event.channel_id)
        if server_id in self.needs_reload:
            if not self._is_for_a_game(event):  # it would only wait for the database in vain
                return False
            stored = ServerState.load(self.host, only=server_id)
            fresh = stored.get(server_id) or ServerState(self.host, server_id)
            fresh.timers.keep_waiting(self.state(server_id).timers)
            self.states[server_id] = fresh
            self.needs_reload.remove(server_id)
            self._recovering.add(server_id)
        state = self.state(server_id)
        if isinstance(event, events.EffectFailed):
            return state.online
        if isinstance(event, events.MessagePosted) and not event.origin.is_said:  # never in history
            claim, message_id = state.claims.get(event.origin.channel.id), event.message.id
            is_live = state.online and not event.origin.missed
            floor = claim and (claim.replay_floor if is_live else claim.last_message_id)
            if message_id <= (floor or 0) or self._handled.get(message_id):
                return False
            self._handled[message_id] = True
        return True

    def _is_for_a_game(self, event: events.Event) -> bool:
        try:
            return not isinstance(event, events.MessagePosted) or bool(
                routing.route(event, self.host, self.state(event.server.id), now=0)
            )
        except (Refused, Missed):
            return True

    def _admitted_job(
        self, event: events.Event, origin: events.Origin | None, moment: Moment
    ) -> Job | None:
        throttle = self.host.throttle
        try:
            job = routing.route(event, self.host, self.state(event.server.id), moment.now)
        except Refused:
            if origin:
                throttle.check(origin, moment.steady)
            raise
        if job and origin:
            throttle.check(origin, moment.steady)
        suspended = self.host.suspensions.in_server(event.server.id)
        if job and job.game and job.game.name in suspended:
            when = md("<t:{}:R>", round(suspended[job.game.name] + moment.jumped))
            why = md(_PAUSED, game=job.game.title, when=when)
            raise throttle.ignoring(origin, why, moment.steady) if origin else Ignored("")
        return job

    def _follow_clock(self, server_id: int, moment: Moment) -> None:
        if jump := moment.jumped - self._jumped.get(server_id, 0):
            state = self.state(server_id).draft()
            with database.transaction():
                state.timers.follow_clock(jump)
                schedules.plan(state, moment.now)
            self.states[server_id], self._jumped[server_id] = state, moment.jumped

    def _run_overdue_work(self, event: events.Event, outcome: Outcome, moment: Moment) -> None:
        server_id, state, now = event.server.id, self.state(event.server.id), moment.now
        if isinstance(event.server, events.AbsentServer) or type(event) is events.EffectFailed:
            return
        is_new_session = isinstance(event, events.ServerOnline)
        # An event that was queued before the bot's removal finds it without permissions.
        is_back = not state.online and (state.removed_at is None or event.server.bot_permissions())
        if is_new_session or is_back:
            is_routine = not is_new_session and now - (state.dropped_at or 0) < BRIEF_SECONDS
            outcome.commit(Job(servers.wake))
            if not is_routine and server_id not in self._recovering:
                self._announce_resumption(event, outcome)
        missed = isinstance(event, events.MessagePosted) and event.origin.missed
        if missed or not self.state(server_id).online:  # it was written before any timer was due
            return
        for name, until in self.host.suspensions.in_server(server_id).items():
            if until <= moment.steady:
                self.host.suspensions.lift(server_id, name)
                outcome.commit(Job(partial(servers.end_suspension, game=self.host.specs[name])))
        while due := (state := self.state(server_id)).timers.due_by(now, state.enabled):
            if not firing.fire(game := self.host.specs[due[0].id.game], due[0], outcome):
                self.host.counts["failures", game.name] += 1
            if server_id in self.host.watchdog.slow_calls and isinstance(event, events.Tick):
                return  # other servers get their turn before any more
        if server_id in self._recovering:  # only now, since a timer may find the disk still full
            self._announce_resumption(event, outcome)
            self._recovering.discard(server_id)

    def _announce_resumption(self, event: events.Event, outcome: Outcome) -> None:
        state = self.state(event.server.id)
        channels = {it.channel for it in state.matches()} - servers.waiting(self.host, state)
        if isinstance(event, events.CaughtUp):  # its own job does that
            channels.discard(state.home_of(event.channel_id))
        if channels:
            outcome.commit(Job(partial(servers.announce_resumption, channels=channels)))

    def _next_wake(self, server_id: int, moment: Moment) -> float | None:
        state = self.state(server_id)
        if server_id in self.needs_reload:
            return moment.now + _RETRY_SECONDS
        if not state.online:
            return servers.expires_at(state)
        ends = (
            each + moment.jumped for each in self.host.suspensions.in_server(server_id).values()
        )
        return min(filter(None, [state.timers.next_wake(state.enabled), *ends]), default=None)

    def _explain(
        self, error: BaseException, event: events.Event, job: Job | None, outcome: Outcome
    ) -> None:
        """Tell the player why nothing came of their event, and see that it isn't replayed."""
        origin: events.Origin | None = getattr(event, "origin", None)
        words, private = md(""), False
        if isinstance(error, Refused):
            words, private = error.reason, error.private or bool(job and job.replies == "private")
        elif not isinstance(error, Missed):
            apology = self._report_failure(error, job, outcome)
            words = apology if job or self._is_for_a_game(event) else words
        elif origin and origin.channel.id not in self._told_of_missed:
            self._told_of_missed.add(origin.channel.id)
            words = md(_MISSED)
        if origin and words:
            rows = forms.offer_again(self.host.forms, event) if type(event) is events.Click else ()
            outcome.tell(origin, Content(words, rows=rows), private, job.game if job else None)
        state = outcome.state
        if origin and origin.message and not origin.is_said and origin.channel.id in state.claims:
            is_ruling = isinstance(error, Refused | Missed) and not isinstance(error, Ignored)
            if not (is_ruling or self._is_command(origin.message.text, state)):
                outcome.unsettled.add(origin.channel.id)  # it looks like a move, and wasn't one
            self._commit_quietly(Job(lambda txn: None), outcome, origin)

    def _charge(
        self, name: str, seconds: float, job: Job | None, outcome: Outcome, moment: Moment
    ) -> None:
        if length := self.host.suspensions.charge(outcome.server.id, name, seconds, moment.steady):
            self.host.counts["suspensions", name] += 1
            log.warning("slow game suspended", game=name, server=outcome.server.id, seconds=length)
            game = self.host.specs[name]
            channel_id = job.channel_id if job and job.game is game else None
            suspend = partial(servers.suspend, game=game, channel_id=channel_id, seconds=length)
            self._commit_quietly(Job(suspend), outcome)

    def _commit_quietly(
        self, job: Job, outcome: Outcome, origin: events.Origin | None = None
    ) -> None:
        """Commit some bookkeeping of the host's own, unless the database is failing."""
        try:
            if outcome.server.id not in self.needs_reload:
                outcome.commit(job, origin)
        except Exception as error:
            self._report_failure(error, job, outcome)

    def _report_failure(self, error: BaseException, job: Job | None, outcome: Outcome) -> Markdown:
        if is_storage_fault(error):
            self.needs_reload.add(outcome.server.id)
            self.host.counts["failures", "storage"] += 1
            log.error("storage failed", cause=first_cause(error), **outcome.log_fields(job))
            return md(_STORAGE_APOLOGY)
        self.host.counts["failures", ((job and job.game) or HOST).name] += 1
        if job and not job.game:  # the host's own work would only fail again at once
            self.needs_reload.add(outcome.server.id)
        return md(_APOLOGY, reference=report(error, "handler failed", **outcome.log_fields(job)))
