"""The commands, by subject. A name that another game may want works bare only in a room."""

from parlorbot_shibboleth.commands import (  # noqa: F401 (they declare the handlers)
    play,
    questions,
    records,
    room_options,
    server_roles,
    word_list,
)
