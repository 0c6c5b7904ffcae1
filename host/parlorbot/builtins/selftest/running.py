"""This module runs the checks in order and in time, then cleans up however they ended."""

import asyncio
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from parlorbot.admin import Program
from parlorbot.builtins.selftest import answers, channels, commands, members, messages
from parlorbot.builtins.selftest.cleaning import clean_up
from parlorbot.builtins.selftest.connecting import FINDING, GATEWAY, LOGIN, PORTAL, Connection
from parlorbot.builtins.selftest.fixes import NO_ANSWER
from parlorbot.builtins.selftest.recording import RecordingTransport
from parlorbot.builtins.selftest.report import Report, Row
from parlorbot.builtins.selftest.target import Target
from parlorbot.builtins.selftest.trial import Trial
from parlorbot.discord.disnake_internals import use_api
from parlorbot.environment import read_api_url, read_token
from parlorbot.logs import configure_logging

Checks = dict[str, Callable[[Trial], Awaitable[str | None]]]

CHECKING_SECONDS, CLEANING_SECONDS = 50, 15
_BESIDE_WAITING_SECONDS = 30
_AFTER_MEETING_SECONDS = 10
_INTERRUPTED = 130
_CLEAN_UP = "clean up"

_ALONE: Checks = {
    "post": messages.post,
    "gateway: hear it": messages.hear,
    "reply": messages.reply,
    "post once, by nonce": messages.post_once_by_nonce,
    "edit": messages.edit,
    "buttons and menus": messages.controls,
    "embed": messages.embed,
    "react": messages.react,
    "pin and unpin": messages.pin,
    "upload and download": messages.file,
    "catch up": messages.catch_up,
    "topic": channels.topic,
    "public thread": channels.public_thread,
    "private thread": channels.private_thread,
    "post once, by history": messages.post_once_by_history,
    "split and delete": messages.split_and_delete,
    "look up a member": members.look_up,
    "global commands": commands.everywhere,
    "server commands": commands.in_server,
}
_WITH_A_MEMBER: Checks = {
    "DM": members.dm,
    "thread member": channels.thread_member,
    "give and take a role": members.role,
}
_ROWS = [LOGIN, *PORTAL.values(), FINDING, GATEWAY, *_ALONE, answers.INVITATION, *answers.STEPS]
_ROWS += [*_WITH_A_MEMBER, _CLEAN_UP]


def selftest(program: Program, target: Target) -> int:
    token, api_url = read_token(program.environment), read_api_url(program.environment)
    has_intent, began = program.config.message_content, time.monotonic()
    use_api(api_url)
    configure_logging("critical", token)  # a log line has ids, and would be pasted with the table
    print("Testing. Ctrl+C stops it and cleans up.", file=sys.stderr)
    run = _Run(program, target, token)
    report = asyncio.run(run.all())
    facts = ["through DISCORD_API_URL" if api_url else "straight to Discord"]
    facts += [f"message_content {str(has_intent).lower()}", f"{time.monotonic() - began:.0f} s"]
    proxy = urlsplit(api_url or "").hostname or ""
    # A host of one word, such as `discord`, gives nothing away and may stand in the advice.
    print(report.text(facts, [token, proxy if "." in proxy or ":" in proxy else ""]))
    return _INTERRUPTED if run.was_interrupted else int(not report.passed)


class _Run:
    """A run has two stages, checking and cleaning up, and Ctrl+C ends only the one in hand."""

    def __init__(self, program: Program, target: Target, token: str) -> None:
        self._program, self._target, self._token = program, target, token
        self._trial: Trial | None = None
        self._stage: asyncio.Task[Any] | None = None
        self.was_interrupted = False

    async def all(self) -> Report:
        transport = RecordingTransport(self._token)
        report = Report(_ROWS, transport.exchanges)
        async with AsyncExitStack() as stack:
            stack.enter_context(_on_signals(self._interrupt))
            stack.push_async_callback(transport.close)
            about = self._program, self._target, self._token
            connection = Connection(*about, transport, report, stack)
            try:
                if not await self._check(connection, report):
                    late = f"Time ran out. {NO_ANSWER}"
                    report.cut_short = "It was interrupted." if self.was_interrupted else late
            finally:
                await self._clean_up(report)
        return report

    async def _check(self, connection: Connection, report: Report) -> bool:
        """False if cut short. A person's time starts when they are asked, however late that is."""
        if not await self._within(CHECKING_SECONDS, self._check_alone(connection, report)):
            return False
        seconds = self._target.wait + _BESIDE_WAITING_SECONDS
        return not self.was_interrupted and await self._within(
            seconds, self._check_with_people(connection, report, seconds)
        )

    async def _check_alone(self, connection: Connection, report: Report) -> None:
        self._trial = trial = await connection.open()
        if trial is None:
            return
        for name, check in _ALONE.items():
            await report.check(name, partial(check, trial))

    async def _check_with_people(
        self, connection: Connection, report: Report, seconds: float
    ) -> None:
        if (trial := self._trial) is None:
            return
        ends_at = asyncio.get_running_loop().time() + seconds
        if self._target.wait and "endpoint" not in connection.account.problems:
            await answers.meet(trial, report, ends_at - _AFTER_MEETING_SECONDS)
        else:
            why = "the endpoint would get it" if self._target.wait else "--wait is 0"
            report.rows[answers.INVITATION] = Row("skipped", note=why)
            answers.skip(report, "needs a person")
        for name, check in _WITH_A_MEMBER.items():
            await report.check(name, partial(check, trial))

    async def _clean_up(self, report: Report) -> None:
        if trial := self._trial:
            cleaning = report.check(_CLEAN_UP, partial(clean_up, trial))
            if not await self._within(CLEANING_SECONDS, cleaning):
                report.rows[_CLEAN_UP] = Row("FAILED", note="It didn't finish. See what is left.")
            report.leftovers = list(trial.undos)

    async def _within(self, seconds: float, work: Coroutine[Any, Any, object]) -> bool:
        """Run a stage. False if it was interrupted, or took longer than that."""
        self._stage = stage = asyncio.create_task(work)
        await asyncio.wait([stage], timeout=seconds)
        stage.cancel()
        await asyncio.wait([stage])
        if not stage.cancelled():
            stage.result()
        return not stage.cancelled()

    def _interrupt(self) -> None:
        if not self.was_interrupted:
            with suppress(OSError):  # the terminal may be gone
                print("Cleaning up. Another Ctrl+C gives that up.", file=sys.stderr)
        is_cleaning_up = self._trial and self._trial.is_cleaning_up
        if self._stage and (self.was_interrupted or not is_cleaning_up):
            self._stage.cancel()
        self.was_interrupted = True


@contextmanager
def _on_signals(handle: Callable[[], None]) -> Iterator[None]:
    """Hear Ctrl+C, SIGTERM and a closed terminal in a way that works on Windows too."""
    loop = asyncio.get_running_loop()
    hang_up = getattr(signal, "SIGBREAK" if sys.platform == "win32" else "SIGHUP")

    def hear(number: int, _: object) -> None:
        if number == hang_up:  # it comes from the shell too, and a second would end the cleaning
            signal.signal(number, signal.SIG_IGN)
        loop.call_soon_threadsafe(handle)

    numbers = [signal.SIGINT, signal.SIGTERM]
    numbers += [hang_up] * (signal.getsignal(hang_up) != signal.SIG_IGN)  # as under nohup
    before = {number: signal.signal(number, hear) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
