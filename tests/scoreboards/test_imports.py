"""Scores come in from files as people save them, whole or not at all, and go out again."""

import csv
import io
import json
import random

import pytest

from support.darts import HOUR, Player, board

IMPORTED = ["🥇 Ann · 1,200 points", "🥈 Bob · 7 points"]
TRUE_IDS = [random.Random(n).randrange(10**17, 13 * 10**17) for n in range(10_000)]


@pytest.fixture(autouse=True)
def known(ann, bob):
    ann.say("!top"), bob.say("!top")


def offer(parlor, data, **options):
    data = data.encode() if isinstance(data, str) else data
    upload = ("scores.csv", data)
    return parlor.owner.slash("/games scores import", game="darts", file=upload, **options).message


def bring(parlor, data, **options):
    preview = offer(parlor, data, **options)
    assert "Import" in preview.labels, preview.text
    parlor.owner.click(preview, "Import")
    return preview.text


def exported(parlor, **options):
    sent = parlor.owner.slash("/games scores export", game="darts", **options).message
    return next(iter(sent.files.values()))


def test_any_number_of_empty_rows_and_columns_may_follow_the_scores(parlor, ann):
    text = "id,score" + "," * 16_000 + f"\n{ann.id},5\n" + ",,\r\n" * 300_000
    assert "- Ann: 0 → 5" in offer(parlor, text).text.splitlines()


def test_an_import_shows_what_it_will_change_and_waits(parlor, ann, bob, cat):
    bob.say("!throw 9"), cat.say("!throw 3")
    preview = offer(parlor, f"id,score\n{ann.id},1200\n{bob.id},7\n{cat.id},3\n")
    assert preview.text.splitlines() == [
        "This will change the all-time scores in Darts: points.",
        "New: 1 · Lowered: 1 · Unchanged: 1",
        "- Ann: 0 → 1,200",
        "- Bob: 9 → 7",
        "Members who aren't in the file keep their scores.",
    ]
    assert len(board(ann)) == 2
    parlor.restart(crash=True)
    parlor.owner.click(preview, "Import")
    assert preview.text == "I imported 2 scores into Darts: points. See /leaderboard."
    assert board(ann) == [*IMPORTED, "🥉 Cat · 3 points"]
    assert board(ann, "week") == ["🥇 Bob · 7 points", "🥈 Cat · 3 points"]
    assert Player.get(member=ann.id).hand == "right"
    ann.say("!throw 1")
    assert board(ann)[0] == "🥇 Ann · 1,201 points"


@pytest.mark.parametrize(
    "text",
    [
        '{{"{a}": 1200, "{b}": 7}}',
        '```json\n{{"{a}": "1200", "{b}": 7.0}}\n```',
        "\ufeffid,score\r\n{a},1200\r\n{b},7\r\n",
        "Our scores;;\n;;\nRank;User ID;POINTS\n1;{a};1.200\n2;{b};7,0\n;;\n",
        "sep=;\nid;score\n{a};1 200\n{b};7",
        'Score, Discord ID\n"1,200", {a}\n7, {b}\n',
        "{a}\t1200\n{b}\t7\n",
        "Wer,Punkte\r{a},1200\r{b},7",
        'id,score\n"=""{a}""",1200\n\'{b},7',
        "member,score\n<@{a}>,1200\n<@!{b}>,7",
        "Name,Score\nann,1200\n@Bob,7",
    ],
)
def test_files_as_people_save_them_read_the_same(parlor, ann, bob, text):
    bring(parlor, text.format(a=ann.id, b=bob.id))
    assert board(ann) == IMPORTED


def test_utf_16_reads_the_same(parlor, ann, bob):
    bring(parlor, f"id\tscore\r\n{ann.id}\t1200\r\n{bob.id}\t7".encode("utf-16"))
    assert board(ann) == IMPORTED


@pytest.mark.parametrize(
    "spoil",
    [
        lambda it: f"{it:.5E}",
        lambda it: f"{it:.5E}".replace(".", ","),
        lambda it: str(it)[:15].ljust(len(str(it)), "0"),
        lambda it: (
            json.dumps(float(it)).replace(".", "").partition("e")[0].ljust(len(str(it)), "0")
        ),
    ],
    ids=["scientific", "with a comma", "15 digits", "a double"],
)
@pytest.mark.parametrize("size", [2, 300])
def test_rounded_ids_are_refused_with_the_cause(parlor, ann, spoil, size):
    rows = "".join(f"{spoil(each)};5\n" for each in TRUE_IDS[:size])
    assert "A spreadsheet has rounded the ids" in offer(parlor, f"id;score\n{rows}").text
    assert board(ann) == []


