"""The parlor's clock starts on Friday 15 January 2027, at 08:00 UTC."""

import json
from datetime import UTC, date, datetime
from io import BytesIO

import pytest
from parlorbot_daily import game, picture, rules
from parlorbot_daily.models import Puzzle
from PIL import Image

HOUR, DAY = 3600, 86400
WORDS = {14: "lemon", 15: "crane", 16: "spice", 17: "motel", 18: "chalk"}
MISSES = ["react", "blood", "thumb", "fizzy", "jumpy", "wedge"]


@pytest.fixture
def parlor(open_parlor):
    parlor = open_parlor(game)
    parlor.enable("daily", channel=parlor.general)
    for day, word in WORDS.items():
        Puzzle.create(day=date(2027, 1, day), word=word)
    return parlor


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


def guess(person, word):
    return person.submit(person.slash("/daily guess"), word)


def abroad(parlor, person, zone):
    owner = parlor.add_server(zone)
    parlor.enable_in(owner.server, "daily")
    owner.slash("/games timezone", zone=zone)
    return person.join(owner.server)


def announcements(parlor):
    return [each for each in parlor.general.messages if "word is ready" in each.text]


def seconds_until(parlor, moment):
    return datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp() - parlor.now


def test_it_gets_on_with_the_host(check_game):
    check_game(game, lambda parlor: guess(parlor.member("Ann"), "crane"))


def test_a_day_is_played_by_its_buttons_and_the_channel_sees_no_letter(parlor, ann):
    parlor.advance(HOUR)
    [notice] = announcements(parlor)
    assert "Friday's word is ready!" in notice.text
    assert "</daily guess:" in notice.content
    first = ann.submit(ann.click(notice, "Guess"), "React")
    assert first.private
    assert first.text.splitlines() == [
        "You tried REACT, and have 5 guesses left. Streak: 0 days.",
        "Right place: A · Wrong place: R E C · No match: T",
    ]
    again = ann.click(first.message, "Guess")
    assert again.form.title == "Guess 2 of 6"
    assert again.form.fields[0]["component"]["placeholder"] == "Ruled out: T"
    won = ann.submit(again, "crane")
    assert won.private
    assert won.text.startswith("🎉 You found it: CRANE! Streak: 1 day.")
    assert parlor.general.bot_said[1:] == [
        "🎉 @Ann found today's word in 2 guesses! Streak: 1 day."
    ]
    assert "You found it" in ann.click(notice, "Guess").text


def test_a_typed_guess_does_not_count(ann):
    assert "that didn't count" in ann.say("!daily guess crane").answer
    assert "You have 6 guesses" in ann.slash("/daily grid").text


@pytest.mark.parametrize("word", ["qqqqq", "don't", "x-ray", "12345", "*hey*", "größe", "REACT"])
def test_a_non_word_or_a_repeat_costs_nothing_and_can_be_edited(ann, word):
    guess(ann, "react")
    refusal = guess(ann, word)
    assert refusal.private
    assert "Try another." in refusal.text
    retry = ann.click(refusal.message, "Edit and send again")
    assert "4 guesses left" in ann.submit(retry, "cafés").text


def test_six_misses_end_the_day_and_the_streak(parlor, ann):
    guess(ann, "crane")
    parlor.advance(DAY)
    spare = ann.slash("/daily guess")
    answers = [guess(ann, word).text for word in MISSES]
    assert "1 guess left. Streak: 1 day." in answers[-2]
    assert answers[-1].startswith("The word was SPICE. Streak: 0 days.")
    assert "finished today's word already" in ann.submit(spare, "spice").text
    assert "spice" not in str(parlor.general.bot_said).lower()


def test_a_streak_grows_daily_and_ends_with_a_day_off(parlor, ann):
    guess(ann, "crane")
    parlor.advance(DAY)
    assert "Streak: 2 days" in guess(ann, "spice").text
    parlor.advance(2 * DAY)
    assert "Streak: 0 days" in ann.slash("/daily grid").text
    assert "Streak: 1 day" in guess(ann, "chalk").text


def test_a_form_that_is_sent_after_midnight_costs_no_guess(parlor, ann):
    form = ann.slash("/daily guess")
    parlor.advance(16 * HOUR)
    answer = ann.submit(form, "crane").text
    assert "There is a new word now" in answer
    assert "You have 6 guesses" in answer


def test_a_grid_an_open_form_and_a_win_outlive_crashes(parlor, ann):
    guess(ann, "react")
    form = ann.slash("/daily guess")
    parlor.restart(crash=True)
    with parlor.crashing():
        ann.submit(form, "crane")
    assert parlor.general.bot_said == ["🎉 @Ann found today's word in 2 guesses! Streak: 1 day."]
    assert "You found it" in ann.slash("/daily grid").text


