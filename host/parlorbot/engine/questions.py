"""What the adapter asks of games between events. Asking changes nothing."""

from collections.abc import Mapping

from parlorbot.api.command import MAX_OPTIONS
from parlorbot.api.entities import Server
from parlorbot.api.errors import Refused
from parlorbot.api.kinds import TextKind
from parlorbot.api.text import Markdown, md
from parlorbot.engine import routing
from parlorbot.engine.engine import Engine
from parlorbot.engine.events import SlashCommand
from parlorbot.engine.faults import GAME_FAULTS, report


def suggestions(engine: Engine, event: SlashCommand, focused: str, now: float) -> dict[str, str]:
    """Values with their labels, for the option being typed. Those that start with it come first."""
    try:
        with engine.looking(event.server, now, event.origin) as txn:
            game, command = routing.find_slash(event, txn.host, txn.state)
            ctx = routing.admit(txn, game, command.managers, command.replies)
            kind = next((each.kind for each in command.parameters if each.name == focused), None)
            if not (isinstance(kind, TextKind) and kind.suggest):
                return {}
            with txn.host.watchdog.watching(game.name, event.server.id):
                offered = kind.suggest.source(ctx, {k: str(v) for k, v in event.options.items()})
                labels = {
                    str(v): str(offered[v] if isinstance(offered, Mapping) else v) for v in offered
                }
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
    game = next((game for game in state.games if game.name == state.holder(channel_id)), None)
    if game is None or (handler := game._declared.listeners.get("topic")) is None:
        return None
    try:
        with engine.looking(server, now) as txn, txn.host.watchdog.watching(game.name, server.id):
            line = handler(txn.context(game, txn.channel(channel_id)))
    except GAME_FAULTS as error:
        report(error, "topic failed", game=game.name, server=server.id, channel=channel_id)
        return None
    return md("{}: {}", game.title, line) if line else None
