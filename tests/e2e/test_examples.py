"""The examples, installed beside the built wheel, pass their tests and can be played on a phone."""

import ast
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from support.playground import PHONE, Visitor, browser, demo, find_browser, small_targets
from support.wheels import ROOT, build_wheel, run

pytestmark = pytest.mark.install

EXAMPLES = ["fourrow", "daily", "trivia"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    copies = [shutil.copytree(ROOT / "examples" / name, folder / name) for name in EXAMPLES]
    run(sys.executable, "-m", "venv", folder / "venv")
    wheel = build_wheel(ROOT, folder / "bundle")
    run(
        folder / "venv/bin/pip", "install", "-c", ROOT / "constraints.txt", wheel, "pytest", *copies
    )
    return folder


@pytest.fixture(scope="module")
def playground(folder):
    if not find_browser():
        pytest.skip("needs Chromium")
    command = [folder / "venv/bin/python", "-m", "parlorbot_trivia", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
        try:
            url = next(it for line in service.stdout for it in re.findall(r"http[^\"]+", line))
            variables = {
                "PARLORBOT_GAMES__TRIVIA__URL": url,
                "PARLORBOT_GAMES__TRIVIA__QUESTIONS": "2",
            }
            with (
                demo(folder, executable=folder / "venv/bin/parlorbot", **variables) as process,
                browser() as chromium,
            ):
                yield process.address, chromium
        finally:
            service.terminate()


@pytest.fixture
def visitor(playground):
    address, chromium = playground
    visitor = Visitor(chromium.new_page(**PHONE), address)
    yield visitor
    assert (visitor.complaints, small_targets(visitor.page)) == ([], [])
    expect(visitor.problems).to_be_hidden()
    expect(visitor.advice).to_be_hidden()
    visitor.page.close()


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_passes_its_own_tests_on_the_public_api_alone(folder, name):
    assert " passed" in run(folder / "venv/bin/pytest", "-W", "error::UserWarning", folder / name)
    sources = (folder / name / f"parlorbot_{name}").glob("*.py")
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {it.name for node in nodes if isinstance(node, ast.Import) for it in node.names}
    assert {each for each in modules if each.startswith("parlorbot.")} <= {"parlorbot.kit"}


def test_four_in_a_row_is_won_across_a_restart(visitor):
    visitor.open("fourrow").type("/fourrow challenge @Bob")
    visitor.read("challenges @Bob")
    visitor.be("Bob").press("Accept")
    first = re.search(r"@(\w+), your turn", visitor.read("your turn ends").inner_text())[1]
    players = [first, "Bob" if first == "Ann" else "Ann"]
    for move in range(7):
        if move == 4:
            visitor.control("Restart the bot")
        visitor.read(f"@{players[move % 2]}, your turn")
        visitor.be(players[move % 2]).press(str(1 + move % 2))
    expect(visitor.read(f"@{first} wins!")).to_contain_text("is now rated")


def test_the_daily_word_is_announced_and_guessed_in_a_form(visitor):
    visitor.be("Olive").open("daily").say("!games set daily channel #daily")
    visitor.read("is now")
    visitor.control("1 day")
    visitor.read("word is ready!")
    visitor.be("Ann").press("Guess")
    visitor.submit("zzzzz")
    visitor.read("I don't know zzzzz")
    visitor.press("Edit and send again")
    visitor.submit("fjord")
    expect(visitor.read("You tried FJORD").get_by_role("img", name="grid.png")).to_be_visible()
    expect(visitor.be("Bob").log).not_to_contain_text("FJORD")


def test_a_quiz_gets_its_questions_from_a_service(visitor):
    visitor.open("trivia").type("/trivia start")
    visitor.read("👑 @Ann")
    visitor.be("Bob").press("Join")
    visitor.read("2 of 20 players")
    visitor.be("Ann").press("Start")
    for number in (1, 2):
        visitor.read(f"Question {number} of 2")
        visitor.be("Ann").press("A")
        visitor.read("Waiting for @Bob.")
        visitor.be("Bob").press("B")
        expect(visitor.messages.filter(has_text="The answer is")).to_have_count(number)
    expect(visitor.messages.last).to_contain_text("Play again")
