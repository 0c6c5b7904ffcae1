"""A phrase is English text that is translated later, once it is known who will read it."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from string import Formatter
from typing import Any, NamedTuple, Self, TypeVar

T = TypeVar("T")

_NOT_PROSE = re.compile(r"\{.*?\}|`.*?`")
_WORD = re.compile(r"[^\W\d_]{2}")


class Original(NamedTuple):
    """An original is what a catalogue is asked for. The `module`'s package has the catalogue."""

    module: str
    text: str
    plural: str = ""
    number: int = 1


Lookup = Callable[[Original], str | None]
"""This gives one language's translation, or None if it has none."""


class Translatable(str):
    """This is text that reads as English, and has a recipe for making it in another language."""

    __slots__ = ("recipe",)
    recipe: Callable[[Lookup], str | None]

    @classmethod
    def of(cls, english: str, recipe: Callable[[Lookup], str | None]) -> Self:
        made = cls(english)
        made.recipe = recipe
        return made

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A recipe can't be pickled, so only the English is."""
        return str, (str(self),)


class Phrase(Translatable):
    """A phrase is translatable plain text. Its `format` keeps it so, which an f-string doesn't."""

    __slots__ = ()

    def format(self, /, *args: object, **kwargs: object) -> "Phrase":
        filler = Filler()
        return Phrase.of(filler.vformat(self, args, kwargs), partial(filler.refill, self))


def tr(text: str, /) -> Phrase:
    """Mark a whole sentence or a label for translation. Give it a literal, never an f-string.

    It reads as English until it is sent. Fill it in with `md(tr("{name} wins!"), name=member)`,
    or with its own `format` for a label.
    """
    return phrase(_callers_module(), text)


def plural(one: str, many: str, number: int, /) -> Phrase:
    """Mark a sentence that depends on a number, like `tr`. `{n}` in it shows that number."""
    original, shown = Original(_callers_module(), one, many, number), f"{number:,}"

    def recipe(lookup: Lookup) -> str | None:
        found = lookup(original)
        return found and found.replace("{n}", _with_own_separators(shown, lookup))

    return Phrase.of((one if number == 1 else many).replace("{n}", shown), recipe)


def phrase(module: str, text: str) -> Phrase:
    """Make a phrase of a text that belongs to a module, such as a command's docstring."""
    return Phrase.of(text, lambda lookup: lookup(Original(module, text)))


def translate(text: T, lookup: Lookup) -> T:
    """Translate a text, if it is translatable and the language has it."""
    found: Any = text.recipe(lookup) if isinstance(text, Translatable) else None
    return text if found is None else found


def joined(separator: str, parts: Sequence[str]) -> Phrase:
    return Phrase.of(
        separator.join(parts), lambda lookup: separator.join(translate(it, lookup) for it in parts)
    )


class Filler(Formatter):
    """A filler fills in a template, and keeps the pieces for filling in its translations."""

    def __init__(self) -> None:
        self._pieces: dict[tuple[str, str], str] = {}
        self._names: list[str] = []

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        self._names.append(field_name)
        return super().get_field(field_name, args, kwargs)

    def format_field(self, value: object, format_spec: str) -> str:
        piece = self._pieces[self._names.pop(), format_spec] = self.show(value, format_spec)
        return piece

    def show(self, value: object, spec: str) -> str:
        if not spec:
            return value if isinstance(value, str) else str(value)
        text = format(value, spec)
        if isinstance(value, int | float) and ("," in text or "." in text):
            return Phrase.of(text, partial(_with_own_separators, text))
        return text

    def is_translatable(self, template: str) -> bool:
        """True if it is marked, or only lays out what is. Unmarked prose stays wholly English."""
        return isinstance(template, Translatable) or (
            any(isinstance(each, Translatable) for each in self._pieces.values())
            and not _WORD.search(_NOT_PROSE.sub("", template))
        )

    def refill(self, template: str, lookup: Lookup) -> str | None:
        found = template.recipe(lookup) if isinstance(template, Translatable) else template
        return found and _Refiller(self._pieces, lookup).vformat(found, (), {})


class _Refiller(Formatter):
    """This fills in a translation with the pieces that its original was given, and no others."""

    def __init__(self, pieces: Mapping[tuple[str, str], str], lookup: Lookup) -> None:
        self._pieces, self._lookup = pieces, lookup

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return field_name, field_name

    def convert_field(self, value: str, conversion: str | None) -> str:
        return value

    def format_field(self, value: str, format_spec: str) -> str:
        return translate(self._pieces[value, format_spec], self._lookup)


def _callers_module() -> str:
    frame: Any = inspect.currentframe()
    return str(frame.f_back.f_back.f_globals.get("__name__"))


def _with_own_separators(number: str, lookup: Lookup) -> str:
    # Translators: write this number as your language does, with one mark in each place.
    example = translate(tr("1,234.5"), lookup)
    return number.translate({ord(","): example[1], ord("."): example[-2]})
