"""This module finds the installed packs. It reads their rules, and none of their words."""

import functools
import importlib.util
import logging
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from parlorbot_lexicon.packs.pack import Pack
from parlorbot_lexicon.packs.rules import PackError

GROUP = "parlorbot.languages"
ENGLISH = "en"
_BUNDLED = Path(__file__).parent.parent / "data"

_log = logging.getLogger("parlorbot_lexicon")


def get_pack(code: str) -> Pack:
    """Get the pack of any language but English, which has none."""
    packs, faults = installed()
    if code in packs:
        return packs[code]
    if code in faults:
        raise PackError(faults[code])
    codes = ", ".join([ENGLISH, *packs])
    raise ValueError(f"There is no language {code!r}. Choose one of: {codes}.")


@functools.cache
def installed() -> tuple[dict[str, Pack], dict[str, str]]:
    """Find the packs that work, and what is wrong with the others, by code."""
    # The bundled ones come first, and are found even where parlorbot runs from its source.
    packs = {path.parent.name: Pack(path.parent) for path in _BUNDLED.glob("*/pack.toml")}
    faults = {}
    for entry in entry_points(group=GROUP):
        try:
            _add(packs, entry)
        except Exception as error:  # finding a stranger's package may run its code
            why = error if isinstance(error, PackError) else repr(error)
            faults[entry.name] = f"The language {entry.name!r} ({entry.value}) is left out: {why}"
            _log.warning(faults[entry.name])
    return dict(sorted(packs.items())), faults


def _add(packs: dict[str, Pack], entry: EntryPoint) -> None:
    spec = importlib.util.find_spec(entry.module)
    if not (spec and spec.submodule_search_locations):
        raise PackError("its entry point must name the package whose folder holds pack.toml.")
    folder = Path(next(iter(spec.submodule_search_locations)))
    if entry.name in packs and folder.samefile(packs[entry.name].folder):
        return
    if entry.name in (ENGLISH, *packs):
        raise PackError("another language has that code. Give its entry point another name.")
    pack = Pack(folder)
    pack.check_files()
    packs[entry.name] = pack
