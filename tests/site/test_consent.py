"""Who is on the site: owners opt in, members hide, and erasure removes them."""

from dataclasses import replace

import pytest

from parlorbot.builtins.site.answering import NOT_FOUND
from support.darts import DAY, MINUTE, darts
from support.site import end_season, opt_in, press, serving
from support.toys import start

PAGES = ["", "/records", "/seasons", "/boards/darts/points", "/boards/darts/points/week"]


def is_absent(web):
    return all(web.get(each).answer == web.at(f"/1234{each}").answer == NOT_FOUND for each in PAGES)


def everything(web):
    return "".join(link + page.html for link, page in web.crawl().items())


def test_an_owner_reads_what_becomes_public_and_opts_in_and_out(parlor, players, private_web):
    asked = parlor.owner.slash("/games site")
    assert asked.private
    assert "display names, Discord ids, scores and ranks" in asked.text
    assert is_absent(private_web)

    parlor.owner.click(asked.message, "Make it public")
    assert f"https://example.org/stats/{parlor.server.id}" in asked.text
    assert "own computer" not in asked.text
    assert private_web.get().rows == ["1 Ann 30", "2 Bob 20", "3 Cat 10"]

    parlor.owner.click(asked.message, "Take it off")
    assert "go within 3 seconds" in asked.text
    assert is_absent(private_web)
    assert private_web.get(f"/members/{players[0].id}").answer == NOT_FOUND
    players[0].say("!throw 1")
    parlor.advance(2 * MINUTE)
    with parlor.queries() as run:  # and the boards are no longer counted each minute
        players[1].say("!throw 1")
        parlor.advance(2 * MINUTE)
    assert not [each for each in run if "scoreboards_score" in each]


def test_only_a_manager_opts_in_or_out(parlor, players, private_web):
    ann = players[0]
    assert "Manage Server" in ann.say("!games site").answer
    [question] = parlor.owner.say("!games site").answers
    assert "Manage Server" in ann.click(question, "Make it public").text
    assert is_absent(private_web)
    parlor.owner.click(question, "Make it public")
    assert "Manage Server" in ann.click(question, "Take it off").text
    assert private_web.get().status == 200


def test_opting_in_is_for_one_server_and_no_page_lists_servers(parlor, web):
    other = parlor.add_server("Other")
    assert web.at(f"/{other.server.id}").answer == NOT_FOUND
    assert web.at("/").answer == web.at("/stats/").answer == NOT_FOUND


def test_a_server_that_removes_the_bot_is_gone(parlor, players, web):
    assert web.get().status == 200
    parlor.discord.kick_bot(parlor.server)
    assert is_absent(web)
    parlor.advance(31 * DAY)
    assert parlor.traces_of(parlor.server) == []


def test_without_a_port_the_commands_say_who_must_act(open_parlor):
    parlor = start(open_parlor, darts)
    for command in ("/games site", "/site"):
        answer = parlor.owner.slash(command).message
        assert "Whoever runs it must set site_port" in answer.text
        assert answer.labels == []


@pytest.mark.parametrize(
    ("host", "root", "is_local", "has_button"),
    [
        ("127.0.0.1", "http://127.0.0.1:80", True, True),
        ("0.0.0.0", "http://127.0.0.1:80", True, True),
        ("::", "http://[::1]:80", True, False),
        ("attic", "http://attic:80", False, False),
    ],
)
def test_links_without_a_public_address(open_parlor, host, root, is_local, has_button):
    parlor = open_parlor(site_port=80, site_host=host)
    with serving(parlor):
        answer = opt_in(parlor.owner)
    assert f"<{root}/{parlor.server.id}>" in answer.content
    assert ("only on the bot's own computer" in answer.text) == is_local
    assert ("Open the site" in answer.labels) == has_button


