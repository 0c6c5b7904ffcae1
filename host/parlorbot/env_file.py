"""This module parses a `.env` file, also as it is written for or by a shell."""

import io
import re
from typing import NamedTuple

from dotenv.parser import Binding, parse_stream

TOKEN_SHAPE = re.compile(r"(?<![\w-])[\w-]{23,40}\.[\w-]{6,7}\.[\w-]{27,}", re.ASCII)

_FENCE = re.compile(r"^[ \t]*`{3,}\w*[ \t]*$", re.MULTILINE)
_COMMAND = re.compile(r"(?:export\s+|setx?\s+|\$env:)", re.IGNORECASE)
_IN_QUOTES = re.compile(r"([\"'`])(.*)\1")
_ASSIGNMENT = re.compile(
    r"""["']? (?P<name> (?: discord[ ] )? (?: bot[ ] )? [\w-]{1,100}+ ) ["']?
        (?: \s*+ (?: = | :(?!//) ) | (?<=token) \s ) \s*+ (?P<value> .* )""",
    re.VERBOSE | re.IGNORECASE,
)
# A drive, a network share or a dot starts it, or it is the database's and not a URL.
_QUOTED_PATH = re.compile(
    r"""( \bPARLORBOT_ (?: (?P<database> DATABASE ) | GAMES__\w{1,100}+ ) [ \t]*+ [=:] [ \t]*+ )
        (?P<quote> ["'] )
        (?P<path> (?(database) (?!\w+://) | (?= [a-z]:\\ | [.~]{1,2}\\ | \\\\\w[\w.-]*+\\ ) )
                  (?: (?!(?P=quote)) . ){1,1000}+ )
        (?P=quote) (?= [ \t;]*+ (?: \# | $ ) )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


class EnvFile(NamedTuple):
    """This is what a `.env` file sets, and what is wrong in it. A fault never quotes the file."""

    values: dict[str, str]
    faults: list[str]


def parse_env(text: str) -> EnvFile:
    plain: dict[str, str] = {}
    mended: dict[str, str] = {}
    faults = []
    for line in parse_stream(io.StringIO(_QUOTED_PATH.sub(_escaped, _FENCE.sub("", text)))):
        if not (line.key or line.error):
            continue
        if line.key and line.value is not None and re.fullmatch(r"\w+", line.key):
            plain |= _variable(line)
        elif again := _reread(line.original.string):
            mended |= _variable(again)
        elif line.value is None:
            faults.append(_explain(line))
    return EnvFile(mended | plain, faults)  # a first try may still lie beside the right line


def _variable(line: Binding) -> dict[str, str]:
    return {line.key.upper(): line.value} if line.key and line.value else {}


def _escaped(found: re.Match[str]) -> str:
    """Rewrite a Windows path so that its backslashes survive, whether or not they were doubled."""
    share = "\\\\" if found["path"].startswith("\\\\") else ""
    path = share + re.sub(r"\\+", r"\\\\", found["path"])
    return f"{found[1]}{found['quote']}{path}{found['quote']}"


def _reread(line: str) -> Binding | None:
    """Read a line in the style of PowerShell, cmd or YAML, or one that is all in quotes."""
    line = line.strip().rstrip(";")
    line = line[command.end() :] if (command := _COMMAND.match(line)) else line
    if (quoted := _IN_QUOTES.fullmatch(line)) and _ASSIGNMENT.fullmatch(quoted[2]):
        line = line if line[0] in re.split("[=:]", quoted[2])[0] else quoted[2]
    if not (found := _ASSIGNMENT.fullmatch(line)):
        return None
    name = re.sub("[ -]", "_", found["name"])
    again = next(parse_stream(io.StringIO(f"{name}={found['value']}")))
    return None if again.error else again


def _explain(line: Binding) -> str:
    text = line.original.string
    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
    where = f"line {line.original.line + blank_lines}"
    if TOKEN_SHAPE.fullmatch(text.strip().strip("\"'").removeprefix("Bot ")):
        return f"{where} is a token with no name. Put DISCORD_TOKEN= before it, on the same line."
    if text.count('"') % 2 or text.count("'") % 2:
        return f"{where} has a quote that is not closed. Write it as NAME=value, with no quotes."
    return f"{where} must look like DISCORD_TOKEN=your-token. Correct it, or remove it."
