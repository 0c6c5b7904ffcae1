"""These functions turn what a player gave a command into the values that its function takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from parlorbot.api import Attachment, Markdown, Refused, clip, md, tr
from parlorbot.api.phrases import Phrase, translate
from parlorbot.commands import kinds
from parlorbot.commands.kinds import TOKEN, BadValue, Kind, Scope, unquote
from parlorbot.commands.signatures import Command, Parameter, typed_parameters

MAX_UPLOAD_BYTES = 2_000_000


@dataclass(slots=True)
class Upload:
    """An upload is an attached file, which is downloaded only for a command that takes one."""

    name: str
    size: int
    url: str
    file: Attachment | None = None


def split_line(
    command: Command, line: str, uploads: Sequence[Upload], usage: str
) -> dict[str, Any]:
    """Share a typed line and its attachments out among the parameters, as a slash command would."""
    files = [each.name for each in command.parameters if isinstance(each.kind, kinds.FileKind)]
    given: dict[str, Any] = dict(zip(files, uploads, strict=False))
    typed = typed_parameters(command.parameters)
    for place, parameter in enumerate(typed):
        # As in a slash command, `name:value` passes over the optional ones before that name.
        name, _, value = line.partition(":")
        if value and not any(it.required or _is_free_text(it.kind) for it in typed[place:]):
            if name == parameter.name:
                line = value.lstrip()
            elif any(name == each.name for each in typed[place:]):
                continue
        token = TOKEN.match(line)
        if token is None:
            break
        if parameter is typed[-1] and _wants_all(parameter.kind, line, token.end()):
            given[parameter.name], line = line, ""
        else:
            given[parameter.name], line = unquote(token), line[token.end() :].lstrip()
    if line:
        stray = tr("I didn't expect {text:code}. Try {usage:code}.")
        raise Refused(md(stray, text=clip(line, 40), usage=usage))
    return given


def fits(command: Command, line: str) -> bool:
    """True if the line has as many pieces as the command takes."""
    try:
        given = split_line(command, line, (), "")
    except Refused:
        return False
    return all(each.name in given for each in command.parameters if each.required)


def convert(command: Command, given: Mapping[str, Any], scope: Scope, usage: str) -> dict[str, Any]:
    values = {}
    for parameter in command.parameters:
        if parameter.name in given:
            values[parameter.name] = _convert(parameter, given[parameter.name], scope)
        elif parameter.required:
            missing = tr("I need {name:code}: {about}. Try {usage:code}.")
            raise Refused(md(missing, name=parameter.name, about=_about(parameter), usage=usage))
    return values


def read_value(name: str, kind: Kind, text: str, scope: Scope | None) -> Any:
    try:
        return kind.parse(text.strip(), scope)
    except BadValue as bad:
        raise Refused(bad.hint or _expected(name, kind, bad.culprit or text)) from None


def _about(parameter: Parameter) -> str:
    """Say what a parameter is, to follow a colon. Only English is known to drop its capital."""
    about = parameter.kind.expected if parameter.help == parameter.name else parameter.help
    english = about[0].lower() + about[1:].rstrip(".")
    return Phrase.of(english, lambda lookup: translate(about, lookup).rstrip(".。"))


def _is_free_text(kind: Kind) -> bool:
    return kind.takes_rest and isinstance(kind, kinds.TextKind | kinds.ListKind)


def _wants_all(kind: Kind, line: str, token_end: int) -> bool:
    # Quotes around a name are there to hold it together; in free text they are part of it.
    return _is_free_text(kind) or (kind.takes_rest and token_end < len(line))


def _convert(parameter: Parameter, value: Any, scope: Scope) -> Any:
    if isinstance(value, str):
        return read_value(parameter.name, parameter.kind, value, scope)
    if not isinstance(value, Upload):
        return value
    if value.size > MAX_UPLOAD_BYTES:
        too_big = tr("That file is too big. I can read up to {size} MB.")
        raise Refused(md(too_big, size=MAX_UPLOAD_BYTES // 10**6))
    if value.file is None:
        raise Refused(tr("I couldn't download that file. Please attach it again."))
    return value.file


def _expected(name: str, kind: Kind, text: str) -> Markdown:
    # Translators: {expected} is a text such as "a whole number" or "on or off".
    unfit = tr("{text:code} won't do for {name:code}. It must be {expected}.")
    return md(unfit, text=clip(text, 40), name=name, expected=kind.expected)
