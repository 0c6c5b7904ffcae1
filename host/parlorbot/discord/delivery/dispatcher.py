"""This module hands events to the engine, and what comes of them to the right sender."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import disnake
from disnake.interactions.base import Interaction

from parlorbot.api import Attachment, md
from parlorbot.commands.arguments import MAX_UPLOAD_BYTES, Upload
from parlorbot.discord.delivery.command_sync import CommandSync
from parlorbot.discord.delivery.interactions import Responder
from parlorbot.discord.delivery.lanes import Lanes
from parlorbot.discord.delivery.outbox import Outbox
from parlorbot.discord.delivery.rest import RestClient
from parlorbot.discord.delivery.topics import Topics
from parlorbot.discord.delivery.transport import DiscordError
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import delivery_store, events, queries
from parlorbot.engine.effects import Answer, Content, Post, Update
from parlorbot.engine.engine import Outcome
from parlorbot.engine.faults import log
from parlorbot.engine.worker import Worker

Answered = asyncio.Future[dict[int, int | None]]
"""Done once an interaction is answered. Has the message id of each `Answer` sent, by its `id`."""


@dataclass(eq=False)
class Dispatcher:
    """The dispatcher submits events, and sends on the effects in each outcome."""

    _rest: RestClient
    _worker: Worker
    _client: disnake.Client
    _on_erased: Callable[[], None]

    def __post_init__(self) -> None:
        self.lanes, self.topics = Lanes(), Topics(self._rest, self._worker)
        self._outbox = Outbox(self._rest, self._worker, self._client, self.lanes, self.submit)
        self._commands = CommandSync(self._rest, self._worker, self.lanes)

    def submit(self, event: events.Event) -> None:
        self._worker.submit(event, partial(self._send, event, None))

    def handle(
        self, event: events.Event, answered: Answered | None = None
    ) -> asyncio.Future[Outcome]:
        """Submit an event, and give a future of what came of it."""
        handled: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()

        def done(outcome: Outcome) -> None:
            self._send(event, answered, outcome)
            if not handled.done():
                handled.set_result(outcome)

        self._worker.submit(event, done)
        return handled

    def release(self, server_id: int, first: Iterable[events.Event]) -> None:
        """Let a held server's events run, with these ahead of them."""
        self._worker.release(server_id, [(each, partial(self._send, each, None)) for each in first])

    async def drain(self) -> None:
        """Wait until every event is handled, and all that came of them is sent."""
        while self._worker.waiting or self.lanes.waiting():
            await asyncio.gather(*(self._worker.call(each, int) for each in self._worker.waiting))
            await self.lanes.drain()

    def sync_commands(self, server: GuildView | None, force: bool = False) -> None:
        assert self._client.application_id, "known from the moment the gateway is ready"
        self._commands.request(self._client.application_id, server, force)

    def message(self, event: events.MessagePosted) -> None:
        if event.uploads and self._worker.engine.wants_uploads(event):
            self.lanes.add(event.message, partial(self._download_and_handle, event, None))
        else:
            self.submit(event)

    def interaction(
        self, interaction: Interaction[Any], event: events.SlashCommand | events.Click
    ) -> None:
        path = event.path if isinstance(event, events.SlashCommand) else ()
        command = self._worker.engine.host.slash_commands.get(path)
        responder = Responder(self._rest, interaction, not command or command.replies != "public")
        answered: Answered = asyncio.get_running_loop().create_future()
        # Submitted now, not from a task, so that it keeps its place among the server's events.
        handled: asyncio.Future[Outcome]
        if _uploads(event):
            handled = asyncio.create_task(self._download_and_handle(event, answered))
        else:
            handled = self.handle(event, answered)
        self.lanes.add(responder, partial(self._respond, responder, handled, answered))
        if path and not (command and self._worker.engine.state(event.server.id).runs(command.game)):
            self.sync_commands(cast(GuildView, event.server), force=True)  # its list is not ours

    async def autocomplete(
        self, interaction: Interaction[Any], event: events.SlashCommand, focused: str
    ) -> None:
        responder, worker = Responder(self._rest, interaction, private=True), self._worker
        question = (worker.engine, event, focused, worker.clock())
        found = worker.call(event.server.id, queries.suggestions, *question)
        with suppress(DiscordError):  # the player has typed on, and a newer request follows
            await responder.suggest(found.result() if await responder.in_time(found) else {})

    async def refuse_unseen_server(self, interaction: Interaction[Any]) -> None:
        text = md("I can't see this server yet. Please try again in a minute.")
        responder = Responder(self._rest, interaction, private=True)
        with suppress(DiscordError):
            await responder.answer(Answer("", 0, Content(text), True))

    async def _download_and_handle(self, event: events.Event, answered: Answered | None) -> Outcome:
        for upload in _uploads(event):
            if upload.size <= MAX_UPLOAD_BYTES:
                with suppress(DiscordError):  # the engine tells the player
                    data = await self._rest.transport.download(upload.url)
                    upload.file = Attachment(upload.name, data)
        return await self.handle(event, answered)

    def _send(self, event: events.Event, answered: Answered | None, outcome: Outcome) -> None:
        if outcome.erased and isinstance(event, events.Click):
            self._on_erased()
        if not isinstance(server := event.server, GuildView):
            return
        for effect in outcome.effects:
            if not isinstance(effect, Answer | Update):
                # What a failure handler sends may fail too, and must not call it again.
                self._outbox.add(server, effect, not isinstance(event, events.EffectFailed))
            elif answered and isinstance(effect, Answer):
                # The answer itself skips the channel's queue. This keeps its place in it.
                self.lanes.add(
                    effect.channel_id, partial(self._record_answer, server, effect, answered)
                )
        for channel_id in outcome.topics:
            self.topics.refresh(server, channel_id)
        if outcome.commands_changed:
            self.sync_commands(server)

    async def _respond(
        self, responder: Responder, handled: asyncio.Future[Outcome], answered: Answered
    ) -> None:
        sent: dict[int, int | None] = {}
        try:
            if not await responder.in_time(handled):
                with suppress(DiscordError):  # the answers will fail too, and are dealt with there
                    await responder.defer()
            outcome = await handled
            # Updates go first: once there is an answer, Discord would apply them to that instead.
            for effect in sorted(outcome.effects, key=lambda each: isinstance(each, Answer)):
                try:
                    if isinstance(effect, Update):
                        await responder.update(effect)
                    elif isinstance(effect, Answer):
                        sent[id(effect)] = await responder.answer(effect)
                except DiscordError as error:
                    if error.is_temporary:  # it may be there, and must not be posted again
                        sent[id(effect)] = None
                    where = {"game": effect.game, "server": outcome.server.id}
                    log.warning("interaction not answered", detail=str(error), **where)
            with suppress(DiscordError):
                await responder.finish()
        finally:
            if not answered.done():
                answered.set_result(sent)

    async def _record_answer(self, server: GuildView, answer: Answer, answered: Answered) -> None:
        """Remember a keyed answer, or post a public one that failed: its move counted anyway."""
        sent = await answered
        if id(answer) not in sent and not answer.private:
            post = Post(answer.game, answer.channel_id, answer.content, answer.key)
            await self._outbox.send(server, post)
        elif answer.key and (message_id := sent.get(id(answer))):
            save = delivery_store.save_message
            await self._worker.call(server.id, save, server.id, answer, answer.key, message_id)


def _uploads(event: events.Event) -> Sequence[Upload]:
    if isinstance(event, events.SlashCommand):
        return [value for value in event.options.values() if isinstance(value, Upload)]
    return event.uploads if isinstance(event, events.MessagePosted) else ()
