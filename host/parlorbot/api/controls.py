"""Players act through these controls: buttons, menus and forms."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

from parlorbot.api.entities import Channel, Member, Role
from parlorbot.api.errors import GameError

Argument = int | float | str | bool | None
"""A button or a timer can remember values of these types for its handler."""

HandlerRef = Callable[..., None] | str
"""A button or a timer is given its handler as the function, or as the function's name."""

Style = Literal["primary", "plain", "success", "danger"]

MAX_MENU_OPTIONS = 25
MAX_ROW = 5
MAX_FORM_FIELDS = 5
MAX_FORM_TEXT = 4000
MAX_URL = 512


class Button:
    """A button calls `handler(ctx, *args)`, where `handler` is marked `@game.button`.

    Args:
        label: may be empty if there is an `emoji`.
        handler: the function, or its name. A link or a `disabled` button needs none.
        args: a few short numbers, strings, bools or None.
        style: "primary" (blue), "plain", "success" (green) or "danger" (red).
        emoji: shown before the label.
        disabled: it is greyed out, and can't be pressed.
        url: it opens this web page, in place of calling a handler.
    """

    def __init__(
        self,
        label: str,
        handler: HandlerRef = "",
        *args: Argument,
        style: Style = "plain",
        emoji: str = "",
        disabled: bool = False,
        url: str = "",
    ) -> None:
        if style not in get_args(Style):
            raise GameError(f"A button's style is one of {', '.join(map(repr, get_args(Style)))}.")
        if not (label.strip() or emoji):
            raise GameError("A button needs a label or an emoji.")
        if emoji.isascii() and not re.fullmatch(r"(<a?:\w+:[0-9]+>)?", emoji):
            raise GameError('Give a button the emoji itself, such as "✅", not its name.')
        if url and (handler or len(url) > MAX_URL or not re.fullmatch(r"https?://\S+", url)):
            rule = f"an http(s) address of up to {MAX_URL} characters"
            raise GameError(f"A link button takes {rule}, and no handler.")
        self.label, self.handler, self.args = label, handler, args
        self.style, self.emoji, self.disabled, self.url = style, emoji, bool(disabled), url


class Row:
    """A row keeps 1 to 5 buttons on a line of their own. Loose buttons fill lines by fives."""

    def __init__(self, *buttons: Button) -> None:
        if not all(isinstance(each, Button) for each in buttons):
            raise GameError("A Row holds Buttons only. For a list of them, write Row(*buttons).")
        if not 0 < len(buttons) <= MAX_ROW:
            raise GameError(f"A Row holds 1 to {MAX_ROW} buttons, for Discord. Use several.")
        self.buttons = buttons


class Menu:
    """A menu is a drop-down that calls `handler(ctx, *args, picks)` with a list of the choices.

    Args:
        prompt: shown until something is chosen.
        handler: a function marked `@game.button`, or its name.
        options: up to 25 values, or a mapping from value to label. Or the class `Member`, `Role`
            or `Channel`, to offer all that the server has, and get those as the picks.
        picks: the fewest and the most that may be chosen.
        disabled: it is greyed out, and can't be used.
    """

    def __init__(
        self,
        prompt: str,
        handler: HandlerRef,
        *args: Argument,
        options: Sequence[str] | Mapping[str, str] | type[Member | Role | Channel],
        picks: tuple[int, int] = (1, 1),
        disabled: bool = False,
    ) -> None:
        self.prompt, self.handler, self.args = prompt, handler, args
        self.picks, self.disabled = picks, bool(disabled)
        self.offers = options if options in (Member, Role, Channel) else None
        listed = () if isinstance(options, type) else options
        self.options = dict(listed) if isinstance(listed, Mapping) else {o: o for o in listed}
        most = MAX_MENU_OPTIONS if self.offers else len(self.options)
        if not 0 < most <= MAX_MENU_OPTIONS:
            raise GameError(f"A menu holds 1 to {MAX_MENU_OPTIONS} options. Use several menus.")
        if not all(isinstance(value, str) and 0 < len(value) <= 100 for value in self.options):
            raise GameError("A menu's values have 1 to 100 characters. Give longer ones as labels.")
        if not (0 <= picks[0] <= picks[1] <= most and picks[1]):
            raise GameError("A menu's picks are (fewest, most), within its number of options.")


@dataclass(frozen=True)
class Text:
    """A text is a form's box for `low` to `high` characters. With a `low` of 0, it may stay empty.

    Args:
        label: the field's name unless given.
        hint: shown in the box while it is empty.
        value: what the box starts with.
        long: it has several lines.
    """

    low: int = 1
    high: int = MAX_FORM_TEXT
    _: KW_ONLY
    label: str = ""
    hint: str = ""
    value: str = ""
    long: bool = False

    def __post_init__(self) -> None:
        if not (0 <= self.low <= self.high <= MAX_FORM_TEXT and self.high):
            raise GameError(f"A Text takes (fewest, most) characters, up to {MAX_FORM_TEXT}.")


class Form:
    """A form pops up for one player, and calls `handler(ctx, *args, **fields)` when it is sent.

    `handler` is marked `@game.form`. Each of the 1 to 5 `fields` is named for its parameter, whose
    type hint says how to read it, as for a command. One that is left empty gets its default.
    """

    def __init__(self, title: str, handler: HandlerRef, /, *args: Argument, **fields: Text) -> None:
        if not title.strip():
            raise GameError("A form needs a title.")
        are_boxes = all(isinstance(each, Text) for each in fields.values())
        if not (are_boxes and 0 < len(fields) <= MAX_FORM_FIELDS):
            raise GameError(f"A form has 1 to {MAX_FORM_FIELDS} fields, such as `word=Text(5, 5)`.")
        self.title, self.handler, self.args, self.fields = title, handler, args, fields
