"""These functions start and end shared matches, and open and close a game's threads."""

from parlorbot.api import Channel, GameError, Permission, Refused, clip, listing, md, tr
from parlorbot.engine import last_played
from parlorbot.engine.effects import Close, OpenThread
from parlorbot.engine.places import MOST_PLACES, Place, unscoped
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.state import ServerState
from parlorbot.engine.transaction import Transaction

MAX_THREAD_NAME = 100


def start(txn: Transaction, game: GameSpec, channel: Channel) -> Place:
    txn.check_playable(game, channel)
    match_id = _new_id(txn, game, channel)
    txn.state.put_place(
        place := Place(match_id, game.name, channel.id, channel.parent_id, match_id)
    )
    return place


def find_or_open_thread(
    txn: Transaction, game: GameSpec, channel: Channel, match_id: int, name: str, private: bool
) -> Place:
    if not (name := " ".join(name.split())):
        raise GameError("A thread needs a name.")
    for each in txn.state.places.values():
        if (each.game, each.match, each.name, each.is_open) == (game.name, match_id, name, True):
            if each.is_private != private:
                raise GameError(f"That thread is open with private={each.is_private}. Rename one.")
            return each
    if channel.parent_id or not txn.server.may_have_threads(channel.id):
        nested = tr("{game} needs a thread, so please start it in a text channel.")
        raise Refused(md(nested, game=game.title))
    needed = Permission.CREATE_PRIVATE_THREADS if private else Permission.CREATE_PUBLIC_THREADS
    needed |= Permission.SEND_MESSAGES_IN_THREADS
    if lacking := needed & ~txn.server.bot_permissions(channel.id):
        why = tr("I can't open a thread in {channel} until I'm given **{permissions}** there.")
        raise Refused(md(why, channel=channel, permissions=listing(lacking)))
    place = Place(_new_id(txn, game, channel), game.name, channel.id, None, match_id, name, private)
    txn.state.put_place(place)
    shown = clip(name, MAX_THREAD_NAME)
    txn.host.secrets.refuse(shown)
    txn.effects.append(OpenThread(game.name, channel.id, shown, private, **address(place)))
    return place


def end(txn: Transaction, game: str, place_id: int) -> None:
    """End a match or a thread, with its timers, and any threads that a match or channel opened."""
    places = txn.state.places.values()
    ending = [it for it in places if place_id in (it.id, it.match) and it.game == game]
    played_in = {place_id} if txn.state.holder(place_id) == game else set()
    for place in (each for each in ending if each.is_open):
        played_in.add((place.thread or 0) if place.name else place.channel)
        txn.effects.append(Close(game, place.channel, **address(place)))
        shut(txn.state, place)
    if played_in := played_in - {0}:
        last_played.remember(txn.state, game, played_in, txn.now)


def shut(state: ServerState, place: Place) -> None:
    state.timers.drop_where(lambda it: unscoped(it.key)[0] == place.id)
    if place.thread and place.thread in state.claims:
        state.release(place.thread)
    if place.name:
        state.put_place(place._replace(is_open=False))
    else:
        state.drop_place(place.id)


def has_timers(state: ServerState, game: str, match_id: int) -> bool:
    """True if a timer is set in a held channel or a shared match, or in one of its threads."""
    own = {match_id, *(it.id for it in state.places.values() if it.match == match_id)}
    timers = (it for it in state.timers.ids() if it.game == game)
    return any((unscoped(it.key)[0] or it.channel) in own for it in timers)


def note_opened(state: ServerState, place_id: int, thread_id: int | None) -> None:
    """Record Discord's id for a thread, so that its game hears it. With none, give it up."""
    if place := state.places.get(place_id):
        state.put_place(place._replace(thread=thread_id))
        if thread_id is None:
            shut(state, place)
            state.drop_place(place_id)
        elif place.is_open and thread_id not in state.claims:
            state.claim(Channel(thread_id, place.name, place.channel), place.game, thread_id)


def address(place: Place | None) -> dict[str, int]:
    """Get the `match` and `thread` of an effect that comes from this place."""
    if place is None:
        return {}
    match = 0 if place.match == place.channel else place.match
    return {"match": match, "thread": place.id if place.name else 0}


def _new_id(txn: Transaction, game: GameSpec, channel: Channel) -> int:
    here = (it for it in txn.state.places.values() if it.channel == channel.id)
    if sum(each.game == game.name for each in here) >= MOST_PLACES:
        full = tr(
            "{game} has too many matches in {channel}. Wait for one to end, or use another channel."
        )
        raise Refused(md(full, game=game.title, channel=channel))
    return -next(txn.host.delivery_ids)
