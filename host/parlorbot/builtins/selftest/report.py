"""This module runs one check at a time, and writes the table of what came of each."""

import asyncio
import platform
import re
import traceback
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Literal, NamedTuple

from parlorbot.admin import CannotRun
from parlorbot.builtins.selftest.fixes import REPORT_IT, explain
from parlorbot.builtins.selftest.recording import Exchange
from parlorbot.discord.delivery.refusals import Undelivered
from parlorbot.discord.delivery.rest import DiscordError

Result = Literal["ok", "skipped", "FAILED", "not run"]


class Skipped(Exception):
    """A check can't be made here, for the reason that this gives."""


class Failed(Exception):
    """A check has failed, and this gives the cause and the fix."""


def expect(is_so: object, what: str) -> None:
    """Fail unless what was read back is right. `what` names it, and must not quote it."""
    if not is_so:
        raise Failed(f"Discord accepted it, but {what} came back wrong. {REPORT_IT}")


class Row(NamedTuple):
    """A row is what came of one check."""

    result: Result
    answers: str = ""
    note: str = ""


class Report:
    """The report has a row for every check, also for those that were never reached."""

    def __init__(self, names: Iterable[str], exchanges: Sequence[Exchange]) -> None:
        self.rows = dict.fromkeys(names, Row("not run"))
        self._exchanges = exchanges
        self.leftovers: list[str] = []
        self.cut_short = ""
        """This says why the checks ended early, if they did."""

    @property
    def passed(self) -> bool:
        is_fine = all(row.result in ("ok", "skipped") for row in self.rows.values())
        return is_fine and not self.leftovers

    async def check(self, name: str, run: Callable[[], Awaitable[str | None]]) -> bool:
        """Run a check, which may return a note. False if it failed or was skipped."""
        start = len(self._exchanges)
        result: Result = "FAILED"
        try:
            note, result = await run() or "", "ok"
        except Skipped as why:
            note, result = str(why), "skipped"
        except (Failed, CannotRun) as why:
            note = str(why)
        except Undelivered as why:
            result = "skipped" if why.reason == "no_permission" else result
            note = why.detail or f"The message is gone. {REPORT_IT}"
        except DiscordError as error:
            note = explain(error, self._exchanges[start:])
        except asyncio.CancelledError:
            self.rows[name] = Row("not run", self._answers(start), "cut short")
            raise
        except Exception as error:  # its text could quote anything, so only its place is given
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{Path(frame.filename).name}:{frame.lineno}"
            note = f"{type(error).__name__} at {place}. {REPORT_IT}"
        self.rows[name] = Row(result, self._answers(start), note)
        return result == "ok"

    def _answers(self, start: int) -> str:
        return ", ".join(dict.fromkeys(each.outcome for each in self._exchanges[start:]))

    def text(self, facts: Sequence[str], secrets: Iterable[str]) -> str:
        versions = [f"{name} {version(name)}" for name in ("parlorbot", "disnake", "aiohttp")]
        machine = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
        lines = [", ".join([*versions, machine]), ", ".join(facts), ""]
        table = [("result", "check", "HTTP/code", "note")]
        fixes = []
        for name, (result, answers, note) in self.rows.items():
            table.append((result, name, answers, "" if result == "FAILED" else note))
            fixes += [f"- {name}: {note}"] * (result == "FAILED")
        widths = [max(len(row[column]) for row in table) for column in range(4)]
        lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        if fixes:
            lines += ["", "To fix:", *fixes]
        if self.leftovers:
            lines += ["", "This may be left, since it could not be removed:"]
            lines += [f"- {each}" for each in self.leftovers]
        counts = Counter(row.result for row in self.rows.values())
        total = ", ".join(f"{count} {result.lower()}" for result, count in counts.items())
        verdict = "Nothing failed" if self.passed else "The selftest did not pass"
        lines += ["", f"{self.cut_short} {verdict}: {total}.".strip()]
        text = "\n".join(lines)
        for secret in filter(None, secrets):  # in case a library's error has named one
            text = text.replace(secret, "[hidden]")
        return re.sub(r"[0-9]{15,}", "[id]", text)
