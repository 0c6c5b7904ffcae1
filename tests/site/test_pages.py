"""What the site's pages show."""

import pytest

from parlorbot.builtins.site.answering import NOT_FOUND
from parlorbot.kit import Record
from parlorbot.plugins import discover
from parlorbot_shibboleth.models import Room
from parlorbot_shiritori import models as shiritori
from parlorbot_wordbattle.models import Character
from support.darts import DAY, MINUTE, Player, darts
from support.site import SCRIPT, end_season, opt_in, serving
from support.toys import start, toy


def test_boards_follow_play_within_a_minute_in_each_period(parlor, players, web):
    ann, bob, _ = players
    parlor.advance(3 * DAY)
    bob.say("!throw 10")
    parlor.advance(MINUTE)
    assert web.get("/boards/darts/points").rows == ["1 Ann 30", "1 Bob 30", "3 Cat 10"]
    assert web.get("/boards/darts/points/week").rows == ["1 Bob 10"]
    assert web.get("/boards/darts/points/month").rows[0] == "1 Ann 30"
    assert "No season is running" in web.get("/boards/darts/points/season").text
    assert "No scores yet in Darts (Bulls)" in web.get().text

    parlor.owner.slash("/games season start", name="Winter cup", days=7)
    ann.say("!throw 4")
    parlor.advance(MINUTE)
    assert "Winter cup 18 Jan 2027 to 24 Jan 2027" in web.get().text
    assert web.get("/boards/darts/points/season").rows == ["1 Ann 4"]


def test_a_server_where_nobody_has_played(web):
    assert "Nobody has scored" in web.get().text
    assert "Nobody has scored" in web.get("/boards/darts/points/week").text
    assert "No record" in web.get("/records").text
    assert "No season has ended" in web.get("/seasons").text


def test_a_long_board_is_paged_to_a_limit(parlor, players, private_web):
    rows = [{"server": parlor.server.id, "member": n, "points": 100 + n} for n in range(1, 1101)]
    Player.insert_many(rows).execute()
    opt_in(parlor.owner)
    second = private_web.get("/boards/darts/points/all/2")
    assert (second.rows[0], len(second.rows)) == ("26 Anonymous 1,175", 25)
    assert [each[-5:] for each in second.links[-2:]] == ["all/1", "all/3"]
    last = private_web.get("/boards/darts/points/all/40")
    assert "1,103 players. The first 1,000 are listed" in last.text
    assert "Next" not in last.text
    assert private_web.get("/boards/darts/points/all/41").answer == NOT_FOUND
    assert "#1,101 of 1,103" in private_web.get(f"/members/{players[0].id}").text


def test_a_profile_has_ranks_and_charts_with_their_figures(parlor, players, web):
    bob = players[1]
    parlor.advance(14 * DAY)
    bob.say("!throw 1250")
    parlor.advance(MINUTE)
    page = web.get(f"/members/{bob.id}")
    assert "All time 1,270 #1 of 3 Month 1,270 #1 of 3 Week 1,250 #1 of 1" in page.text
    weeks = ["Week of 25 Jan 2027 1,250", "Week of 18 Jan 2027 0", "Week of 11 Jan 2027 20"]
    assert (page.rows[:3], len(page.rows)) == (weeks, 12)
    assert 'aria-label="Points per week. The best was 1,250: Week of 25 Jan 2027.' in page.html
    assert ">1.2k</text>" in page.html

    parlor.advance(100 * DAY)
    page = web.get(f"/members/{bob.id}")
    assert "per week" not in page.text
    assert page.rows[3:6] == ["February 2027 0", "January 2027 1,270", "December 2026 0"]


def test_past_seasons_have_podiums_final_tables_and_medals(parlor, players, web):
    ann, bob, cat = players
    for number in range(1, 7):
        parlor.owner.slash("/games season start", name=f"Cup {number}")
        for person, points in ((ann, 5), (bob, 9 if number < 6 else 1), (cat, 3)):
            person.say(f"!throw {points}")
        end_season(parlor.owner)
    parlor.owner.slash("/games season start")
    hall = web.get("/seasons")
    assert [each.replace("\N{EN DASH}", "0") for each in hall.rows[:6]] == [
        *("Bob 5 0 1", "Ann 1 5 0", "Cat 0 1 5"),
        *("1 Ann 5", "2 Cat 3", "3 Bob 1"),
    ]
    assert "Cup 1" not in hall.text
    assert "Cup 1" in web.get("/seasons/2").text
    assert web.get("/seasons/1/darts/points").rows == ["1 Bob 9", "2 Ann 5", "3 Cat 3"]
    assert web.get("/seasons/7/darts/points").answer == web.get("/seasons/3").answer == NOT_FOUND
    assert "Medals 1 Cup 6 Darts · Points 2 Cup 5" in web.get(f"/members/{ann.id}").text


