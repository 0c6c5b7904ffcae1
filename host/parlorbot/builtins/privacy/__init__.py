"""This plugin adds `/privacy`, with which anyone gets a copy of their data or erases it."""

import io
import json
import zipfile
from typing import Any

from parlorbot import Button, Context, File, Game, Refused, hookimpl, md, tr
from parlorbot.admin import KEPT_DAYS, Admin

privacy = Game(
    "privacy",
    title="Privacy",
    description=tr("See or erase what this bot knows of you."),
    rules=tr(
        "I store your id and name once you play, and what each game needs: your scores, and the "
        "moves of games that are running. I don't store chat. A server's data is erased "
        "{days} days after it removes me."
    ).format(days=KEPT_DAYS),
    always_on=True,
)

_ZIP_ABOVE_BYTES = 4_000_000


@privacy.command(replies="private", bare="never")
def export(ctx: Context) -> None:
    """Get a copy of everything that this bot has stored about you, in every server."""
    tables = {
        table: [{name: _portable(it) for name, it in row.items()} for row in rows]
        for table, rows in Admin(ctx).export_member(ctx.member).items()
    }
    data = json.dumps(tables, indent=1, ensure_ascii=False, default=str).encode()
    ctx.reply(
        md(tr("Here is what I have stored about you. `/privacy forget` erases it.")),
        File("my-data.json", data) if len(data) < _ZIP_ABOVE_BYTES else _zipped(data),
    )


@privacy.command(replies="quiet", bare="never")
def forget(ctx: Context) -> None:
    """Erase everything that this bot has stored about you, in every server."""
    ctx.reply(
        md(
            tr(
                "This erases your scores, characters and place in any game, **in every server**, "
                "and can't be undone. A ban stays in force. For a copy first, use "
                "`/privacy export`."
            )
        ),
        Button(tr("Erase my data"), decide, ctx.member.id, True, style="danger"),
        # Translators: keep my data.
        Button(tr("Keep it"), decide, ctx.member.id, False),
    )


@privacy.button(replies="quiet")
def decide(ctx: Context, member_id: int, erase: bool) -> None:
    if ctx.member.id != member_id:
        raise Refused(md(tr("That choice is someone else's. For your own, use `/privacy forget`.")))
    if erase:
        Admin(ctx).forget_member(ctx.member)
        ctx.update(tr("Your data is erased. If you play again, you start afresh."))
    else:
        ctx.update(tr("Nothing was erased."))


@hookimpl
def register_game() -> Game:
    return privacy


def _portable(value: Any) -> Any:
    """Write an id as a string, since many readers of JSON would round it."""
    if isinstance(value, bytes | memoryview):
        return value.hex()
    return str(value) if isinstance(value, int) and abs(value) >= 2**53 else value


def _zipped(data: bytes) -> File:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("my-data.json", data)
    return File("my-data.zip", buffer.getvalue())
