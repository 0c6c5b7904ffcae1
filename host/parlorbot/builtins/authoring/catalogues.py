"""This module updates, checks and compiles one language's gettext catalogue."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from io import BytesIO, StringIO
from itertools import count
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from parlorbot.admin import CannotRun
from parlorbot.builtins.authoring.originals import LONGEST_MESSAGE, Originals

_LARGEST_COMMAND, _LONGEST_GROUP = 8000, 133  # a group has a name and a description
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # so that a file changes only when its texts do


class Report(NamedTuple):
    """A report says how many texts a catalogue translates, and what is wrong with it."""

    translated: int
    faults: list[str]


def read_language(text: str) -> str:
    try:
        return Locale.parse(text.replace("-", "_")).language
    except (ValueError, UnknownLocaleError):
        raise CannotRun(f'"{text}" is no language code. Give one such as de or pt.') from None


def review(path: Path, code: str, originals: Originals, *, write: bool) -> Report:
    """Check a catalogue. With `write`, also update it and compile all that is sound."""
    catalogue = _read(path, code) if path.exists() else _new(path, code)
    is_stale = _ids(catalogue) != _ids(originals.template)
    catalogue.update(originals.template, no_fuzzy_matching=not write, update_creation_date=False)
    sound, faults = _new(path, code), []
    sound.mime_headers = catalogue.mime_headers
    for message in (it for it in catalogue if it.id and not it.fuzzy and any(_forms(it.string))):
        message.flags.discard("python-format")  # Babel takes "25% of" for a placeholder
        own = [f"{_forms(message.id)[0][:60]!r} {it}" for it in _faults(message, originals)]
        faults += own
        if not own:
            sound[message.id] = message
    faults += _oversized_commands(sound, originals)
    compiled = BytesIO()
    write_mo(compiled, sound)
    if write:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
        path.with_suffix(".mo").write_bytes(compiled.getvalue())
    elif is_stale or _texts(compiled.getvalue()) != _compiled_texts(path.with_suffix(".mo")):
        faults.append(
            "The catalogue is stale. Run this without --check, and translate what is new."
        )
    return Report(len(sound), faults)


def _new(path: Path, code: str) -> Catalog:
    language = Locale.parse(read_language(code)).english_name
    about: dict[str, Any] = {"creation_date": _UNDATED, "revision_date": _UNDATED, "fuzzy": False}
    about |= dict.fromkeys(
        ("version", "msgid_bugs_address", "last_translator", "language_team"), "-"
    )
    return Catalog(code, header_comment=f"# {path.stem} in {language}.", project=path.stem, **about)


def _read(path: Path, code: str) -> Catalog:
    try:
        text = path.read_text("utf-8-sig")
        catalogue = read_po(StringIO(text), code, abort_invalid=True)
    except UnicodeDecodeError:
        raise CannotRun(f"{path} is not UTF-8. Save it as UTF-8, and try again.") from None
    except (PoFileError, ValueError, UnknownLocaleError) as error:
        raise CannotRun(
            f"{path} is not a valid catalogue: {error}. Mend it, and try again."
        ) from None
    catalogue.charset = "utf-8"
    return catalogue


def _faults(message: Message, originals: Originals) -> Iterator[str]:
    english, forms = _forms(message.id), _forms(message.string)
    room = originals.room.get(english[0], max(LONGEST_MESSAGE, len(english[-1])))
    if not all(forms):
        yield "lacks one of its plural forms."
    elif (longest := max(map(len, forms))) > room:
        yield f"has {longest} characters, where Discord takes {room}. Shorten it."
    wanted = _placeholders(english[-1], message.pluralizable)
    if any(it and _placeholders(it, message.pluralizable) != wanted for it in forms):
        names = ", ".join(sorted(wanted or ())) or "none"
        yield f"must have the same placeholders as the original: {names}."
    if message.id == "1,234.5" and not re.fullmatch(r"1\D234\D5", forms[0]):
        yield "must keep its digits, with one mark in each place."


def _placeholders(text: str, is_plural: bool) -> set[str] | None:
    """Name a template's placeholders, or give None if it is no template. A plural may lack {n}."""
    position = count()
    try:
        fields = [it[1:] for it in Formatter().parse(text) if it[1] is not None]
    except ValueError:
        return None
    if any(not name for name, _, _ in fields) and any(str(it[0]).isdigit() for it in fields):
        return None
    named = ((name or str(next(position)), f":{spec}" if spec else "") for name, spec, _ in fields)
    return {f"{{{name}{spec}}}" for name, spec in named} - ({"{n}"} if is_plural else set())


def _oversized_commands(catalogue: Catalog, originals: Originals) -> Iterator[str]:
    sizes: Counter[str] = Counter()
    for command in originals.commands:
        texts = [command.summary, *(each.help for each in command.parameters)]
        translated = ((it, message.string) for it in texts if (message := catalogue.get(it)))
        growth = sum(max(0, len(theirs or "") - len(ours)) for ours, theirs in translated)
        sizes[command.slash[0]] += command.size + growth
    for group in {it.slash[:n] for it in originals.commands for n in range(1, len(it.slash))}:
        sizes[group[0]] += _LONGEST_GROUP
    for name in (each for each in sizes if sizes[each] > _LARGEST_COMMAND):
        yield f"/{name} holds over {_LARGEST_COMMAND} characters. Shorten its descriptions."


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text or ""] if text is None or isinstance(text, str) else text


def _ids(catalogue: Catalog) -> set[tuple[str, ...]]:
    return {tuple(_forms(each.id)) for each in catalogue}


def _texts(compiled: bytes) -> dict[tuple[str, ...], tuple[str, ...]]:
    messages = (each for each in read_mo(BytesIO(compiled)) if each.id)
    return {tuple(_forms(each.id)): tuple(_forms(each.string)) for each in messages}


def _compiled_texts(path: Path) -> object:
    return _texts(path.read_bytes()) if path.exists() else None
