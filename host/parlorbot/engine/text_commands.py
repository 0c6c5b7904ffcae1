"""This module decides whose command a typed line is, whatever order the games were loaded in."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from parlorbot.api import Channel, Context, Markdown, Refused, Signpost, listing, md, tr
from parlorbot.commands import arguments, names
from parlorbot.commands.names import Call, TypedWords
from parlorbot.commands.signatures import Command
from parlorbot.engine import last_played
from parlorbot.engine.callbacks import call_handler
from parlorbot.engine.context import EventContext, transaction_of
from parlorbot.engine.events import MessagePosted
from parlorbot.engine.host import Host
from parlorbot.engine.spec import RESERVED_NAMES, GameSpec
from parlorbot.engine.state import ServerState

EVERY_GAMES_NAMES = frozenset({"rules", "status", "join", "start"})
"""Where a game is or was just played, these never mean another, even if it has no such command."""

_BEING_PLAYED = tr("{game} is being played here, and has no {command:code}.")
_JUST_PLAYED = tr("{game} was just played here, and has no {command:code}.")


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
    if call := _in_games(words, event, host, state):
        return call
    if named:
        return _qualified(named, words, host, state)
    if found := names.find_bare(_commands(host.always_on.values()), words):
        return found[0]
    if signposted := _find_signpost(words, event, state):
        _, signpost, call = signposted
        return Call(replace(call.command, handler=signpost.handler, parameters=()), call.name, "")
    return None


def _find_signpost(
    words: TypedWords, event: MessagePosted, state: ServerState
) -> tuple[GameSpec, Signpost, Call] | None:
    """Find a game that has this command only in its own channels, and points players there."""
    for game in () if event.origin.missed else state.games:
        signpost = next((each for each in game.offers if isinstance(each, Signpost)), None)
        if signpost and state.held_by(game.name) and state.allows(game, event.origin.channel):
            for call in names.find_bare(game.commands, words, held=True):
                is_its = call.command.bare == "held" and not call.command.managers
                if is_its and arguments.fits(call.command, call.arguments):
                    return game, signpost, call
    return None


def _past_signpost(call: Call, words: TypedWords, event: MessagePosted, state: ServerState) -> Call:
    """Let a signpost turn its own players away before another game's command of that name runs."""
    if call.name in EVERY_GAMES_NAMES or not (signposted := _find_signpost(words, event, state)):
        return call
    game, signpost, _ = signposted

    def run(ctx: Context, /, **values: object) -> None:
        try:
            signpost.handler(EventContext(transaction_of(ctx), game, ctx.channel))
        except Refused as refusal:
            raise Refused(refusal.reason + _for_another_game([call], state)) from None
        call_handler(call.command.handler, ctx, **values)

    return replace(call, command=replace(call.command, handler=run))


def _in_games(
    words: TypedWords, event: MessagePosted, host: Host, state: ServerState
) -> Call | None:
    channel, found = event.origin.channel, names.find_bare(_commands(state.games), words)
    ranks = _played_here(channel, event.message.sent_at, state)
    for games in ranks:
        if own := names.find_bare(_commands(games), words, held=True):
            # Another game's "w store" is more likely meant than the holder's "w" with a stray word.
            outdone = found and len(found[0].name) > len(own[0].name)
            if not outdone or arguments.fits(own[0].command, own[0].arguments):
                return _only(own, state)
    found = [it for it in found if state.allows(host.specs[it.command.game], channel)] or found
    name = found[0].name if found else " ".join(word[0] for word in words).casefold()
    is_a_tools = not found and names.find_bare(_commands(host.always_on.values()), words)
    if ranks and name in EVERY_GAMES_NAMES and not (is_a_tools or state.runs(name)):
        return _stand_in(ranks[0][0], name, found, channel, state)
    return _past_signpost(_only(found, state), words, event, state) if found else None


def _played_here(channel: Channel, now: float, state: ServerState) -> list[list[GameSpec]]:
    """Rank the channel's games: its holder, then those with matches, or else the last one."""
    holder = state.running(state.holder(channel.id))
    matches = (it for it in state.places.values() if it.channel == channel.id and not it.name)
    sharing = [*filter(None, map(state.running, dict.fromkeys(it.game for it in matches)))]
    if holder or sharing:
        return [each for each in ([holder] if holder else [], sharing) if each]
    last = state.running(last_played.recall(state, channel.id, now))
    return [[last]] if last and state.allows(last, channel) else []


def _stand_in(
    game: GameSpec, name: str, others: list[Call], channel: Channel, state: ServerState
) -> Call:
    """Answer for the channel's game, which has no such command, rather than run another's."""
    if name == "rules":
        guide, asked = state.running("help"), names.first_words(f"help {game.name}")
        if page := names.find_bare(guide.commands if guide else (), asked):
            return page[0]
        raise Refused(game.rules or game.description)
    is_held = state.holder(channel.id) == game.name
    is_on = is_held or state.has_matches_in(channel.id)
    news = md(
        _BEING_PLAYED if is_on else _JUST_PLAYED, game=game.title, command=state.prefix + name
    )
    advice = md(tr("Type {command:code} to see how to play."), command=f"{state.lead_in}rules")
    words = md("{} {}", news, advice if is_held else game.how_to_start or advice)
    raise Refused(words + _for_another_game(others, state) if others else words)


def _for_another_game(calls: list[Call], state: ServerState) -> Markdown:
    advice = md(tr("For another game, type {commands}."), commands=_choices(calls, state))
    return md("\n-# {}", advice)


def _only(found: list[Call], state: ServerState) -> Call:
    if len(found) > 1:
        shared = tr("More than one game has that command. Try {commands}.")
        raise Refused(md(shared, commands=_choices(found, state)))
    return found[0]


def _choices(calls: list[Call], state: ServerState) -> Markdown:
    typed = sorted(f"{state.lead_in}{each.command.game} {each.name}" for each in calls)
    return listing((md("{:code}", each) for each in typed), "or")


def _qualified(game: GameSpec, words: TypedWords, host: Host, state: ServerState) -> Call:
    if call := names.find_qualified(host.commands_under(game), words, state.lead_in):
        return call
    if state.runs("help"):
        page = f"{'/' if host.say_name else state.prefix}help {game.name}"
        raise Refused(md(tr("See {command:code} for its commands."), command=page))
    raise Refused(md(tr("Type {command:code} to see its commands."), command=f"/{game.name}"))


def _commands(games: Iterable[GameSpec]) -> Iterator[Command]:
    return (command for game in games for command in game.commands)
