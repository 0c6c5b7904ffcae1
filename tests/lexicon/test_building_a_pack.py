"""A stranger follows docs/language-packs.md, with a tiny dictionary."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest

from parlorbot_lexicon.packs.rules import Rules

PAGE = (Path(__file__).parents[2] / "docs" / "language-packs.md").read_text(encoding="utf-8")
[BUILD] = re.findall(r"^python (-m parlorbot_lexicon\.packs .*)", PAGE, re.MULTILINE)
[TRY] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
GIVEN = {
    "it_IT.aff": "SET UTF-8\nSFX P Y 2\nSFX P o i o\nSFX P a e a\n",
    "it_IT.dic": "8\ngatto/P\ncasa/P\ncittà\ncretino/P\nRoma\nRosa\nrosa/P\nabaco/P\n",
    "frequent.txt": "casa\nroma\ngatti\ncittà\nthe\nrosa\ngatto\ncretino\n",
}
PLAY = """
from random import Random
from parlorbot_lexicon import *

assert all(is_word(word, "it") for word in ("CITTA", "case", "rose", "abaco", "cretini"))
assert not any(is_word(word, "it") for word in ("Roma", "the", "gatte"))
assert (tier("gatti", "it"), tier("abaco", "it")) == (Tier.EVERYDAY, Tier.RARE)
assert sorted(random_words(Random(1), language="it")) == ["casa", "città", "gatto"]
assert is_offensive("cretini", "it")
assert sorted(nouns("it")) == ["città", "gatto"]
"""


@pytest.fixture
def project(tmp_path):
    shown = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", PAGE, re.MULTILINE | re.DOTALL))
    for name, text in (shown | GIVEN).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def python(folder, *arguments):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"},
    )


def build(project, *more):
    return python(project, *shlex.split(BUILD), *more)


def install_as_pip_would(project):
    given = tomllib.loads((project / "pyproject.toml").read_text())["project"]
    [(group, entries)] = given["entry-points"].items()
    [(code, package)] = entries.items()
    shutil.copytree(project / package, project / "site" / package)
    metadata = project / "site" / f"{package}-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Name: {given['name']}\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[{group}]\n{code} = {package}\n")


def install_with_pip(project):
    done = python(project, "-m", "pip", "install", "--target", "site", ".")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    "install", [install_as_pip_would, pytest.param(install_with_pip, marks=pytest.mark.install)]
)
def test_the_steps_give_a_language_that_can_be_played(project, install):
    assert build(project).stdout == "Italian has 11 words, 3 picks and 2 nouns, in 0.0 MB.\n"
    install(project)
    played = python(project / "site", "-c", TRY + PLAY)
    assert played.returncode == 0, played.stderr


def test_lists_may_be_saved_by_windows_or_a_spreadsheet(project):
    frequent = '\ufeff1;"Casa";900\r\n\r\n2;"Città";80\r\n3;"gatto";7\r\n4;"cretino";1\r\n'
    (project / "frequent.txt").write_bytes(frequent.encode())
    (project / "offensive.txt").write_bytes("\ufeffCRETIN*, idiota\r\n".encode())
    assert "11 words, 3 picks" in build(project).stdout


def test_what_is_never_picked_is_still_a_word(project):
    (project / "never.txt").write_text("gatt*")
    assert "11 words, 2 picks" in build(project, "--never-pick", "never.txt").stdout


def test_the_author_hears_what_was_left_out(project):
    (project / "it_IT.dic").write_text("3\ngatto\nstraße\nfuß", encoding="utf-8")
    said = build(project).stdout
    assert "Words left out, as `alphabet` lacks ß: 2." in said
    assert "These nouns are unknown or offensive: città." in said


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("it_IT.aff", None, "it_IT.aff can't be read"),
        ("parlorbot_italian/NOTICE", None, "NOTICE can't be read"),
        ("nouns.txt", "città".encode("cp1252"), "nouns.txt is not in UTF-8"),
        ("nouns.txt", "gatto".encode("utf-16-le"), "nouns.txt is not in UTF-8"),
        ("frequent.txt", b"the\nand\n", "frequent.txt has no word that the bot could pick"),
        ("it_IT.dic", b"1\nGATTO\n", "Entries with capitals are taken for names"),
    ],
)
def test_a_bad_file_stops_the_build_and_is_named(project, name, content, message):
    (project / name).unlink()
    if content:
        (project / name).write_bytes(content)
    done = build(project)
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert not (project / "parlorbot_italian" / "words.dawg").exists()


def test_a_file_that_cannot_be_written_is_named(project):
    (project / "parlorbot_italian" / "picks.txt").mkdir()
    said = build(project).stderr
    assert "picks.txt can't be written" in said
    assert "Traceback" not in said


def test_an_authors_list_is_not_written_over(project):
    inside = project / "parlorbot_italian" / "nouns.txt"
    inside.write_text("# mine\ngatto\n")
    assert "would be written over" in build(project, "--nouns", str(inside)).stderr
    assert inside.read_text() == "# mine\ngatto\n"


def test_the_page_has_every_key_of_the_rules():
    assert [key.name for key in fields(Rules) if f"`{key.name}`" not in PAGE] == []
