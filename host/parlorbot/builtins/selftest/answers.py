"""These checks answer whoever presses the selftest's buttons, or uses its slash command."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from parlorbot import Button, Text, md
from parlorbot.builtins.selftest.commands import TRY_ME
from parlorbot.builtins.selftest.messages import first, shows
from parlorbot.builtins.selftest.report import Report, Row, expect
from parlorbot.builtins.selftest.trial import Trial, retrying
from parlorbot.discord.delivery.interactions import Responder
from parlorbot.discord.delivery.rest import DiscordError
from parlorbot.discord.delivery.transport import Request
from parlorbot.discord.gateway import convert
from parlorbot.discord.gateway.inbox import SELFTEST
from parlorbot.discord.listener import Used
from parlorbot.engine.effects import Answer, Ask, Content, Post, Update

INVITATION = "ask for a person"

_ORIGINAL = "/webhooks/{application_id}/{token}/messages/@original"
_UNKNOWN_MESSAGE = 10008
_ANSWER, _UPDATE, _OPEN = "answer a click", "update on a click", "open a form"
_FORM, _SUGGEST, _COMMAND = "defer and update", "autocomplete", "defer and follow up"
_BUTTONS = {_ANSWER: "1. Answer me", _UPDATE: "2. Change this", _OPEN: "3. Open a form"}
_ASKING = (
    "To test my answers, press each button, send the form, and use /{command}. "
    "Whoever starts may get a DM, and be added to a thread for a moment."
)


async def meet(trial: Trial, report: Report, ends_at: float) -> None:
    """Ask for someone, and answer them until they have done it all or it is `ends_at`."""
    steps = dict(STEPS)
    skip(report, "nobody did this in time")

    async def invite() -> None:
        first(trial)
        await trial.deliver(Post(*trial.here, _invitation(trial, "")))

    if not await report.check(INVITATION, invite):
        return skip(report, "nobody could be asked")
    wait, loop = trial.target.wait, asyncio.get_running_loop()
    print(f"To test its answers too, press a button in Discord within {wait} s.", file=sys.stderr)
    until = min(loop.time() + wait, ends_at)
    while steps:
        try:
            async with asyncio.timeout_at(until):
                used = await trial.listener.interactions.get()
        except TimeoutError:
            break
        if step := STEPS.get(name := _step_of(trial, used)):
            trial.member_id, until = trial.member_id or used.author.id, ends_at
            row = report.rows[name]
            is_ok = await report.check(name, partial(step, trial, used))
            # Autocomplete comes with every letter, and Discord drops those that are overtaken.
            if name not in steps and (row.result == "ok") == (name == _SUGGEST):
                report.rows[name] = row
            steps.pop(name, None)
            if name == _OPEN and not is_ok and _FORM in steps:
                del steps[_FORM]
                report.rows[_FORM] = Row("skipped", note="the form didn't open")
    return None


def skip(report: Report, why: str) -> None:
    report.rows |= dict.fromkeys(STEPS, Row("skipped", note=why))


def _step_of(trial: Trial, used: Used) -> str:
    if used.data.get("name") == TRY_ME:
        return _SUGGEST if used.type.name == "application_command_autocomplete" else _COMMAND
    return str(used.data.get("custom_id", "")).removeprefix(_id(trial, ""))


def _id(trial: Trial, step: str) -> str:
    return f"{SELFTEST}{trial.mark}:{step}"


def _invitation(trial: Trial, news: str) -> Content:
    row = tuple((_id(trial, step), Button(label)) for step, label in _BUTTONS.items())
    return trial.content(_ASKING.format(command=TRY_ME) + news, rows=(row,))


async def _answer(trial: Trial, used: Used) -> None:
    content = trial.content("That worked. Only you can see this.")
    await Responder(trial.rest, used, True).send(Answer(*trial.here, content, private=True))
    message = await _original(trial, used, "GET")
    expect(message and shows(message, content) and message["flags"] & 64, "the private answer")


async def _update(trial: Trial, used: Used) -> None:
    content = _invitation(trial, "\nThis has been changed.")
    await Responder(trial.rest, used, True).send(Update(*trial.here, content))
    await _expect_original(trial, used, content)


async def _open_form(trial: Trial, used: Used) -> None:
    fields = (
        ("short", Text(1, 20, label="Just send this", value="hello")),
        ("long", Text(0, 100, label="Optional", hint="Leave it empty.", long=True)),
    )
    ask = Ask(*trial.here, _id(trial, _FORM), "Selftest", fields, Content(md("")))
    await Responder(trial.rest, used, True).send(ask)
    _require_accepted(trial)


async def _take_form(trial: Trial, used: Any) -> None:
    responder, content = Responder(trial.rest, used, True), _invitation(trial, "\nThe form came.")
    await responder.defer()
    await responder.send(Update(*trial.here, content))
    await _expect_original(trial, used, content)
    typed = convert.form(trial.server, used.author, used).answers or {}
    expect(typed.get("short"), "what was typed in the form")


async def _suggest(trial: Trial, used: Used) -> None:
    await Responder(trial.rest, used, True).suggest({"hello": "hello"})
    _require_accepted(trial)


async def _follow_up(trial: Trial, used: Used) -> None:
    """Defer in public and answer in private, which removes the placeholder first."""
    responder = Responder(trial.rest, used, private=False)
    leftover = f"the bot's answer to /{TRY_ME}. Delete it."
    with trial.changing(leftover, partial(_original, trial, used, "DELETE")):
        await responder.defer()
        _require_accepted(trial)
        await responder.send(Answer(*trial.here, trial.content("That worked."), private=True))
    sent = trial.transport.exchanges[-1].response.body
    expect(sent["flags"] & 64, "the private follow-up")
    del trial.undos[leftover]


async def _expect_original(trial: Trial, used: Used, content: Content) -> None:
    message = await _original(trial, used, "GET")
    expect(message and shows(message, content), "the updated message")


async def _original(trial: Trial, used: Used, method: str) -> Any:
    """Read or delete an interaction's first answer, if there is one."""
    ids = {"interaction_id": used.id, "application_id": used.application_id, "token": used.token}
    try:
        return await retrying(partial(trial.rest.send, Request(method, _ORIGINAL, ids)))
    except DiscordError as error:
        if error.code != _UNKNOWN_MESSAGE:
            raise
        return None


def _require_accepted(trial: Trial) -> None:
    """The bot plays on if an acknowledgement may have got through, but that proves nothing."""
    if not (last := trial.transport.exchanges[-1]).is_ok:
        status, _, body = last.response
        raise DiscordError(status, body.get("code", 0) if isinstance(body, dict) else 0)


STEPS: dict[str, Callable[[Trial, Used], Awaitable[None]]] = {
    _ANSWER: _answer,
    _UPDATE: _update,
    _OPEN: _open_form,
    _FORM: _take_form,
    _SUGGEST: _suggest,
    _COMMAND: _follow_up,
}
