"""`parlorbot new` and `parlorbot migration`. tests/e2e/test_installs.py follows the tutorial."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

CHANGES = """
    streak = IntegerField(default=0)

    class Meta:
        table_name = "quick_score"


class Badge(pb.Model):
    score = ForeignKeyField(Score, on_delete="CASCADE", index=False)
    giver = pb.MemberField(null=True, index=True)

    class Meta:
        table_name = "quick_badge"
"""


@pytest.fixture
def quick(program):
    """A new game, which the program finds as if it were installed."""
    assert program.command("new", "quick")[0] == 0
    site = program.add_game("quick", "from parlorbot_quick import register_game")["PYTHONPATH"]
    return {"PYTHONPATH": f"{site}:{program.folder / 'quick'}"}


def code_in(page, after="# "):
    text = (Path(__file__).parents[2] / "docs" / page).read_text()
    return re.findall(r"(?s)```\w+\n(.*?)```", text.partition(after)[2])


def passes_its_tests(program, variables, count=3):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "quick"],
        cwd=program.folder,
        env=program.environment(variables),
        capture_output=True,
        text=True,
        check=False,
    )
    return f"{count} passed" in done.stdout


def test_a_new_game_passes_its_tests_and_ruff(program, quick):
    [example, *_] = code_in("testing.md")
    (program.folder / "quick" / "tests" / "test_example.py").write_text(example)
    assert passes_its_tests(program, quick, 4)
    for check in (["check"], ["format", "--check"]):
        ruff = [sys.executable, "-m", "ruff", *check, "--isolated", "--line-length=100", "quick"]
        subprocess.run(
            [*ruff, *["--select=E,F,B"] * (check == ["check"])], cwd=program.folder, check=True
        )
    assert "nothing to draft" in program.command("migration", "quick", **quick)[1]


def test_the_next_migration_is_drafted_from_the_models(program, quick):
    source = program.folder / "quick" / "parlorbot_quick" / "__init__.py"
    before, _, rest = source.read_text().partition("\n\n    class Meta:")
    after = rest[rest.index("\n\n@dataclass") :].replace("[Score]", "[Score, Badge]")
    source.write_text(before.replace("import Int", "import ForeignKeyField, Int") + CHANGES + after)
    assert "Draft one: parlorbot migration quick" in program.command("games", **quick)[1]
    assert not passes_its_tests(program, quick)

    status, said = program.command("migration", "quick", "Add", "badges", **quick)
    assert (status, "by hand" in said) == (0, False), said
    assert "parlorbot" not in (source.parent / "migrations" / "0002_add_badges.py").read_text()
    assert passes_its_tests(program, quick)

    source.write_text(
        source.read_text().replace("streak = IntegerField(", "streak = IntegerField(null=True, ")
    )
    said = program.command("migration", "quick", **quick)[1]
    assert (
        "Finish it by hand:\n  Only the models have the column quick_score.streak (INTEGER, null)"
        in said
    )


def test_a_column_is_renamed_and_tested_as_the_manual_says(program, quick):
    command, migration, test = code_in("tables.md", "## Renaming")[:3]
    source = program.folder / "quick" / "parlorbot_quick" / "__init__.py"
    source.write_text(source.read_text().replace("points", "wins"))
    draft = source.parent / "migrations" / "0002_rename_points.py"
    (program.folder / "quick" / "tests" / "test_rename.py").write_text(test)

    status, said = program.command(*shlex.split(command)[1:], **quick)
    assert (status, "It renames quick_score.points to wins" in said) == (0, True), said
    assert draft.read_text() == migration
    assert passes_its_tests(program, quick, 4)

    draft.unlink()
    said = program.command(*shlex.split(command)[1:], "--drop", "quick_score.points", **quick)[1]
    assert "It drops quick_score.points, data and all." in said
    assert passes_its_tests(program, quick, "1 failed, 3")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("new", "My Game"), "Use 2 to 20 lower-case letters or digits"),
        (("new", "../up"), "Use 2 to 20 lower-case letters or digits"),
        (("new", "snake"), "is taken"),
        (("new", "lexicon"), "is taken"),
        (("new", "mine"), "./mine exists already"),
        (("migration", "snake", "--rename", "snake_chain.best"), "Write TABLE.OLD=NEW"),
        (("migration", "snak"), 'Did you mean "snake"?'),
    ],
)
def test_a_bad_name_is_refused_and_nothing_is_written(program, arguments, advice):
    (program.folder / "mine").mkdir()
    status, said = program.command(*arguments)
    assert (status, advice in said) == (1, True), said
    assert list(program.folder.rglob("*")) == [program.folder / "mine"]
