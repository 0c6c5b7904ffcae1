"""This module lists the limits that a game can meet, with each number taken from the code."""

from parlorbot.api import controls, files
from parlorbot.commands import arguments, kinds, signatures
from parlorbot.discord.delivery import outbox, render, slow_work
from parlorbot.discord.gateway import history
from parlorbot.engine import (
    callbacks,
    context,
    effects,
    keys,
    last_played,
    places,
    secrets,
    servers,
    timers,
    transaction,
    watchdog,
)

_NOT_LOADED = "The game is not loaded."
_RAISES = "`GameError` is raised."
_REFUSED = "The player is told, and no handler runs."

LIMITS = [
    (
        "a description, or a command's summary",
        f"{signatures.MAX_DESCRIPTION} characters",
        _NOT_LOADED,
    ),
    (
        "a command's parameters, a parameter's choices, or a group's commands",
        f"{signatures.MAX_OPTIONS}",
        _NOT_LOADED,
    ),
    (
        "a slash command, with its subcommands",
        f"{signatures.MAX_COMMAND_SIZE:,} characters",
        _NOT_LOADED,
    ),
    ("suggestions shown", f"{signatures.MAX_OPTIONS}", "The rest are left out."),
    ("a number that a player gives", f"±{kinds.LARGEST_NUMBER:,}", _REFUSED),
    ("a list that a player types", f"{kinds.LONGEST_LIST} words", _REFUSED),
    ("an `Attachment`", f"{arguments.MAX_UPLOAD_BYTES / 1e6:g} MB", _REFUSED),
    (
        "TOML for `kit.parse_toml`",
        f"{files.MOST_TOML_ITEMS:,} items, {files.DEEPEST_TOML} deep",
        "It is not read.",
    ),
    (
        "a message's text",
        f"{render.MAX_TEXT:,} characters",
        "A post is split, and an edit is cut short.",
    ),
    ("a menu's options", f"{controls.MAX_MENU_OPTIONS}", _RAISES),
    ("a `Row`'s buttons", f"{controls.MAX_ROW}", _RAISES),
    ("a message's rows and menus", f"{effects.MAX_ROWS}", "It is split, and edited as one."),
    ("a menu's option, or a field's hint", "100 characters", "It is cut short."),
    ("a button's label", f"{render.MAX_LABEL} characters", "It is cut short."),
    (
        "a form's title, or a field's label",
        f"{render.MAX_FORM_LABEL} characters",
        "It is cut short.",
    ),
    (
        "a form's fields",
        f"{controls.MAX_FORM_FIELDS}, of {controls.MAX_FORM_TEXT:,} characters",
        _RAISES,
    ),
    (
        "a game's shared matches and threads in a channel",
        f"{places.MOST_PLACES}",
        "`Refused` is raised.",
    ),
    ("the timeout of `ctx.run`", f"{context.LONGEST_WORK_SECONDS:,} seconds", _RAISES),
    (
        "a game's slow work at once",
        f"{slow_work.MOST_IN_A_SERVER} in a server, {slow_work.MOST_IN_ALL} in all",
        "More waits, within its timeout.",
    ),
    (
        "a message's key that is not used",
        f"{keys.IDLE_DAYS} days",
        f"It is freed, unless it is among the channel's latest {keys.KEPT_KEYS}.",
    ),
    (
        "a secret setting",
        f"at least {secrets.SHORTEST_SECRET} characters",
        "A shorter one is not looked for in messages and logs.",
    ),
    (
        "a control's arguments, with its game's and handler's names",
        f"{callbacks.MAX_CUSTOM_ID} characters: 12 fewer in a match or thread, 24 in a DM",
        _RAISES,
    ),
    ("one event's posts in a channel", f"{transaction.MOST_MESSAGES}", "The event is rolled back."),
    (
        "messages waiting for a channel",
        f"{outbox.FULL}",
        f"More are dropped. The log warns from {outbox.FLOODED}.",
    ),
    (
        "a handler's time",
        f"{watchdog.HUNG_SECONDS} seconds",
        f"It is rolled back. The log warns from {watchdog.SLOW_SECONDS}.",
    ),
    (
        "retries of a timer that raises",
        f"after {', '.join(map(str, timers.RETRY_DELAYS))} seconds",
        "It waits for the next start.",
    ),
    ("missed messages read in a channel", f"{history.MOST_MESSAGES:,}", "Later ones stay unread."),
    (
        "a channel's memory of its last game",
        f"{last_played.REMEMBERED_MINUTES} minutes",
        "Short names such as `!join` no longer mean that game.",
    ),
    ("a server's rows, once it removes the bot", f"{servers.KEPT_DAYS} days", "They are deleted."),
]
