"""This module removes what the selftest has made, and says what it could not."""

import asyncio
from functools import partial
from typing import Any

from parlorbot import Permission
from parlorbot.builtins.selftest.report import Failed
from parlorbot.builtins.selftest.trial import MESSAGE, MESSAGES, Trial
from parlorbot.discord.delivery.effect_sender import HISTORY, PAGE_SIZE

_READ = Permission.READ_MESSAGE_HISTORY
_SETTLING_SECONDS = 3
_MOST_PAGES = 5
_PIN_NOTICE = 6


async def clean_up(trial: Trial) -> None:
    """Try every undoing, whichever fail. Those that did stay in `trial.undos`."""
    trial.is_cleaning_up = True
    for channel_id in {each for each, _ in _posts(trial)} - trial.threads:
        place = "the channel" if channel_id == trial.channel_id else "the member's DMs"
        leftover = f"messages in {place} that mention the selftest, or a notice of its pin."
        advice = " Delete them." if channel_id == trial.channel_id else ""
        trial.undos[leftover + advice] = partial(_remove_messages, trial, channel_id)
    await trial.transport.settle(_SETTLING_SECONDS)
    await _all(*map(trial.undo, list(trial.undos)))


async def _remove_messages(trial: Trial, channel_id: int) -> None:
    answers = [body for each, body in _posts(trial) if each == channel_id]
    known = {int(body["id"]) for body in answers if body}
    deleted = {
        it.request.values.get("message_id")
        for it in trial.transport.exchanges
        if (it.request.method, it.request.template) == ("DELETE", MESSAGE) and it.is_ok
    }

    async def delete(message_ids: set[int]) -> None:
        ask = partial(trial.ask_unless_gone, "DELETE", MESSAGE, channel_id=channel_id)
        await _all(*(ask(message_id=each) for each in message_ids))

    async def delete_the_rest() -> None:
        """Find Discord's notices, and any post whose answer was lost."""
        if channel_id != trial.channel_id or trial.can(_READ):
            found = await _search(trial, channel_id, known)
            await delete(found - (known - deleted))
        elif None in answers:
            raise Failed(f"Finding a post that got no answer takes {_READ}.")

    await _all(delete(known - deleted), delete_the_rest())


async def _search(trial: Trial, channel_id: int, known: set[int]) -> set[int]:
    """List the selftest's messages. The running bot has the same author, so that can't tell."""
    found, after = set(), trial.newer_than
    for _ in range(_MOST_PAGES):
        page = await trial.ask("GET", HISTORY, channel_id=channel_id, after=after)
        for each in (it for it in page if int(it["author"]["id"]) == trial.listener.user.id):
            about = int((each.get("message_reference") or {}).get("message_id", 0))
            if trial.mark in each["content"] or (each["type"] == _PIN_NOTICE and about in known):
                found.add(int(each["id"]))
        if len(page) < PAGE_SIZE:
            break
        after = max(int(each["id"]) for each in page)
    return found


def _posts(trial: Trial) -> list[tuple[int, Any]]:
    """List the channel of each post that was not refused, with its message if that came back."""
    return [
        (int(str(it.request.values["channel_id"])), it.response.body if it.is_ok else None)
        for it in trial.transport.exchanges
        if it.request.template == MESSAGES and it.may_have_changed_something
    ]


async def _all(*work: Any) -> None:
    """See every piece of work through, and only then raise the first error."""
    for result in await asyncio.gather(*work, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result
