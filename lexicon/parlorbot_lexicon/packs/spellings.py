"""This module looks up how a spelling in another script, such as kanji, is read."""

import functools
import zipfile
from bisect import bisect_right
from pathlib import Path

from parlorbot_lexicon.packs.rules import PackError


class Spellings:
    """The spellings are packed in sorted blocks, each named by its first."""

    def __init__(self, path: Path) -> None:
        try:
            self._archive = zipfile.ZipFile(path)
        except (OSError, zipfile.BadZipFile) as error:
            raise PackError(f"{path} can't be read. Install or build the pack again.") from error
        self._firsts = self._archive.namelist()
        self.readings = functools.lru_cache(maxsize=16)(self._readings)  # a move asks repeatedly

    def _readings(self, spelling: str) -> tuple[str, ...]:
        block = bisect_right(self._firsts, spelling) - 1
        if block < 0 or not spelling.isalpha():
            return ()
        after = self._archive.read(self._firsts[block]).decode().partition(f"\n{spelling} ")[2]
        return tuple(after.partition("\n")[0].split())