def test_records_are_the_best_week_month_and_season(parlor, players, web):
    ann, bob, cat = players
    parlor.advance(21 * DAY)
    parlor.owner.slash("/games season start", name="Cup")
    for person in (bob, cat):
        person.say("!throw 30")
    parlor.advance(7 * DAY)
    cat.say("!throw 6")
    ann.say("!throw 36")
    parlor.advance(MINUTE)
    assert (
        "Best week 36 points Ann Week of 8 Feb 2027 "
        "Best month 36 points Ann , Cat February 2027 Best season 36 points Ann , Cat Cup"
    ) in web.get("/records").text


def test_the_bundled_games_records_have_no_word_and_no_channel(open_parlor):
    parlor = start(open_parlor, *discover().games, site_port=8080)
    den, here = parlor.channel("secret-den"), {"server": parlor.server.id}
    ann, bob = parlor.member("Ann").at(den), parlor.member("Bob").at(den)
    with serving(parlor) as web:
        opt_in(parlor.owner)
        assert "No record" in web.get("/records").text
        parlor.owner.slash("/snake add", channel=den)
        for person, word in ((ann, "apple"), (bob, "eagle"), (ann, "elbow")):
            person.say(word)
        parlor.advance(MINUTE)
        assert "broke the chain" in bob.say("zebra").answer
        shiritori.Record.create(**here, with_ai=True, turns=41)
        Room.create(**here, channel=den.id, rounds_started=7)
        level = Character.create(**here, member=bob.id, points=5000).level
        records = web.get("/records").text
        assert "Longest chain 3 words" in records
        assert "Shiritori Longest game with an AI 41 turns" in records
        assert "Most rounds in one room 7 rounds" in records
        assert f"Highest level {level} Bob" in records
        for page in web.crawl().values():
            assert [it for it in ("eagle", "secret-den", str(den.id)) if it in page.html] == []


def test_a_record_that_fails_is_left_out_and_one_that_writes_changes_nothing(open_parlor):
    game = toy()
    Record(game, "Broken", lambda ctx: Player._meta.database.execute_sql("SELECT nothing_here"))
    Record(game, "Busy", lambda ctx: Player.create(server=ctx.server.id, member=1, points=4).points)
    parlor = start(open_parlor, game, darts, site_port=8080)
    with serving(parlor) as web, parlor.expecting_errors():
        opt_in(parlor.owner)
        assert "Toy Busy 4" in web.get("/records").text
    assert [it["record"] for it in parlor.logs if it["event"] == "record failed"] == ["Broken"]
    assert Player.select().count() == 0


def test_a_game_that_is_off_is_on_no_page(parlor, players, web):
    parlor.owner.slash("/games season start")
    players[0].say("!throw 3")
    end_season(parlor.owner)
    answer = parlor.owner.slash("/games disable", game="darts").message
    assert "off" in answer.text
    for page in web.crawl().values():
        assert [each for each in ("Darts", "Ann") if each in page.html] == []
    for path in ("/boards/darts/points", "/seasons/1/darts/points", f"/members/{players[0].id}"):
        assert web.get(path).answer == NOT_FOUND


def test_names_stay_text_and_keep_to_their_place(parlor, web):
    owner = parlor.add_server(f"</title>{SCRIPT}")
    parlor.server = owner.server
    parlor.enable("darts")
    opt_in(owner)
    owner.slash("/games season start", name=SCRIPT)
    for name in (SCRIPT, '"><img src=x>{{ 7*7 }}', "\u2069\u202eשרלוק"):
        parlor.member(name).say("!throw 5")
    end_season(owner)
    pages = web.crawl()
    assert "<bdi>שרלוק</bdi>" in pages[""].html
    assert f"1 {SCRIPT} 5" in pages[""].rows
    assert '1 "><img src=x>{{ 7*7 }} 5' in pages[""].rows
    for page in pages.values():
        assert [it for it in ("<script", "<img", "\u202e", "\u2069") if it in page.html] == []


def test_links_have_the_public_prefix_and_pages_answer_with_or_without_it(parlor, players, web):
    home = f"/stats/{parlor.server.id}"
    assert all(link.startswith(home) for link in web.crawl() if link)
    assert web.at(f"{home}/").html == web.at(home).html == web.get().html


@pytest.mark.parametrize(
    "path",
    [
        *("/boards/darts", "/boards/darts/nope", "/boards/darts/points/year", "/records/1"),
        *("/boards/darts/points/all/0", "/boards/darts/points/all/2", "/seasons/1/darts/points"),
        *("/members/0", "/members/-1", "/members/٣", "/members/" + "9" * 19, "/\x00", "9" * 30),
    ],
)
def test_a_mistyped_address_is_not_found(players, web, path):
    assert web.get(path).answer == NOT_FOUND
