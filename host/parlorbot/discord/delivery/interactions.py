"""This module answers slash commands and clicks."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import disnake
from disnake.interactions.base import Interaction

from parlorbot.api import File, clip
from parlorbot.discord.delivery.render import Page, render, render_edit, render_form
from parlorbot.discord.delivery.rest import DiscordError, RestClient
from parlorbot.discord.delivery.transport import Request
from parlorbot.engine.effects import Answer, Ask, Update

PATIENCE_SECONDS = 2.0
"""Discord allows three. After two the host asks for more time."""

_MESSAGE, _THINKING, _NO_MESSAGE, _UPDATE, _CHOICES, _FORM = 4, 5, 6, 7, 8, 9
_ALREADY_ACKNOWLEDGED = 40060
_RETRY_DELAYS = (0.1, 0.3, 0.5, 2, 5)
_LONGEST_WAIT_SECONDS = 10
_EPHEMERAL = {"flags": 64}
_CALLBACK = "/interactions/{interaction_id}/{token}/callback"
_WEBHOOK = "/webhooks/{application_id}/{token}"
_ORIGINAL = _WEBHOOK + "/messages/@original"


class Responder:
    """A responder answers one interaction: once, in time, and to the right audience."""

    def __init__(self, rest: RestClient, interaction: Interaction[Any], private: bool) -> None:
        """`private` is what the command declared. A deferral fixes it before any reply exists."""
        self._rest = rest
        self._ids = {
            "interaction_id": interaction.id,
            "application_id": interaction.application_id,
            "token": interaction.token,
        }
        self._is_click = getattr(interaction, "message", None) is not None  # or a form from one
        self._is_form = interaction.type is disnake.InteractionType.modal_submit
        self._in_dm = interaction.guild_id is None  # where a private message would only vanish
        self._private = private and not self._in_dm
        self._deadline = asyncio.get_running_loop().time() + PATIENCE_SECONDS
        self._acknowledged = False
        self._thinking = False
        self.is_unsure = False
        """True if a request that failed may have got through. One that was refused has not."""

    async def in_time(self, work: asyncio.Future[Any]) -> bool:
        """Wait for `work`, but only for as long as Discord will."""
        await asyncio.wait([work], timeout=self._deadline - asyncio.get_running_loop().time())
        return work.done()

    async def defer(self) -> None:
        if self._is_click:  # shows nothing, so it suits any reply that may follow
            await self._acknowledge(_NO_MESSAGE)
        else:
            await self._acknowledge(_THINKING, _EPHEMERAL if self._private else {})
            self._thinking = True

    async def send(self, effect: Answer | Ask | Update) -> list[int]:
        """Send an answer, and give the ids of its messages, or a form or an update."""
        if isinstance(effect, Answer):
            return [await self._send(page, effect.private) for page in render(effect.content)]
        if isinstance(effect, Ask):
            if self._acknowledged or self._is_form:
                await self._send(render(effect.opener)[0], private=True)
            else:
                await self._acknowledge(_FORM, render_form(effect))
            return []
        page, *more = render_edit(effect.content)
        if self._acknowledged:
            await self._request("PATCH", _ORIGINAL, page.json, page.files)
        else:
            await self._acknowledge(_UPDATE, page.json, page.files)
        for each in more:  # a private message's further controls
            await self._send(each, private=True)
        return []

    @property
    def owes_message(self) -> bool:
        """True if Discord would show an error, were no message sent."""
        return self._thinking or not (self._acknowledged or self._is_click)

    async def finish(self) -> None:
        """Acknowledge a click that nothing else has answered."""
        if not self._acknowledged:
            await self._acknowledge(_NO_MESSAGE)

    async def suggest(self, labels: Mapping[str, str]) -> None:
        choices = [
            {"name": clip(label.strip() or value, 100), "value": value}
            for value, label in labels.items()
        ]
        await self._acknowledge(_CHOICES, {"choices": choices})

    async def _send(self, page: Page, private: bool) -> int:
        private = private and not self._in_dm
        json = page.json | _EPHEMERAL if private else page.json
        if not self._acknowledged:
            receipt = await self._acknowledge(_MESSAGE, json, page.files)
            message = receipt and receipt.get("resource", {}).get("message")
            return _id_of(message or await self._request("GET", _ORIGINAL))
        if self._thinking:
            self._thinking = False
            if private == self._private:
                return _id_of(await self._request("PATCH", _ORIGINAL, page.json, page.files))
            # A follow-up would fill the "thinking…" message and take on its audience, so that
            # message is first completed and removed.
            await self._request("PATCH", _ORIGINAL, {"content": "…"})
            await self._request("DELETE", _ORIGINAL)
        return _id_of(await self._request("POST", _WEBHOOK, json, page.files))

    async def _acknowledge(self, kind: int, data: Any = None, files: Sequence[File] = ()) -> Any:
        self._acknowledged = True
        json = {"type": kind, "data": data} if data else {"type": kind}
        query = "?with_response=true" if kind == _MESSAGE else ""
        try:
            return await self._request("POST", _CALLBACK + query, json, files)
        except DiscordError as error:
            # An earlier try got through, and only its answer was lost. Or it may have.
            if error.code != _ALREADY_ACKNOWLEDGED and not (self.is_unsure and kind != _UPDATE):
                raise
            return None

    async def _request(
        self, method: str, template: str, json: Any = None, files: Sequence[File] = ()
    ) -> Any:
        request = Request(method, template, self._ids, json, files)
        delays = list(_RETRY_DELAYS)
        while True:
            try:
                return await self._rest.send(request)
            except DiscordError as error:
                self.is_unsure |= error.may_be_done
                # A follow-up takes no nonce, so only a 429 shows that it was not posted.
                is_safe = error.status == 429 if template == _WEBHOOK else error.is_temporary
                if not (delays and is_safe) or error.wait > _LONGEST_WAIT_SECONDS:
                    raise
                await asyncio.sleep(max(error.wait, delays.pop(0)))


def _id_of(message: Any) -> int:
    return int(message["id"])
