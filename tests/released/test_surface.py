"""What a release offered may grow, and never narrows or changes."""

import dataclasses
import hashlib
from pathlib import Path

import pytest

from parlorbot import Settings
from released import surface

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
every_release = pytest.mark.parametrize("release", sorted(HERE.glob("v*")), ids=lambda it: it.name)
# Two seconds blamed players on phones for races that they couldn't see.
CORRECTED = {f"setting {game}.grace_seconds is 2 by default" for game in ("snake", "shiritori")}


@every_release
def test_the_public_surface_has_not_narrowed(release):
    released = (release / "surface.txt").read_text("utf-8").splitlines()
    assert surface.broken(sorted(set(released) - CORRECTED), surface.facts()) == []


def test_the_comparison_lets_a_range_widen_and_nothing_go():
    released = ["a ranges from 1 to 5", "b ranges from 1 to 5", "c exists", "d exists"]
    current = ["a ranges from 0 to 9", "b ranges from 2 to 9", "c exists", "e exists"]
    assert surface.broken(released, current) == ["b ranges from 1 to 5", "d exists"]


def test_the_comparison_lets_a_call_need_fewer_arguments_and_not_more():
    released = [f"{name}() needs 2 arguments" for name in "fgh"]
    current = ["f() needs 1 arguments", "g() needs 3 arguments"]
    assert surface.broken(released, current) == released[1:]


@every_release
def test_released_migrations_and_the_frozen_files_are_as_they_were(release):
    for line in (release / "checksums.txt").read_text("utf-8").splitlines():
        checksum, pattern = line.split()
        [path] = ROOT.glob(pattern)
        saved = path.read_bytes().replace(b"\r\n", b"\n")  # git may check files out with CRLF
        assert hashlib.sha256(saved).hexdigest() == checksum, f"{path} must never change."


def test_the_settings_that_every_game_inherits_gain_no_field():
    """A new one could clash with a field or a method of a released game's own settings."""
    names = [each.name for each in dataclasses.fields(Settings)]
    assert names == ["manager_role", "log_channel", "allowed_channels"]
