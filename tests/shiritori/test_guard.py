"""Five starts and four ends within fifteen minutes block starting for two hours."""

import pytest

from parlorbot_sandbox.discord.people import Person


@pytest.fixture
def run(parlor, idle):
    """`run("+a -a")` starts and ends a game in #a. Gives whether each was carried out."""
    rooms = {name: parlor.channel(name) for name in "abcdefg"}

    def commands(script):
        done = []
        for sign, room in script.split():
            command = "/start_shiritori" if sign == "+" else "/end_shiritori"
            done.append(not parlor.owner.slash(command, channel=rooms[room]).private)
        return done

    return commands


def test_five_starts_and_three_ends_are_not_enough(run):
    assert all(run("+a -a +a -a +a -a +a +b +c +d"))


def test_four_starts_and_four_ends_are_not_enough_and_the_fifth_start_is_carried_out(parlor, run):
    assert all(run("+a -a +a -a +a -a +a -a +a"))
    refusal = parlor.owner.slash("/start_shiritori").text
    assert f"paused until <t:{parlor.now + 7200:.0f}:t>" in refusal


def test_the_fourth_end_is_carried_out_too_and_ending_is_never_blocked(run):
    assert run("+a +b +c +d +e -a -b -c -d +f -e") == [True] * 9 + [False, True]


@pytest.mark.parametrize(("wait", "blocked"), [(899.999, True), (900, False)])
def test_the_window_rolls_on(parlor, run, wait, blocked):
    run("+a")
    parlor.advance(wait)
    assert all(run("-a +a -a +a -a +a -a +a"))
    assert run("+b") == [not blocked]


def test_the_block_ends_after_two_hours_whatever_happens_meanwhile(parlor, run):
    run("+a -a +a -a +a -a +a -a +a")
    parlor.advance(60)
    assert run("-a +a +a") == [True, False, False]
    parlor.restart(7139.999, crash=True)
    assert run("+a") == [False]
    parlor.advance(0.001)
    assert all(run("+a -a +a"))


def test_the_count_survives_a_restart(parlor, run):
    run("+a -a +a -a +a")
    parlor.restart(60, crash=True)
    assert run("-a +a -a +a +b") == [True] * 4 + [False]


def test_refused_commands_do_not_count(run, ann):
    assert run("+a +a +a +a +a -b -b -b -b") == [True] + [False] * 8
    for _ in range(5):
        ann.slash("/start_shiritori")
    assert all(run("-a +a -a +a -a +a -a +a"))


def test_automatic_restarts_neither_count_nor_are_blocked(parlor, idle, run):
    def end_by_repeat():
        idle.play(idle.free_word(ending=idle.match.next_letter))
        repeater = idle.bob if idle.match.last_player == idle.ann.id else idle.ann
        repeater.say(idle.match.last_word)
        parlor.advance(120)
        return idle.match.ended_at is None and idle.match.turns == 0

    idle.start()
    assert all(end_by_repeat() for _ in range(5))
    assert run("+a -a +a -a +a -a +a -a +a") == [True] * 8 + [False]
    assert end_by_repeat()


def test_the_guard_is_for_each_server(parlor, run):
    run("+a -a +a -a +a -a +a -a +a")
    stranger = Person.owning(parlor.discord, parlor.discord.add_server("Other"))
    stranger.slash("/games enable", game="shiritori")
    assert "The first word" in stranger.slash("/start_shiritori").text