def test_with_the_scoreboards_off_there_is_no_site_and_leaving_still_works(parlor, players, web):
    with parlor.stopped():
        parlor.config = replace(parlor.config, disabled_plugins=("scoreboards",))
    assert is_absent(web)
    assert "needs the scoreboards plugin" in players[0].slash("/site").text
    assert "hidden" in press(players[0], "/site", "Hide me").text
    assert "off the site" in press(parlor.owner, "/games site", "Take it off").text
    assert parlor.owner.slash("/games site").message.labels == []


def test_a_member_gets_the_link_to_their_page(parlor, players, web):
    ann, dev = players[0], parlor.member("Dev")
    path = f"/stats/{parlor.server.id}/members/{ann.id}"
    assert f"https://example.org{path}" in ann.slash("/site").text
    assert path in dev.slash("/site", member=ann).text
    assert path in ann.say("!site").answer
    assert "Ann" in web.at(path).text

    assert "with their first score" in dev.slash("/site").text
    assert web.get(f"/members/{dev.id}").answer == NOT_FOUND


def test_a_hidden_member_is_on_no_page_and_others_keep_their_ranks(parlor, players, web):
    ann = players[0]
    parlor.owner.slash("/games season start")
    ann.say("!throw 50")
    end_season(parlor.owner)
    assert f"/members/{ann.id}" in everything(web)

    choice = press(ann, "/site", "Hide me")
    assert "You are hidden" in choice.text
    assert web.get("/boards/darts/points").rows == ["1 Anonymous 80", "2 Bob 20", "3 Cat 10"]
    assert web.get(f"/members/{ann.id}").answer == NOT_FOUND
    assert [each for each in ("Ann", str(ann.id)) if each in everything(web)] == []

    ann.click(choice, "Show me")
    assert web.get("/boards/darts/points").rows[0] == "1 Ann 80"


def test_a_member_can_hide_before_the_server_opts_in(parlor, players, private_web):
    assert "not on the web" in press(players[0], "/site", "Hide me").text
    opt_in(parlor.owner)
    assert private_web.get().rows[0] == "1 Anonymous 30"


def test_a_manager_can_hide_someone_who_left_but_cannot_show_anyone(parlor, players, web):
    ann, bob, _ = players
    assert bob.slash("/site", member=ann).message.labels == ["Open the page"]
    [hers] = ann.say("!site").answers
    assert "someone else's" in bob.click(hers, "Hide me").text
    ann.click(hers, "Hide me")
    assert "someone else's" in parlor.owner.click(hers, "Show me").text

    bob.leave()
    [his] = parlor.owner.say(f"!site {bob.id}").answers
    parlor.owner.click(his, "Hide them")
    assert his.labels == ["Open the site"]
    assert web.get().rows == ["1 Anonymous 30", "2 Anonymous 20", "3 Cat 10"]


def test_erasure_removes_a_member_and_hiding_outlasts_it(parlor, players, web):
    ann, bob, _ = players
    press(bob, "/site", "Hide me")
    assert web.get(f"/members/{ann.id}").status == 200
    parlor.forget(ann)
    parlor.forget(bob)
    assert web.get(f"/members/{ann.id}").answer == NOT_FOUND
    assert web.get().rows == ["1 Cat 10"]
    assert parlor.traces_of(ann) == parlor.traces_of(bob) == []

    bob.say("!throw 5")
    parlor.advance(MINUTE)
    assert web.get().rows == ["1 Cat 10", "2 Anonymous 5"]


def test_an_imported_member_who_never_used_the_bot_has_no_name_or_id(parlor, players, web):
    stranger = parlor.member("Zed")
    file = ("scores.csv", f"id,name,score\n{stranger.id},Zed,99\n".encode())
    preview = parlor.owner.slash("/games scores import", game="darts", file=file).message
    parlor.owner.click(preview, preview.labels[0])
    assert web.get().rows[0] == "1 Anonymous 99"
    assert [each for each in ("Zed", str(stranger.id)) if each in everything(web)] == []
    assert web.get(f"/members/{stranger.id}").answer == NOT_FOUND
