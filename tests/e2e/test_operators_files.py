"""What the program says of files gone wrong, and the backups that it schedules."""

import sqlite3

import pytest

OLD = ".".join(["M" * 26, "G-abcd", "s3cret_" * 5])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (".env", f"TOKEN={OLD}", "Rename that to DISCORD_TOKEN"),
        (".env.txt", f"DISCORD_TOKEN={OLD}", "Rename it to .env"),
        (".env", OLD, "line 1 is a token with no name"),
    ],
    ids=["another name", "another file", "no name"],
)
def test_a_misplaced_token_is_explained_and_setup_mends_it(program, name, text, message):
    (program.folder / name).write_text(text)
    for command in ([], ["run"], ["doctor"]):
        status, said = program.command(*command, DISCORD_TOKEN="")
        assert (status, message in said, "s3cret" in said) == (1, True, False), said
        assert "playground" not in said
    typed = f"{program.simulator.world.token}\n\n\n"
    assert program.command("setup", typed=typed, DISCORD_TOKEN="")[0] == 0
    assert "Discord knows it as" in program.command("doctor", DISCORD_TOKEN="")[1]


def test_setup_replaces_a_broken_token_line_and_names_any_other(program):
    token, env = program.simulator.world.token, program.folder / ".env"
    env.write_text('$env:DISCORD_TOKEN="old\nwhat is this\n')
    status, said = program.command("setup", typed=f"{token}\n\n\n", DISCORD_TOKEN="")
    assert (status, ".env: line 1 must look like" in said) == (1, True)
    assert env.read_text() == f"what is this\nDISCORD_TOKEN={token}\n"


def test_the_bot_warns_of_risks_and_makes_a_backup_that_doctor_finds_and_restore_takes(program):
    (program.folder / "settings.toml.txt").write_text("prefix = '?'")
    given = {"PARLORBOT_SHARD_COUNT": "2", "PARLORBOT_SHARD_IDS": "0"}
    given |= {"PARLORBOT_BACKUPS_KEPT": "2"}
    program.start(**given)
    program.simulator.wait_for(lambda: '"backed up"' in program.output)
    assert program.stop() == 0
    backup = max(program.folder.glob("data/backups/*-scheduled.db"))
    report = program.command("doctor", **given)[1]
    assert f"keeping 2; the latest is {backup.relative_to(program.folder)}" in report
    for said in (program.output, report):
        assert "settings.toml.txt is not read" in said
        assert "WAL-reset" in said or sqlite3.sqlite_version_info >= (3, 44, 6)
    assert program.command("restore", backup)[0] == 0
