"""These functions turn a handler's parts into a message, and address a reply to a player."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from parlorbot.api import Button, Embed, File, Form, GameError, Menu, Part, Ping, Row, md, tr
from parlorbot.api.controls import MAX_ROW
from parlorbot.commands.signatures import Replies
from parlorbot.engine.callbacks import CustomId, check_arguments, find_handler
from parlorbot.engine.effects import Answer, Content, Control, DirectMessage, Effect, Post
from parlorbot.engine.events import Origin
from parlorbot.engine.spec import GameSpec

_DM_CLOSED = tr(
    "{player}, I couldn't DM you. Use the slash command instead, or allow DMs from this server."
)
_DM_CLOSED_TO_REFUSAL = tr(
    "{player}, that didn't count, and I couldn't DM you why. Use the slash command instead, or "
    "allow DMs from this server."
)


def compose(game: GameSpec, blank: CustomId, parts: Iterable[Part], ping: Ping = ()) -> Content:
    """Sort and check the parts. `blank` has what all their controls' ids have in common."""
    texts, embeds, files = [], [], []
    rows: list[list[Control]] = []
    has_room = False  # loose buttons share a row with each other only

    def add(control: Button | Menu) -> None:
        rows[-1].append((_custom_id(game, blank, control, sum(map(len, rows))), control))

    for part in parts:
        match part:
            case str():
                texts.append(part)
            case Embed():
                embeds.append(part)
            case File():
                files.append(part)
            case Button() | Menu() | Row():
                if not (has_room and isinstance(part, Button)):
                    rows.append([])
                for each in part.buttons if isinstance(part, Row) else [part]:
                    add(each)
                has_room = isinstance(part, Button) and len(rows[-1]) < MAX_ROW
            case Form():
                raise GameError("A Form is not part of a message. Open it with ctx.ask.")
            case _:
                made_of = "A message is made of str, Embed, Button, Row, Menu and File"
                raise GameError(f"{made_of}, not {type(part).__name__}.")
    text = md("\n").join(filter(None, texts))
    if not (text.strip() or embeds or files or rows):
        raise GameError("A message can't be empty.")
    pinged = dict.fromkeys(each if isinstance(each, int) else each.id for each in ping)
    return Content(text, tuple(embeds), tuple(map(tuple, rows)), tuple(files), tuple(pinged))


def _custom_id(game: GameSpec, blank: CustomId, control: Button | Menu, position: int) -> str:
    if isinstance(control, Button) and control.url:
        return ""
    if control.disabled and not control.handler:
        return blank._replace(position=position).encode()
    if blank.server and isinstance(control, Menu) and control.offers:
        raise GameError("A DM has no members, roles or channels to offer. List the options.")
    found = find_handler(game.buttons, control.handler, "button")
    check_arguments(found, control.args, *[[]] * isinstance(control, Menu))
    return blank._replace(handler=found.name, position=position, args=control.args).encode()


def reply_to(
    origin: Origin,
    game: GameSpec,
    write: Callable[[bool], Content],
    replies: Replies,
    *,
    refused: bool = False,
) -> Effect:
    """Make the effect that answers a player as they asked. `write(for_dm)` composes it."""
    if origin.message is None or (origin.is_said and (refused or replies == "private")):
        is_private = replies != "public" or origin.in_dm
        dm_to = origin.member.id if origin.in_dm else 0
        return Answer(game.name, origin.channel.id, write(origin.in_dm), is_private, dm_to=dm_to)
    content = write(False)
    if replies != "private":
        return Post(game.name, origin.channel.id, content, reply_to=origin.message.id)
    if content.rows:
        # What the table should see must not be answered in a DM.
        named = (it.handler for row in content.rows for _, it in row if it.handler)
        is_public = any(
            find_handler(game.buttons, it, "button").replies == "public" for it in named
        )
        hint = md("\n").join(
            filter(None, [content.text, tr("For the buttons, use the slash command.")])
        )
        content = replace(content, text=hint, rows=())
        with suppress(GameError):  # not every control works in a DM
            content = content if is_public else write(True)
    notice = Content(md(_DM_CLOSED_TO_REFUSAL if refused else _DM_CLOSED, player=origin.member))
    return DirectMessage(game.name, origin.channel.id, origin.member.id, content, notice)
