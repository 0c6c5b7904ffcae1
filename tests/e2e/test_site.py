"""The statistics site of the installed program, over HTTP and in Chromium."""

import http.client
import socket
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from parlorbot.builtins.site.limits import MOST_CONNECTIONS
from parlorbot_sandbox.discord.people import Person
from support.playground import PHONE, Visitor, browser, demo, find_browser, small_targets
from support.program import free_port, running
from support.site import SCRIPT

needs_chromium = pytest.mark.skipif(not find_browser(), reason="No Chromium to try the site in.")


def fetch(port, path, method="GET"):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request(method, path)
        answer = connection.getresponse()
        return answer.status, {k: v for k, v in answer.getheaders() if k != "Date"}, answer.read()


def press(program, person, command, label, news):
    message = program.slash(person, command).message
    person.click(message, label)
    program.simulator.wait_for(lambda: news in message.text)
    return message


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server, a season and a member are named as scripts, and have played Snake."""
    with running(tmp_path_factory.mktemp("site")) as program:
        world, program.port = program.simulator.world, free_port()
        program.home, program.other = world.add_server(SCRIPT), world.add_server("Other")
        owner = Person.owning(world, program.home)
        program.start(PARLORBOT_DEFAULT_GAMES="snake", PARLORBOT_SITE_PORT=str(program.port))
        program.simulator.wait_for(lambda: "snake" in owner.commands)
        program.slash(owner, "/snake add")
        program.slash(owner, "/games season start", name=SCRIPT)
        names = (SCRIPT, "שרלוק", "W" * 32)
        people = [Person.joining(world, program.home, name) for name in names]
        for person, word in zip(
            [*people, people[0]], ("apple", "eagle", "elbow", "wagon"), strict=True
        ):
            program.play(person, word)
        press(program, owner, "/games season end", "End it", "is over")
        opened = press(program, owner, "/games site", "Make it public", "are public")
        program.address = opened.controls[0]["url"]
        yield program
        assert program.stop() == 0
        assert [line for line in program.logs if line["level"] == "error"] == []


def test_a_server_that_is_not_public_answers_as_one_that_does_not_exist(site):
    owner = Person.owning(site.simulator.world, site.other)

    def answers(server_id):
        paths = [f"/{server_id}{each}" for each in ("", "/records", "/boards/snake/words?x=1")]
        return [fetch(site.port, it, how) for it in paths for how in ("GET", "HEAD", "POST")]

    nothing = answers(site.other.id + 1)
    assert [each[0] for each in nothing[:3]] == [404, 404, 405]
    assert nothing[0] == fetch(site.port, "/")
    assert answers(site.other.id) == nothing
    press(site, owner, "/games site", "Make it public", "are public")
    site.simulator.wait_for(lambda: fetch(site.port, f"/{site.other.id}")[0] == 200)
    press(site, owner, "/games site", "Take it off", "off the site")
    site.simulator.wait_for(lambda: answers(site.other.id) == nothing)


def test_headers_forbid_scripts_indexing_and_caching(site):
    status, headers, _ = fetch(site.port, f"/{site.home.id}")
    assert status == 200
    assert "default-src 'none'; script-src 'none'" in headers["Content-Security-Policy"]
    assert (headers["X-Robots-Tag"], headers["Cache-Control"]) == ("noindex, nofollow", "no-store")


def test_idle_connections_are_closed_to_make_room_and_nonsense_is_not_logged(site):
    with ExitStack() as stack:

        def connect():
            return stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 20))

        idle = [connect() for _ in range(MOST_CONNECTIONS + 1)]
        (garbled := connect()).sendall(b"nonsense\r\n\r\n")
        assert b" 400 " in garbled.recv(100)
        assert fetch(site.port, f"/{site.home.id}")[0] == 200
        assert idle[0].recv(1) == b""
    assert "Error handling" not in site.output


def test_a_port_in_use_stops_the_start_with_advice(program):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, said = program.command("run", PARLORBOT_SITE_PORT=str(port))
    assert status == 1
    assert f"can't use port {port} on 127.0.0.1. Choose a free port for site_port" in said


@needs_chromium
@pytest.mark.parametrize(("scheme", "scripts"), [("light", False), ("dark", False), ("dark", True)])
def test_every_page_fits_a_phone_and_shows_names_as_text(site, scheme, scripts):
    with browser() as chromium:
        page = chromium.new_page(**PHONE, color_scheme=scheme, java_script_enabled=scripts)
        complaints = []
        page.on("dialog", complaints.append)
        page.on("console", lambda it: complaints.append(it.text))
        page.on("request", lambda it: it.url.startswith(site.address) or complaints.append(it.url))
        page.goto(site.address)
        paper = {"light": "rgb(245, 243, 238)", "dark": "rgb(22, 24, 30)"}[scheme]
        steps = ["Whole board", "Week", SCRIPT, "Records", "Hall of fame", "Final table", "Boards"]
        for label in steps:
            page.get_by_role("link", name=label).last.click()
            expect(page.locator("header .server")).to_have_text(SCRIPT)
            expect(page.locator("main")).to_contain_text(SCRIPT)
            expect(page.locator("body")).to_have_css("background-color", paper)
            assert page.locator("script").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            assert small_targets(page) == [] or label == "Records"  # its names are in a sentence
            if label == SCRIPT:
                expect(
                    page.get_by_role("img", name="Words per week. The best was 2")
                ).to_be_visible()
                page.get_by_text("The figures").click()
                expect(page.get_by_role("row", name="Week of").first).to_be_visible()
        rank, name, score = page.get_by_role("row", name="שרלוק").get_by_role("cell").all()
        assert rank.bounding_box()["x"] < name.bounding_box()["x"] < score.bounding_box()["x"]
        assert complaints == []


@needs_chromium
def test_the_playground_links_to_its_site(tmp_path):
    with demo(tmp_path) as playground, browser() as chromium:
        visitor = Visitor(chromium.new_page(**PHONE), playground.address)
        expect(visitor.open("snake").say("apple")).to_contain_text("🐍")
        visitor.control("Restart the bot")
        visitor.control("1 min")
        with visitor.page.expect_popup() as opened:
            visitor.page.get_by_role("link", name="Site").click()
        expect(opened.value.locator("header .server")).to_have_text("Playground")
        expect(opened.value.get_by_role("row", name="Ann")).to_be_visible()
        assert opened.value.url.startswith("http://127.0.0.1:")
        visitor.say("!site")
        visitor.read("Your page: http://127.0.0.1:")
