"""`/privacy`: anyone may have a copy of their data, or have it erased."""

import io
import json
import zipfile
from typing import Any

from parlorbot import Button, Context, File, Game, Refused, md
from parlorbot.engine import ownership
from parlorbot.engine.servers import KEPT_DAYS
from parlorbot.engine.switchboard import Switchboard

privacy = Game(
    "privacy",
    title="Privacy",
    description="See or erase what this bot knows of you.",
    rules=(
        "I store your id and name once you play, and what each game needs: your scores, and the "
        "moves of games that are running. I don't store chat. A server's data is erased "
        f"{KEPT_DAYS} days after it removes me."
    ),
)

PAUSE_SECONDS = 60
_ZIP_ABOVE_BYTES = 4_000_000


@privacy.command(replies="private", bare="never")
def export(ctx: Context) -> None:
    """Get a copy of everything that this bot has stored about you, in every server."""
    _pace(ctx, "export")
    tables = {
        table._meta.table_name: [{name: _portable(it) for name, it in row.items()} for row in rows]
        for table in Switchboard.of(ctx).host.models
        if (rows := ownership.rows_of(table, ctx.member.id))
    }
    data = json.dumps(tables, indent=1, ensure_ascii=False, default=str).encode()
    ctx.reply(
        md("Here is what I have stored about you. `/privacy forget` erases it."),
        File("my-data.json", data) if len(data) < _ZIP_ABOVE_BYTES else _zipped(data),
    )


@privacy.command(replies="quiet", bare="never")
def forget(ctx: Context) -> None:
    """Erase everything that this bot has stored about you, in every server."""
    ctx.reply(
        md(
            "This erases your scores, characters and place in any game, **in every server**, and "
            "can't be undone. A ban stays in force. For a copy first, use `/privacy export`."
        ),
        Button("Erase my data", decide, ctx.member.id, True, style="danger"),
        Button("Keep it", decide, ctx.member.id, False),
    )


@privacy.button(replies="quiet")
def decide(ctx: Context, member_id: int, erase: bool) -> None:
    if ctx.member.id != member_id:
        raise Refused(md("That choice is someone else's. For your own, use `/privacy forget`."))
    if erase:
        _pace(ctx, "forget")
        Switchboard.of(ctx).forget_everywhere(member_id)
        ctx.update("Your data is erased. If you play again, you start afresh.")
    else:
        ctx.update("Nothing was erased.")


def _pace(ctx: Context, what: str) -> None:
    """Both read every table, while every game waits."""
    throttle = Switchboard.of(ctx).host.throttle
    if not throttle.allows_once(ctx.member.id, what, PAUSE_SECONDS, ctx.now):
        raise Refused("You can do that once a minute. Please try again shortly.")


def _portable(value: Any) -> Any:
    """Many readers of JSON would round an id."""
    if isinstance(value, bytes | memoryview):
        return value.hex()
    return str(value) if isinstance(value, int) and abs(value) >= 2**53 else value


def _zipped(data: bytes) -> File:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("my-data.json", data)
    return File("my-data.zip", buffer.getvalue())
