"""A stand-in for German, which puts whatever is marked in capitals. So it needs no catalogue."""

import re

from parlorbot.engine import catalogues


def teach(monkeypatch):
    """Call this before the parlor opens."""
    monkeypatch.setattr(catalogues.Catalogues, "_find", _shout)
    for module in ("engine.translating", "admin.server"):
        monkeypatch.setattr(f"parlorbot.{module}.languages_of", lambda package: frozenset({"de"}))


def speak(parlor):
    parlor.owner.slash("/games language", language="de")


def _shout(self, language, original):
    if original.text == "1,234.5":
        return "1.234,5"
    text = original.plural if original.number != 1 else original.text
    return re.sub(r"(\{.*?\}|`.*?`)|[a-z]", lambda found: found[1] or found[0].upper(), text)
