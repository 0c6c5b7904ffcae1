"""The adapter asks these things of games between events. Asking changes nothing."""

from collections.abc import Mapping

from parlorbot.api import Markdown, Refused, Server, md, tr
from parlorbot.commands.kinds import TextKind
from parlorbot.commands.signatures import MAX_OPTIONS
from parlorbot.engine import routing
from parlorbot.engine.context import EventContext
from parlorbot.engine.engine import Engine
from parlorbot.engine.events import SlashCommand
from parlorbot.engine.faults import GAME_FAULTS, report


def suggestions(engine: Engine, event: SlashCommand, focused: str, now: float) -> dict[str, str]:
    """Get values with their labels for the option being typed, best first."""
    try:
        with engine.read_only_transaction(event.server, now, event.origin) as txn:
            command = routing.find_slash(event, txn.host, txn.state)
            game = txn.host.specs[command.game]
            ctx = routing.admit(txn, game, command.managers, command.replies)
            kind = next((each.kind for each in command.parameters if each.name == focused), None)
            is_suspended = game.name in txn.host.suspensions.in_server(event.server.id)
            if is_suspended or not (isinstance(kind, TextKind) and kind.suggest):
                return {}
            with txn.host.watchdog.watching(command.game, event.server.id):
                offered = kind.suggest.source(ctx, {k: str(v) for k, v in event.options.items()})
                named = offered if isinstance(offered, Mapping) else {it: it for it in offered}
                say = txn.translator.speaker(game, ctx.channel.id, private=True)
                labels = {str(value): str(say(label)) for value, label in named.items()}
    except Refused:
        return {}
    except GAME_FAULTS as error:
        report(error, "autocomplete failed", command=event.path[0], server=event.server.id)
        return {}
    typed = str(event.options[focused]).strip().casefold()
    fitting = [v for v in labels if typed in labels[v].casefold() and 0 < len(v) <= 100]
    fitting.sort(key=lambda value: not labels[value].casefold().startswith(typed))
    return {value: labels[value] for value in fitting[:MAX_OPTIONS]}


def topic_line(engine: Engine, server: Server, channel_id: int, now: float) -> Markdown | None:
    state = engine.state(server.id)
    game = state.running(state.holder(channel_id))
    if game is None or "topic" not in game.listeners:
        return None
    try:
        watch = engine.host.watchdog.watching(game.name, server.id)
        with engine.read_only_transaction(server, now) as txn, watch:
            say = txn.translator.speaker(game, channel_id)
            if game.name in engine.host.suspensions.in_server(server.id):
                lines = [tr("paused")]
            else:
                lines = [it(EventContext(txn, game, channel_id)) for it in game.listeners["topic"]]
    except GAME_FAULTS as error:
        report(error, "topic failed", game=game.name, server=server.id, channel=channel_id)
        return None
    # The title is how the bot knows its own line again, so it is the same in every language.
    shown = (md("{}: {}", str(game.title), say(each)) for each in lines if each)
    return next(map(engine.host.secrets.hide, shown), None)
