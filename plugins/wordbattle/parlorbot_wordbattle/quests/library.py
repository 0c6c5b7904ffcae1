"""This module loads the shipped quests and the operator's, as their files stand right now."""

import functools
import re
from dataclasses import dataclass, field
from pathlib import Path

from parlorbot import Attachment, Refused
from parlorbot_wordbattle.quests import checks
from parlorbot_wordbattle.quests.fields import Faulty
from parlorbot_wordbattle.quests.reading import read
from parlorbot_wordbattle.quests.story import Quest

SHIPPED = Path(__file__).parent / "stories"
MOST_BYTES = 500_000
LONGEST_KEY = 40


@dataclass
class Library:
    """The library has the quests on offer, and what is wrong with the other files."""

    quests: dict[str, Quest] = field(default_factory=dict)
    """By key, which is the file's name and what players type."""
    faulty: set[str] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)


def key_of(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold())))


def load(folder: Path) -> Library:
    """An operator's quest replaces a shipped one of the same name."""
    library = Library()
    _shelve(library, SHIPPED)
    # The shortest is the one to try first.
    library.quests = dict(sorted(library.quests.items(), key=lambda each: len(each[1].source)))
    _shelve_operators(library, folder)
    return library


def faults_in(folder: Path) -> list[str]:
    """Check the operator's quests. The shipped ones stay unread until someone wants a quest."""
    library = Library()
    _shelve_operators(library, folder)
    return library.faults


def _shelve_operators(library: Library, folder: Path) -> None:
    try:
        _shelve(library, folder)
    except OSError as error:
        # Most operators write no quests, and so never make the usual folder.
        if not (isinstance(error, FileNotFoundError) and folder.name == "quests"):
            advice = "Point quest_folder at a folder that the bot may read."
            library.faults.append(f"{folder}: {error.strerror}. {advice}")


def _shelve(library: Library, folder: Path) -> None:
    taken: set[str] = set()
    for path in sorted(folder.iterdir()):
        name = path.name.casefold()
        if name.startswith((".", "~", "#")) or not name.endswith((".toml", ".toml.txt")):
            continue
        key = key_of(name.rpartition(".toml")[0])
        try:
            if key in taken:
                raise Faulty(f'Another file is also called "{key}". Rename one.')
            if not 0 < len(key) <= LONGEST_KEY:
                raise Faulty(f"Give the file a name of 1 to {LONGEST_KEY} letters or digits.")
            taken.add(key)
            library.quests[key] = _open(path)
        except Faulty as faulty:
            library.faulty.add(key)
            library.faults += [f"{path}: {fault}" for fault in faulty.faults]


def _open(path: Path) -> Quest:
    try:
        info = path.stat()
        version = info.st_ino, info.st_size, info.st_mtime_ns, info.st_ctime_ns
        if info.st_size > MOST_BYTES:
            raise Faulty(f"It is over {MOST_BYTES // 1000} kB. Split it into several quests.")
        known = _latest_reading(path)
        if (found := known.get(version)) is None:
            known.clear()
            found = known[version] = _examine(Attachment(path.name, path.read_bytes()))
    except OSError as error:
        raise Faulty(f"{error.strerror}. Make it a file that the bot may read.") from None
    if not isinstance(found, Quest):
        raise Faulty(*found)
    return found


@functools.cache
def _latest_reading(path: Path) -> dict[object, Quest | tuple[str, ...]]:
    """Keep a file's last reading, since autocomplete loads them all at each keystroke."""
    return {}


def _examine(file: Attachment) -> Quest | tuple[str, ...]:
    try:
        quest = read(file.text())
    except Refused:
        return ("It is not plain text. Save it as UTF-8 text.",)
    except Faulty as faulty:
        return faulty.faults
    return tuple(checks.faults_of(quest)) or quest
