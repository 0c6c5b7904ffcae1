"""This module hands events to the engine, and what comes of them to the right sender."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

import disnake
from disnake.interactions.base import Interaction

from parlorbot.api import Attachment, Markdown, md, tr
from parlorbot.commands.arguments import MAX_UPLOAD_BYTES, Upload
from parlorbot.commands.languages import language_of
from parlorbot.discord.delivery.command_sync import CommandSync
from parlorbot.discord.delivery.effect_sender import EffectSender
from parlorbot.discord.delivery.failures import Failures
from parlorbot.discord.delivery.interactions import Responder
from parlorbot.discord.delivery.lanes import Lanes
from parlorbot.discord.delivery.outbox import THREAD_WAIT_SECONDS, Outbox
from parlorbot.discord.delivery.render import name_threads
from parlorbot.discord.delivery.rest import DiscordError, RestClient
from parlorbot.discord.delivery.slow_work import SlowWork
from parlorbot.discord.delivery.topics import Topics
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import events, forms, queries
from parlorbot.engine.effects import Answer, Ask, Content, Delivery, Post, Run, Update
from parlorbot.engine.faults import log, report
from parlorbot.engine.outcome import Outcome
from parlorbot.engine.recent import Recent
from parlorbot.engine.spec import HOST
from parlorbot.engine.worker import Worker

SETTLING_SECONDS = 10
"""Players get this long to read where a game stands, once it has caught up."""

_REMEMBERED_DM_CHANNELS = 5_000
_ORDER = [Update, Answer, Ask]


@dataclass(eq=False)
class Dispatcher:
    """The dispatcher submits events, and sends on the deliveries in each outcome."""

    _rest: RestClient
    _worker: Worker
    _client: disnake.Client
    _on_erased: Callable[[], None]

    def __post_init__(self) -> None:
        rest, worker = self._rest, self._worker
        self.lanes, self.topics, self.slow_work = Lanes(), Topics(rest, worker), SlowWork(worker)
        sender = partial(EffectSender, worker, self._client, Recent(_REMEMBERED_DM_CHANNELS))
        self.outbox = Outbox(rest, worker, self.lanes, Failures(worker, self.submit), sender)
        self._commands = CommandSync(rest, worker, self.lanes)

    def submit(self, event: events.Event, then: Callable[[Outcome], object] | None = None) -> None:
        self._worker.submit(event, partial(self._send, event, then))

    async def handle(self, event: events.Event) -> Outcome:
        """Submit an event, and wait for what comes of it."""
        handled: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self.submit(event, lambda outcome: None if handled.done() else handled.set_result(outcome))
        return await handled

    async def drain(self) -> None:
        """Wait until every event is handled, and all that came of them is sent."""
        while self._worker.waiting or self.lanes.waiting():
            await asyncio.gather(*(self._worker.call(each, int) for each in self._worker.waiting))
            await self.lanes.drain()

    def sync_commands(
        self, server: GuildView | None, force: bool = False, channel_id: int | None = None
    ) -> None:
        """Write the slash commands if they have changed. A refusal is told in that channel."""

        def tell(text: Markdown) -> None:
            if server and channel_id:
                post = Post(HOST.name, channel_id, Content(text))
                self.outbox.add(
                    server, Delivery(self._worker.engine.translator(server).effect(post))
                )

        assert self._client.application_id, "known from the moment the gateway is ready"
        self._commands.request(self._client.application_id, server, force, tell)

    def is_late(self, server_id: int, channel_id: int) -> bool:
        """True if whoever moves there now may not have seen where the game stands."""
        state = self._worker.engine.state(server_id)
        queues = {channel_id, state.home_of(channel_id)}
        return state.catches_up(channel_id) and any(map(self.outbox.is_unsettled, queues))

    def message(self, event: events.MessagePosted) -> None:
        if event.uploads and not event.origin.missed and self._worker.engine.wants_uploads(event):
            self.lanes.add(event.message, partial(self._download_and_submit, event, None))
        else:
            self.submit(event)

    def interaction(
        self,
        interaction: Interaction[Any],
        event: events.SlashCommand | events.Click,
        complete: Callable[[], Awaitable[events.Event]] | None = None,
    ) -> Callable[[], None]:
        """Start keeping Discord waiting. Returns what submits the event, once it is `complete`."""
        path = event.path if isinstance(event, events.SlashCommand) else ()
        command = self._worker.engine.host.slash_commands.get(path)
        responder = Responder(self._rest, interaction, not command or command.replies != "public")
        server, opens = cast(GuildView, event.server), getattr(event, "custom_id", "")
        if forms.is_opener(opens) and (
            ask := self._worker.engine.host.forms.get((event.origin.member.id, opens))
        ):  # without the engine, which may be what held the form up
            ask = self._worker.engine.translator(server, event.origin).effect(ask)
            self.lanes.add(responder, partial(_open_form, responder, ask))
            return lambda: None
        kinds = (Answer, Ask, Update) if event.origin.clicked else (Answer, Ask)
        handled: asyncio.Future[list[Delivery]] = asyncio.get_running_loop().create_future()

        def then(outcome: Outcome) -> None:
            fresh = (each for each in outcome.deliveries if not each.maybe_sent_already)
            answers = [each for each in fresh if isinstance(each.effect, kinds)]
            for each in answers:
                each.is_answering = True
            self.lanes.add(handled, partial(pass_on, answers))

        async def pass_on(answers: list[Delivery]) -> None:
            if openings := [it for each in answers for it in self.outbox.awaited_by(each.effect)]:
                await asyncio.wait(openings, timeout=THREAD_WAIT_SECONDS)
            if not handled.done():
                handled.set_result(answers)

        self.lanes.add(responder, partial(self._respond, responder, handled, server, event.origin))
        if path and not (command and self._worker.engine.state(event.server.id).runs(command.game)):
            self.sync_commands(server, force=True)  # Discord's list is not ours
        if complete:

            async def submit_completed() -> None:
                self.submit(await complete(), then)

            return partial(self.lanes.add, ("clicks", event.origin.member.id), submit_completed)
        if _uploads(event):
            return partial(self.lanes.add, handled, partial(self._download_and_submit, event, then))
        if isinstance(event, events.SlashCommand) and self.is_say(event):
            return partial(self._submit_said, event, then)
        return partial(self.submit, event, then)

    def is_say(self, event: events.SlashCommand) -> bool:
        return event.path == (self._worker.engine.host.say_name,)

    def _submit_said(self, event: events.SlashCommand, then: Callable[[Outcome], None]) -> None:
        late = self.is_late(event.server.id, event.origin.channel.id)
        self.submit(replace(event, late=late), then)

    async def autocomplete(
        self, interaction: Interaction[Any], event: events.SlashCommand, focused: str
    ) -> None:
        responder, worker = Responder(self._rest, interaction, private=True), self._worker
        question = (worker.engine, event, focused, worker.clock().now)
        found = worker.call(event.server.id, queries.suggestions, *question)
        with suppress(DiscordError):  # the player has typed on, and a newer request follows
            await responder.suggest(found.result() if await responder.in_time(found) else {})

    async def refuse_unseen_server(self, interaction: Interaction[Any]) -> None:
        text = md(tr("I can't see this server yet. Please try again in a minute."))
        language = language_of(str(interaction.locale))
        text = self._worker.engine.host.catalogues.translate(text, language)
        responder = Responder(self._rest, interaction, private=True)
        with suppress(DiscordError):
            await responder.send(Answer("", 0, Content(text), True))

    async def _download_and_submit(
        self, event: events.Event, then: Callable[[Outcome], None] | None
    ) -> None:
        for upload in (each for each in _uploads(event) if each.size <= MAX_UPLOAD_BYTES):
            data = await self._rest.transport.download(upload.url)
            upload.file = None if data is None else Attachment(upload.name, data)
        self.submit(event, then)

    def _send(
        self, event: events.Event, then: Callable[[Outcome], object] | None, outcome: Outcome
    ) -> None:
        if then:
            then(outcome)
        if outcome.erased and not isinstance(event, events.Erasure):
            self._on_erased()
        if not isinstance(server := event.server, GuildView):
            return
        for member in outcome.erased:
            self.outbox.erase(server, member)
        for delivery in outcome.deliveries:
            # What a failure handler sends may fail too, and must not call it again.
            delivery.tell_game = not isinstance(event, events.EffectFailed)
            if isinstance(delivery.effect, Run):
                self.slow_work.start(server.id, delivery.effect)
            else:
                self.outbox.add(server, delivery)
        for channel_id in outcome.unsettled:
            self.outbox.unsettle(channel_id, SETTLING_SECONDS)
        for channel_id in outcome.topics:
            self.topics.refresh(server, channel_id)
        if outcome.commands_changed or isinstance(event, events.ServerOnline):
            origin: events.Origin | None = getattr(event, "origin", None)
            self.sync_commands(server, channel_id=origin.channel.id if origin else None)

    async def _respond(
        self,
        responder: Responder,
        handled: asyncio.Future[list[Delivery]],
        server: GuildView,
        origin: events.Origin,
    ) -> None:
        if not await responder.in_time(handled):
            with suppress(DiscordError):  # the answers will fail too, and are dealt with there
                await responder.defer()
        # Updates go first: once there is an answer, Discord would apply them to that instead.
        for delivery in sorted(await handled, key=lambda each: _ORDER.index(type(each.effect))):
            effect, message_id = cast(Answer | Ask | Update, delivery.effect), None
            if not isinstance(effect, Ask) and (
                places := self._worker.engine.state(server.id).places
            ):
                effect = replace(effect, content=name_threads(effect.content, places))
            try:
                delivery.pages = await responder.send(effect)
                message_id = delivery.pages[-1] if delivery.pages else 0
            except DiscordError as error:
                delivery.maybe_sent_already = responder.is_unsure
                where = {"game": effect.game, "server": server.id}
                log.warning("interaction not answered", detail=str(error), **where)
            except Exception as error:
                report(error, "sending failed", game=effect.game, server=server.id)
            if message_id and getattr(effect, "is_echo", False):
                self._worker.engine.host.echoes[message_id] = origin.id
            self.outbox.answered(server, delivery, message_id)
        with suppress(DiscordError):
            if responder.owes_message:
                done = Answer(HOST.name, origin.channel.id, Content(md(tr("Done."))), private=True)
                await responder.send(self._worker.engine.translator(server, origin).effect(done))
            await responder.finish()


async def _open_form(responder: Responder, ask: Ask) -> None:
    with suppress(DiscordError):  # the button is still there
        await responder.send(ask)


def _uploads(event: events.Event) -> Sequence[Upload]:
    if isinstance(event, events.SlashCommand):
        return [value for value in event.options.values() if isinstance(value, Upload)]
    return event.uploads if isinstance(event, events.MessagePosted) else ()
