"""These limits keep the web's traffic from holding up games."""

CACHE_SECONDS = 3
"""A page is reused for this long, so opting out, hiding and erasure show within it."""
MOST_CACHED = 100
PAGE_SIZE = 25
MOST_PAGES = 40
MOST_WAITING = 20
"""This many different pages may wait to be read. Any more are refused at once."""
WAIT_SECONDS = 5
ENGINE_SHARE = 0.2
"""Pages take at most this share of the engine's time."""
MOST_CONNECTIONS = 200
