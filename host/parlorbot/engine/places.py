"""A place is a shared match, or a thread that a game has opened. Each has its own keys."""

from typing import NamedTuple

MOST_PLACES = 100
"""A game may have this many shared matches and threads in one channel."""

MARK = "\x1f"


class Place(NamedTuple):
    """A place lies in a channel. Its `id` is the host's own, and negative, unlike any channel's."""

    id: int
    game: str
    channel: int
    parent: int | None
    """This is the channel's parent, if the channel is a thread itself."""
    match: int
    """This is its own id, or for a thread, that of the match or held channel that opened it."""
    name: str = ""
    """Only a thread has a name."""
    is_private: bool = False
    thread: int | None = None
    """This is Discord's id for the thread, once it has been opened."""
    is_open: bool = True
    """A thread that is closed is remembered until its last messages have been sent."""


def nowhere(server_id: int) -> int:
    """Get what stands for the channel of a server's own events, such as a schedule's."""
    return -server_id  # an old server's first channel has the server's id


def scoped(place_id: int, key: str) -> str:
    """Make a message's or a timer's key one place's own."""
    return f"{MARK}{place_id}{MARK}{key}" if place_id else key


def unscoped(key: str) -> tuple[int, str]:
    """Split a key into its place's id, or 0, and what the game called it."""
    place_id, _, own = key[1:].partition(MARK)
    return (int(place_id), own) if key.startswith(MARK) and place_id[1:].isdecimal() else (0, key)
