"""A message is made of text and of these parts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

from parlorbot.api.errors import GameError

Argument = int | float | str | bool | None
"""A button or a timer can remember values of these types for its handler."""

HandlerRef = Callable[..., None] | str
"""A button or a timer is given its handler as the function, or as the function's name."""

Style = Literal["primary", "plain", "success", "danger"]

MAX_MENU_OPTIONS = 25


@dataclass(frozen=True)
class File:
    """A file is uploaded with its message."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Embed:
    """An embed is a framed block of text. Where the bot may not embed, it is sent as text."""

    title: str = ""
    text: str = ""
    _: KW_ONLY
    fields: Sequence[tuple[str, str]] = ()
    footer: str = ""
    colour: int | None = None
    image: File | None = None


class Button:
    """A button calls `handler(ctx, *args)`, where `handler` is marked `@game.button`.

    `handler` may also be that function's name. `args` are a few short numbers, strings, bools or
    None. `style` is "primary" (blue), "plain", "success" (green) or "danger" (red).
    """

    def __init__(
        self, label: str, handler: HandlerRef, *args: Argument, style: Style = "plain"
    ) -> None:
        if style not in get_args(Style):
            raise GameError(f"A button's style is one of {', '.join(map(repr, get_args(Style)))}.")
        if not label.strip():
            raise GameError("A button needs a label.")
        self.label = label
        self.handler = handler
        self.args = args
        self.style = style


class Menu:
    """A menu is a drop-down that calls `handler(ctx, *args, picks)` with the chosen values.

    `options` are values, or a mapping from value to label. `picks` bounds how many are chosen.
    """

    def __init__(
        self,
        prompt: str,
        handler: HandlerRef,
        *args: Argument,
        options: Sequence[str] | Mapping[str, str],
        picks: tuple[int, int] = (1, 1),
    ) -> None:
        self.prompt = prompt
        self.handler = handler
        self.args = args
        self.options = dict(options) if isinstance(options, Mapping) else {o: o for o in options}
        self.picks = picks
        if not 0 < len(self.options) <= MAX_MENU_OPTIONS:
            raise GameError(f"A menu holds 1 to {MAX_MENU_OPTIONS} options. Use several menus.")
        if not all(0 < len(value) <= 100 for value in self.options):
            raise GameError("A menu's values have 1 to 100 characters. Give longer ones as labels.")
        if not (0 <= picks[0] <= picks[1] <= len(self.options) and picks[1]):
            raise GameError("A menu's picks are (fewest, most), within its number of options.")


Part = str | Embed | Button | Menu | File
"""A part is anything that a message can be made of."""
