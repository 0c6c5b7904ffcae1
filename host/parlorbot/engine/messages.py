"""These functions turn a handler's parts into a message, and address a reply to a player."""

from collections.abc import Iterable

from parlorbot.api import Button, Embed, File, GameError, Menu, Part, Ping, md
from parlorbot.commands.signatures import Replies
from parlorbot.engine.callbacks import CustomId, check_arguments, find_handler
from parlorbot.engine.effects import Answer, Content, DirectMessage, Effect, Post
from parlorbot.engine.events import Origin
from parlorbot.engine.spec import GameSpec

_DM_CLOSED = "{}, I couldn't DM you. Use the slash command instead, or allow DMs from this server."


def compose(game: GameSpec, generation: int, parts: Iterable[Part], ping: Ping = ()) -> Content:
    texts, embeds, files = [], [], []
    controls: list[tuple[str, Button | Menu]] = []
    for part in parts:
        match part:
            case str():
                texts.append(part)
            case Embed():
                embeds.append(part)
            case File():
                files.append(part)
            case Button() | Menu():
                found = find_handler(game.buttons, part.handler, "button")
                check_arguments(found, part.args, with_picks=isinstance(part, Menu))
                custom_id = CustomId(game.name, generation, found.name, len(controls), part.args)
                controls.append((custom_id.encode(), part))
            case _:
                made_of = "A message is made of str, Embed, Button, Menu and File"
                raise GameError(f"{made_of}, not {type(part).__name__}.")
    text = md("\n").join(filter(None, texts))
    if not (text.strip() or embeds or files or controls):
        raise GameError("A message can't be empty.")
    pinged = dict.fromkeys(each if isinstance(each, int) else each.id for each in ping)
    return Content(text, tuple(embeds), tuple(controls), tuple(files), tuple(pinged))


def reply_to(
    origin: Origin, game: str, content: Content, replies: Replies, key: str | None = None
) -> Effect:
    """Make the effect that answers a player, in the way that suits how they asked."""
    if origin.message is None:
        return Answer(game, origin.channel.id, content, replies != "public", key)
    if replies != "private":
        return Post(game, origin.channel.id, content, key, origin.message.id)
    # Clicks in a DM belong to no server, so buttons would be dead there.
    hint = "For the buttons, use the slash command." if content.controls else ""
    text = md("\n").join(filter(None, [content.text, hint]))
    plain = Content(text, content.embeds, files=content.files)
    notice = md(_DM_CLOSED, origin.member)
    return DirectMessage(game, origin.channel.id, origin.member.id, plain, Content(notice))
