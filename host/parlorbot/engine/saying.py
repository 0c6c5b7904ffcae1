"""Without the Message Content intent, players write to a game with `/say` or a mention.

Either becomes the message that the player would have typed, so a game needs nothing more.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from parlorbot.api import Context, Markdown, Message, Refused, Rest, clip, md, tr
from parlorbot.commands import arguments, names, signatures
from parlorbot.commands.signatures import Command
from parlorbot.engine import events
from parlorbot.engine.context import EventContext, transaction_of
from parlorbot.engine.effects import Answer, Content, Delete, Post, React
from parlorbot.engine.host import Host
from parlorbot.engine.spec import HOST, GameSpec
from parlorbot.engine.state import ServerState
from parlorbot.engine.transaction import Transaction

NOBODY_LISTENS = tr("No game here is waiting for that. See `/help` for what you can play.")
_HOW = tr("I can't read ordinary messages. To play, use {command}, or start yours with {bot}.")

_LONGEST, _LONGEST_SHOWN = 2000, 100
_MEMBER_SECONDS, _CHANNEL_SECONDS, _NEW_GAME_SECONDS = 300, 20, 3600
"""The advice is repeated after so long: to one member, in one channel, and as a game begins."""

_QUESTIONS = frozenset({"help", "rules", "status", "stats", "leaderboard"})
"""After a mention these are commands. Other names, such as "top", are more likely moves."""


def say(ctx: Context, text: Rest) -> None:
    """Answer the command's text form. The slash command has become a message by now."""
    raise Refused(_advice(transaction_of(ctx)))


def tool(others: Sequence[GameSpec]) -> GameSpec:
    """Make the tool that has `/say`. It takes another name if a plugin has that one."""
    taken = {name for it in others for name in (it.name, *(c.slash[0] for c in it.commands))}
    name = "parlorbot-say" if "say" in taken else "say"
    summary = tr("Say something to this channel's game, for everyone to see.")
    about = tr("What you would type, such as your word.")
    parameters = tuple(replace(each, help=about) for each in signatures.read_parameters(say))
    command = Command(
        say, name, (name,), (), (name,), summary, parameters, False, "public", "never", True, None
    )
    return GameSpec(name, "Say", summary, always_on=True, commands=(command,))


def as_typed(event: events.Event, host: Host, state: ServerState) -> events.Event:
    """Get what the event would have been, had the player typed it and the bot been able to read."""
    match event:
        case events.SlashCommand() if event.path == (host.say_name,):
            text = str(event.options.get("text", ""))[:_LONGEST].strip()
            text = _without_say(re.sub(rf"^<@!?{host.bot_id}>\s*(?=\S)", "", text), host)
            said = Message(event.origin.id, text, event.late)
            origin = replace(event.origin, message=said, is_said=True)
            return events.MessagePosted(event.server, origin, said)
        case events.MessagePosted():
            holder = state.running(state.holder(event.origin.channel.id))
            text = _without_mention(event.message.text, host, state)
            if holder and holder.reads_chat:
                if text != event.message.text:
                    text = _as_meant(text, holder, host, state)
                said = replace(event.message, text=text)
                return replace(event, origin=replace(event.origin, message=said), message=said)
        case events.MessageEdited():
            return replace(event, text=_without_mention(event.text, host, state))
        case events.WebhookPosted():
            text = _without_mention(event.message.text, host, state)
            return replace(event, message=replace(event.message, text=text))
    return event


def is_blank(event: events.Event, state: ServerState) -> bool:
    """True for an edit or a webhook's message that tells nothing, since its text is withheld."""
    if isinstance(event, events.MessageEdited):
        # The last move could be read, so if it no longer can, it has changed.
        claim = state.claims.get(event.channel_id)
        return not event.text and event.message_id != (claim and claim.last_move_id)
    return isinstance(event, events.WebhookPosted) and not event.message.text


def advise_writer(txn: Transaction) -> None:
    """Now and then, tell whoever writes what the bot can't read how to be heard."""
    origin, once = txn.acting(), txn.host.throttle.allows_once
    here = origin.channel.id
    if once(origin.member.id, f"unread in {here}", _MEMBER_SECONDS, txn.now):
        txn.unsettled.add(here)  # the others can read it, and may take it for a move
        if once(here, "unread", _CHANNEL_SECONDS, txn.now):
            txn.effects.append(Post(HOST.name, here, Content(_advice(txn)), reply_to=origin.id))


