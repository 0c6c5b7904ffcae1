"""A stranger's game in a package of its own, with the means to translate it."""

import importlib
import itertools
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po, write_po

from parlorbot.admin import Program
from parlorbot.builtins.authoring import translations
from parlorbot.plugins import Plugins

SOURCE = Path(__file__).with_name("darts_game.py")
_NUMBERS = itertools.count()


class Package:
    def __init__(self, folder):
        self.name = f"darts{next(_NUMBERS)}"
        self.folder = folder / self.name
        self.folder.mkdir()
        self.source = self.folder / "__init__.py"
        self.source.write_bytes(SOURCE.read_bytes())
        importlib.invalidate_caches()
        self.game = importlib.import_module(self.name).game

    def po(self, language):
        return self.folder / "locales" / language / "LC_MESSAGES" / f"{self.name}.po"

    def run(self, *languages, check=False):
        program = Program(environment={}, plugins=Plugins(games=[self.game]))
        return translations.command(program, "darts", list(languages), check)

    def write(self, language, texts):
        self.run(language)
        with self.po(language).open("rb") as file:
            catalogue = read_po(file)
        for english, translated in texts.items():
            catalogue[english].string = translated
        with self.po(language).open("wb") as file:
            write_po(file, catalogue)

    def translate(self, language, texts):
        self.write(language, texts)
        assert self.run() == 0


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    made = Package(tmp_path)
    yield made
    del sys.modules[made.name]
