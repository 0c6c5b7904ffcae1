"""This module decides whose command a typed line is, whatever order the games were loaded in."""

from collections.abc import Iterable, Iterator

from parlorbot.api import Channel, Refused, listing, md
from parlorbot.commands import arguments, names
from parlorbot.commands.names import Call, TypedWords
from parlorbot.commands.signatures import Command
from parlorbot.engine.events import MessagePosted
from parlorbot.engine.host import Host
from parlorbot.engine.spec import RESERVED_NAMES, GameSpec
from parlorbot.engine.state import ServerState


def find_text(event: MessagePosted, host: Host, state: ServerState) -> Call | None:
    """Find the command. An unknown name is None, since other bots may share the prefix."""
    line = names.command_line(event.message.text, state.prefix, host.bot_id)
    if line is None:
        return None
    words = names.first_words(line)
    # Version 1's own names come before the games'. What else is always on yields to them.
    reserved = [each for each in host.always_on.values() if each.name in RESERVED_NAMES]
    if found := names.find_bare(_commands(reserved), words):
        return found[0]
    first = words[0][0].casefold()
    named = host.specs[first] if state.runs(first) else None
    if named and (named in reserved or not named.always_on):
        return _qualified(named, words, host, state)
    if call := _in_games(words, event.origin.channel, host, state):
        return call
    if named:
        return _qualified(named, words, host, state)
    return next(iter(names.find_bare(_commands(host.always_on.values()), words)), None)


def _in_games(words: TypedWords, channel: Channel, host: Host, state: ServerState) -> Call | None:
    found = names.find_bare(_commands(state.games), words)
    holder = state.running(state.holder(channel.id))
    if held := names.find_bare(holder.commands if holder else (), words, held=True):
        # Another game's "w store" is more likely meant than the holder's "w" with a stray word.
        outdone = found and len(found[0].name) > len(held[0].name)
        if not outdone or arguments.fits(held[0].command, held[0].arguments):
            return held[0]
    found = [it for it in found if state.allows(host.specs[it.command.game], channel)] or found
    if len(found) > 1:
        typed = sorted(f"{state.prefix}{each.command.game} {each.name}" for each in found)
        choices = listing((md("{:code}", each) for each in typed), "or")
        raise Refused(md("More than one game has that command. Try {}.", choices))
    return found[0] if found else None


def _qualified(game: GameSpec, words: TypedWords, host: Host, state: ServerState) -> Call:
    if call := names.find_qualified(host.commands_under(game), words, state.prefix):
        return call
    if state.runs("help"):
        raise Refused(md("See {:code} for its commands.", f"{state.prefix}help {game.name}"))
    raise Refused(md("Type {:code} to see its commands.", f"/{game.name}"))


def _commands(games: Iterable[GameSpec]) -> Iterator[Command]:
    return (command for game in games for command in game.commands)