def advise_new_channels(txn: Transaction, before: ServerState) -> None:
    """Say how to play wherever a game has just begun to listen, since its prompts say "type"."""
    for here in txn.state.claims.keys() - before.claims.keys():
        game = txn.state.running(txn.state.holder(here))
        once = txn.host.throttle.allows_once
        if game and game.reads_chat and once(here, "new game", _NEW_GAME_SECONDS, txn.now):
            txn.effects.append(Post(HOST.name, here, Content(md("-# {}", _advice(txn)))))


def show(
    game: GameSpec, run: Callable[[Transaction], object], text: str, secret: bool, txn: Transaction
) -> None:
    """Run what `/say` led to, after an echo that stands for the message and bears its reactions."""
    origin = txn.acting()
    line = md("{}: **{}**", origin.member, _echo(txn, game, text))
    with txn.without_message():
        EventContext(txn, game, origin.channel).reply(line)
    echo = cast(Answer, txn.effects.pop())
    run(txn)
    marks = [it for it in txn.effects if type(it) is React and it.message_id == origin.id]
    deletions = [it for it in txn.effects if type(it) is Delete and it.target == origin.id]
    line = md(" ").join([line, *dict.fromkeys(Markdown(each.emoji) for each in marks)])
    echo = replace(echo, content=Content(line), private=secret or bool(deletions), is_echo=True)
    txn.effects[:] = [echo, *(it for it in txn.effects if it not in (*marks, *deletions))]


def _echo(txn: Transaction, game: GameSpec, text: str) -> str:
    if line := names.command_line(text, txn.state.prefix, txn.host.bot_id):
        # What follows a command's name may be anything, and its answer says what it did.
        name, *rest = line.split()
        return txn.state.prefix + name + " …" * bool(rest)
    text = clip(" ".join(text.split()), _LONGEST_SHOWN)
    for handler in game.listeners.get("echo", ()):
        text = handler(EventContext(txn, game, txn.acting().channel), text)
    return text or "…"


def _without_mention(text: str, host: Host, state: ServerState) -> str:
    """Take off a leading mention. With one further on, it is only talk about the bot."""
    before, *after = re.split(f"<@!?{host.bot_id}>", text, maxsplit=1)
    if not after or names.command_line(before, state.prefix, host.bot_id):
        return text
    return "" if before.strip() else _without_say(after[0].strip(), host)


def _without_say(text: str, host: Host) -> str:
    """Take off a `/say` from someone who has followed both halves of the advice."""
    return re.sub(rf"(?i)^/{host.say_name}\s+", "", text)


def _as_meant(text: str, holder: GameSpec, host: Host, state: ServerState) -> str:
    """Whoever asks the bot for help, or names one of the game's commands, isn't making a move."""
    line = text.removeprefix("/")  # a slash command that was sent as a message
    tools = (each for tool in host.always_on.values() for each in tool.commands)
    commands = [*holder.commands, *tools]
    word = line.casefold().rstrip("!?.")
    if word in _QUESTIONS and (word == "rules" or any((word,) in it.bare_names for it in commands)):
        return state.prefix + word
    match line.casefold().split():
        case ["help", name] if state.runs(name):
            return state.prefix + line
        case [holder.name, *rest] if any(
            it and tuple(rest[: len(it)]) == it
            for each in holder.commands
            for it in each.text_names
        ):
            return state.prefix + line
        case ["help", *_]:
            return text
    calls = names.find_bare(commands, names.first_words(line), held=True)
    return state.prefix + line if any(map(_is_no_move, calls)) else text


def _is_no_move(call: names.Call) -> bool:
    """True for a whole command that is more than one plain word, such as "check apple"."""
    is_more = not call.name.isalpha() or any(map(str.isalnum, call.arguments))
    return is_more and not call.command.unprefixed and arguments.fits(call.command, call.arguments)


def _advice(txn: Transaction) -> Markdown:
    ctx = EventContext(txn, txn.host.specs[txn.host.say_name], txn.server.id)
    return md(_HOW, command=ctx.mention_command(say), bot=md("<@{}>", txn.host.bot_id))