def test_ten_thousand_rows_go_in_and_come_out_again(parlor, ann):
    scores = {str(each): 1 + each % 5000 for each in TRUE_IDS}
    assert any(each.endswith("000") for each in scores)
    assert "I imported 10,000 scores" in bring(parlor, json.dumps(scores))
    ann.say("!throw 2500")
    rank = 1 + sum(each > 2500 for each in scores.values())
    assert board(ann)[-1] == f"#{rank} Ann · 2,500 points"
    rows = csv.DictReader(io.StringIO(exported(parlor).decode("utf-8-sig")))
    assert {it["id"]: int(it["score"]) for it in rows} == scores | {str(ann.id): 2500}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,score\n{a},5\n{b},lots\nZed,1\n{a},2\n,4\n", "Line 3: lots won't do as a score"),
        ("id,score\n{a},5\nZed,1", "Line 3: Zed is no Discord id"),
        ("id,score\n{a},5\n{a},2", "is in the file twice"),
        ("id,score\n{a},1,200", "1, 200 won't do"),
        ("id,score\n{a},1.200", "1.200 won't do"),
        ("id;score\n{a};1,200", "1,200 won't do"),
        ("id,score\n{a},-5", "-5 won't do"),
        ("id,score\n{a},2.5", "2.5 won't do"),
        ("id,score\n{a}", "The score is missing"),
        ("id,score\n{a},99999999999", "from 0 to 1000000000"),
        ("id,score\n9999999999999999999,1", "is no Discord id"),
        ("1,{a},5\n2,{b},4", "It needs a column id"),
        ("hello\nworld", "It needs a column id"),
        ("id,score\n", "has no scores"),
        ('{{"{a}": 5,', "not valid JSON: see line 1"),
        ('{{"{a}": 5, "{a}": 6}}', "Entry 2"),
        ('{{"{a}": true}}', "won't do as a score"),
        ('{{"{a}": null}}', "Entry 1: The score is missing"),
        ('{{"{a}": {{"score": 5}}}}', "one object from user id to score"),
        pytest.param("[" * 100_000, "one object from user id to score", id="deep"),
        ("PK\x03\x04", "Save it as CSV"),
        pytest.param("id,score\n" + "1,1\n" * 50_001, "over 50,000 scores", id="long"),
        pytest.param("id,score" + "\n" * 200_001 + "{a},1", "over 200,000 lines", id="blank"),
        pytest.param("," * 100 + "id,score\n" + "," * 100 + "{a},1", "a column id", id="wide"),
        ("id,score\n{a},0", "would change no score"),
    ],
)
def test_a_file_with_a_fault_changes_nothing_and_says_why(parlor, ann, bob, text, cause):
    refusal = offer(parlor, text.format(a=ann.id, b=bob.id))
    assert cause in refusal.text
    assert (refusal.labels, board(ann)) == ([], [])


def test_adding_counts_what_was_played_meanwhile_and_only_once(parlor, ann):
    ann.say("!throw 5")
    typed = parlor.owner.say(
        "!games scores import darts points add", files={"a.csv": f"{ann.id},100".encode()}
    )
    preview = typed.answers[0]
    ann.say("!throw 1")
    assert "Manage Server" in ann.click(preview, "Import").text
    with parlor.at_once():
        parlor.owner.click(preview, "Import"), parlor.owner.click(preview, "Import")
    assert (board(ann), board(ann, "week")) == (["🥇 Ann · 106 points"], ["🥇 Ann · 6 points"])


def test_an_import_that_is_cancelled_replaced_or_left_does_nothing(parlor, ann):
    first, second = offer(parlor, f"{ann.id},1"), offer(parlor, f"{ann.id},2")
    assert "no longer waiting" in parlor.owner.click(first, "Import").text
    parlor.owner.click(second, "Cancel")
    third = offer(parlor, f"{ann.id},3")
    parlor.advance(HOUR)
    assert "no longer waiting" in parlor.owner.click(third, "Import").text
    assert board(ann) == []


def test_someone_who_is_erased_meanwhile_is_not_brought_back(parlor, ann, bob):
    preview = offer(parlor, f"{ann.id},1200\n{bob.id},7")
    parlor.forget(ann)
    parlor.owner.click(preview, "Import")
    assert parlor.traces_of(ann) == []


def test_exported_names_stay_text_in_a_spreadsheet(parlor):
    names = ["=1+1", "+Ann", "@SUM(A1)", "007", "true", "Mar-1", "a;=2", 'Zoë "Z", Jr']
    for number, name in enumerate(names):
        parlor.member(name).say(f"!throw {100 - number}")
    rows = csv.DictReader(io.StringIO(exported(parlor).decode("utf-8-sig")))
    assert [each["name"] for each in rows] == [
        *("'=1+1", "'+Ann", "'@SUM(A1)", "'007", "'true", "'Mar-1", "a;'=2", 'Zoë "Z", Jr')
    ]


def test_an_export_survives_a_spreadsheet_that_rounds_its_ids(parlor, ann):
    ann.say("!throw 5")
    edited = exported(parlor).replace(f"{ann.id},Ann,5".encode(), b"1.59E+18,Ann,8")
    bring(parlor, edited)
    assert board(ann) == ["🥇 Ann · 8 points"]


def test_setting_a_score_is_logged_and_no_period_keeps_more_than_the_total(parlor, ann):
    parlor.enable("darts", log_channel=(log := parlor.channel("log")))
    ann.say("!throw 900")
    said = parlor.owner.say("!games scores set darts Ann 40").answer
    assert said == "@Ann now has 40 in Darts: points (all time). It was 900."
    assert log.bot_said == [f"@Olive set a score. {said}"]
    assert board(ann) == board(ann, "week") == ["🥇 Ann · 40 points"]
    parlor.owner.slash("/games scores set", game="darts", member=ann, score=0, period="week")
    assert (board(ann), board(ann, "week")) == (["🥇 Ann · 40 points"], [])


def test_a_sheet_saved_by_windows_is_read_in_the_servers_language(parlor):
    parlor.member("Женя").say("!top")
    parlor.owner.slash("/games language", language="ru")
    assert "Женя: 0 → 5" in offer(parlor, "name;score\r\nЖеня;5\r\n".encode("cp1251")).text