@pytest.mark.parametrize(
    ("eve", "due"),
    [("2027-03-27 12:00", "2027-03-28 06:30"), ("2027-10-30 12:00", "2027-10-31 07:30")],
)
def test_the_announcement_keeps_its_local_time_when_the_clocks_change(parlor, eve, due):
    parlor.owner.slash("/games disable", game="daily")
    parlor.owner.slash("/games timezone", zone="Berlin")
    parlor.restart(downtime=seconds_until(parlor, eve))
    parlor.enable("daily", announce_at="8:30am")
    parlor.advance(seconds_until(parlor, due) - 1)
    assert announcements(parlor) == []
    parlor.advance(2)
    assert len(announcements(parlor)) == 1


@pytest.mark.parametrize(("hours", "days"), [(3, ["Friday"]), (75, ["Monday"]), (20, [])])
def test_after_downtime_only_todays_word_is_announced(parlor, hours, days):
    parlor.restart(downtime=hours * HOUR, crash=True)
    assert [each.text.split()[1].removesuffix("'s") for each in announcements(parlor)] == days
    parlor.advance(DAY)
    assert len(announcements(parlor)) == len(days) + 1


def test_with_no_channel_nothing_is_announced(parlor):
    parlor.enable("daily", channel="none")
    parlor.advance(2 * DAY)
    assert parlor.general.bot_said == []


def test_a_grid_follows_its_player_and_a_word_scores_once(parlor, ann):
    away = abroad(parlor, ann, "Tokyo")
    guess(ann, "react")
    spare = ann.slash("/daily guess")
    assert "Streak: 1 day" in guess(away, "crane").text
    assert "finished today's word already" in ann.submit(spare, "crane").text
    assert "in 2 guesses" in away.channel.bot_said[-1]
    assert parlor.general.bot_said == []


def test_an_answer_that_is_learnt_further_east_cannot_be_scored_at_home(parlor, ann):
    east = abroad(parlor, ann, "Auckland")
    parlor.advance(4 * HOUR)  # it is Saturday there
    assert "The word was SPICE" in [guess(east, word) for word in MISSES][-1].text
    parlor.advance(DAY)
    at_home = ann.slash("/daily guess")
    assert at_home.form is None
    assert at_home.text.startswith("The word was SPICE. Streak: 0 days.")


def test_days_that_are_played_out_of_order_make_one_streak(parlor, ann):
    east = abroad(parlor, ann, "Auckland")
    parlor.advance(4 * HOUR)
    assert "Streak: 1 day" in guess(east, "spice").text
    assert "Streak: 2 days" in guess(ann, "crane").text
    parlor.advance(12 * HOUR)  # now it is Saturday at home too
    assert "You found it: SPICE! Streak: 2 days" in ann.slash("/daily guess").text


def test_a_date_has_one_word_everywhere_and_words_do_not_repeat(parlor, ann):
    bob = abroad(parlor, parlor.member("Bob"), "London")
    plurals, told = ["birds", "boats", "cakes", "doors", "hills", "lamps"], []  # never answers
    for _ in range(2):
        parlor.advance(5 * DAY)
        parlor.random.seed(1)  # left to chance, both days would draw the same word
        for person in (ann, bob):
            told.append([guess(person, word) for word in plurals][-1].text)
    assert all(each.startswith("The word was") for each in told)
    assert told[0] == told[1] != told[2] == told[3]


def test_an_export_has_the_guesses_but_not_the_answer_and_erasure_reaches_all_servers(parlor, ann):
    away, bob = abroad(parlor, ann, "Tokyo"), parlor.member("Bob")
    guess(away, "react")
    guess(bob, "crane")
    exported = ann.slash("/privacy export").message.files["my-data.json"]
    [row] = json.loads(exported)["daily_grid"]
    assert (row["day"], row["guesses"]) == ("2027-01-15", "react")
    assert b"crane" not in exported
    parlor.forget(ann)
    parlor.advance(60)
    assert parlor.traces_of(ann) == []
    assert "You have 6 guesses" in away.slash("/daily grid").text
    assert "Streak: 1 day" in bob.slash("/daily grid").text


@pytest.mark.parametrize(
    ("word", "answer", "marks"),
    [("speed", "abide", "AAEAE"), ("geese", "those", "AAARR"), ("allow", "label", "EEEAA")],
)
def test_a_repeated_letter_counts_as_often_as_the_answer_has_it(word, answer, marks):
    assert "".join(mark.name[0] for _, mark in rules.mark(word, answer)) == marks


def test_the_picture_tells_the_marks_apart_by_shape_alone(ann):
    image = Image.open(BytesIO(guess(ann, "react").message.files["grid.png"]))

    def filled(column):
        """Say whether a tile's corner and its edge stand out from the background."""
        left, top = picture.GAP + column * (picture.CELL + picture.GAP), picture.GAP
        points = (left + 4, top + 4), (left + 4, top + picture.CELL // 2)
        return [image.getpixel(each) != image.getpixel((0, 0)) for each in points]

    square, circle, bare = [True, True], [False, True], [False, False]
    assert [filled(each) for each in range(5)] == [circle, circle, square, circle, bare]
