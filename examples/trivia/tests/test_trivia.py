import re
import subprocess
import sys
import tomllib

import pytest
from parlorbot_trivia import fetching, game
from parlorbot_trivia.models import TriviaQuestion, TriviaSeat

KEY = "a-key-for-the-tests"


@pytest.fixture
def scene(open_parlor, service):
    parlor = open_parlor(game, games={"trivia": {"url": service.url, "api_key": KEY}})
    parlor.enable("trivia", questions=2)
    return parlor, parlor.member("Ann"), parlor.member("Bob")


def begin(parlor, host, *others):
    """Start a quiz, and give the channel's newest message."""
    lobby = host.slash("/trivia start").message
    for each in others:
        each.click(lobby, "Join")
    host.click(lobby, "Start")
    return newest(parlor)


def newest(parlor):
    return [each for each in parlor.general.messages if not each.private][-1]


def choose(player, question, answer):
    return player.click(question, re.search(rf"(\w) · {answer}\n", question.text)[1])


def is_tidy():
    return not (TriviaSeat.select().count() or TriviaQuestion.select().count())


def test_it_gets_on_with_the_host(check_game, service):
    def play(parlor):
        question = begin(parlor, parlor.owner, parlor.member("Ann"))
        choose(parlor.owner, question, "Water")

    check_game(game, play, games={"trivia": {"url": service.url}})


@pytest.mark.parametrize("settings", [{}, {"url": "questions.txt"}, {"url": "http://["}])
def test_without_an_address_it_says_what_the_operator_must_set(open_parlor, settings):
    parlor = open_parlor(game, games={"trivia": settings})
    parlor.enable("trivia")
    assert "set url under [games.trivia]" in parlor.owner.slash("/trivia start").text
    assert "set `url` under `[games.trivia]`" in str(parlor.logs)


def test_a_quiz_from_its_lobby_to_its_scores(scene, service):
    parlor, ann, bob = scene
    first = begin(parlor, ann, bob)
    assert service.requests == [("/api.php?category=17&amount=2", f"Bearer {KEY}")]
    assert first.text.startswith('Question 1 of 2\nWhich is "H₂O"?\n')
    assert first.labels == ["A", "B", "C", "D"]
    choose(ann, first, "Water")
    assert "Waiting for @Bob." in first.text
    assert "that is final" in choose(ann, first, "Café").text
    assert "aren't in this quiz" in choose(parlor.owner, first, "Water").text
    choose(bob, first, "Salt & pepper")
    assert first.text.endswith("✅ The answer is Water.\n@Ann got it right.")
    assert first.labels == []

    parlor.advance(4)
    second = newest(parlor)
    assert "A · True\nB · False" in second.text
    choose(bob, second, "False")
    parlor.advance(20)
    assert second.text.endswith("Nobody got it right.")
    assert newest(parlor).text == "🏆 @Ann wins!\n@Ann · 1 point\n@Bob · 0 points"
    assert is_tidy()
    assert "👑 @Bob" in bob.click(newest(parlor), "Play again").text


def test_its_board_gives_it_seasons_and_reward_roles(scene):
    parlor, ann, bob = scene
    champion = parlor.role("Champion")
    parlor.owner.slash("/games reward add", role=champion, game="trivia", kind="winners")
    parlor.owner.slash("/games season start", name="Quiz night", days=1)
    choose(ann, begin(parlor, ann, bob), "Water")
    parlor.advance(60)
    assert "Ann · 1 point" in bob.slash("/leaderboard", period="season").text

    parlor.advance(24 * 3600)
    assert "Quiz night is over." in newest(parlor).text
    assert "Trivia: points\n🥇 Ann · 1 point" in newest(parlor).text
    assert (ann.member.roles, bob.member.roles) == ([champion], [])


def test_a_crash_keeps_the_answers_and_the_time_that_was_left(scene, service):
    parlor, ann, bob = scene
    question = begin(parlor, ann, bob)
    parlor.advance(5)
    with parlor.crashing(downtime=3600):
        choose(ann, question, "Water")
    assert question.text.endswith(f"Waiting for @Bob. Time is up <t:{parlor.now + 15:.0f}:R>.")
    choose(bob, question, "Water")
    parlor.restart(downtime=3600, crash=True)
    parlor.advance(20)
    assert newest(parlor).text.startswith("🏆 @Ann and @Bob share the win!")
    assert len(service.requests) == 1


def test_a_late_tap_is_no_answer_to_the_next_question(scene):
    parlor, ann, _ = scene
    question = begin(parlor, ann)
    with parlor.at_once():
        choose(ann, question, "Sand")
        late = choose(ann, question, "Water")
    assert late.text.startswith("Time is up for that question.")
    parlor.advance(24)
    assert newest(parlor).text == "Nobody scored this time.\n@Ann · 0 points"


def test_quizzes_share_a_channel(scene):
    parlor, ann, bob = scene
    hers, his = begin(parlor, ann), begin(parlor, bob)
    choose(ann, hers, "Water")
    assert "Waiting for @Bob." in his.text


@pytest.mark.parametrize(
    ("status", "body", "said"),
    [
        (500, b"Oops", "answered with error 500."),
        (302, b"", "answered with error 302."),
        (401, b"", "wants a key"),
        (429, {"response_code": 5, "results": []}, "is busy."),
        (200, {"response_code": 1, "results": []}, "doesn't have enough questions."),
        (200, {"response_code": 2, "results": []}, "didn't understand"),
        (200, {"response_code": 3, "results": []}, "doesn't know this bot's token."),
        (200, {"response_code": 4, "results": []}, "has no new questions left."),
        (200, {"response_code": 5, "results": []}, "is busy."),
        (200, {"response_code": 99}, "can't read."),
        (200, {"response_code": 0, "results": []}, "can't read."),
        (200, {"response_code": 0, "results": [None, {"question": "Why?"}]}, "can't read."),
        (200, [], "can't read."),
        (200, b"<html>\xff</html>", "can't read."),
        pytest.param(200, b"[" * 100_000, "can't read.", id="deep"),
        pytest.param(200, b" " * 1_000_000, "can't read.", id="huge"),
    ],
)
def test_when_the_service_fails_the_players_may_try_again(scene, service, status, body, said):
    parlor, ann, bob = scene
    service.status, service.body = status, body
    notice = begin(parlor, ann, bob)
    assert said in notice.text
    service.mend()
    with parlor.at_once():
        bob.click(notice, "Try again")
        ann.click(notice, "Try again")
    assert "Waiting for @Ann and @Bob." in newest(parlor).text
    assert (len(service.requests), notice.labels) == (2, [])
    assert KEY not in str(parlor.logs)


def test_unplayable_questions_are_left_out_and_the_rest_stay_text(scene, service):
    def result(question, right, *wrong):
        return {"question": question, "correct_answer": right, "incorrect_answers": wrong}

    parlor, ann, _ = scene
    service.body = {
        "response_code": 0,
        "results": [
            result("x" * 501, "a", "b"),
            result("The same?", "a", "a"),
            result("Only one?", "a"),
            result("Too many?", *"abcdef"),
            result("Not text?", 1, None),
            result("**Hi** @everyone \ud800", "two\nlines", "b"),
        ],
    }
    question = begin(parlor, ann)
    assert question.text.startswith("Question 1 of 1\n**Hi** @everyone ?\n")
    assert not question.pinged
    choose(ann, question, "two lines")
    assert newest(parlor).text.startswith("🏆 @Ann wins!")


def test_a_service_that_hangs_times_out(scene, service, monkeypatch):
    parlor, ann, _ = scene
    monkeypatch.setattr(fetching, "TIMEOUT_SECONDS", 0.2)  # the test really waits for this long
    service.may_answer.clear()
    notice = begin(parlor, ann)
    parlor.advance(1)
    assert "took too long to answer." in notice.text
    assert "aren't in this quiz" in parlor.owner.click(notice, "Cancel").text
    ann.click(notice, "Cancel")
    assert ("this quiz is off" in notice.text, notice.labels, is_tidy()) == (True, [], True)


def test_a_quiz_whose_service_is_down_lapses(scene, service):
    parlor, ann, _ = scene
    service.stop()
    notice = begin(parlor, ann)
    assert "I couldn't reach the question service." in notice.text
    parlor.advance(300)
    assert ("this quiz is off" in notice.text, notice.labels, is_tidy()) == (True, [], True)


def test_a_crash_cuts_the_fetch_off(scene):
    parlor, ann, _ = scene
    with parlor.slow_work():
        notice = begin(parlor, ann)
        assert notice.text == "🧠 Get ready for Trivia, @Ann!\nI'm fetching the questions…"
        parlor.restart(crash=True)
    assert "I was restarted while I fetched the questions." in notice.text
    ann.click(notice, "Try again")
    assert newest(parlor).text.startswith("Question 1 of 2")


def test_disabling_the_game_during_the_fetch_asks_nothing(scene):
    parlor, ann, _ = scene
    with parlor.slow_work():
        notice = begin(parlor, ann)
        parlor.owner.slash("/games disable", game="trivia")
    assert (notice.text, is_tidy()) == ("This quiz was stopped before its end.", True)


def test_nobody_waits_for_a_forgotten_player(scene):
    parlor, ann, bob = scene
    question = begin(parlor, ann, bob)
    choose(ann, question, "Water")
    parlor.forget(bob)
    assert question.text.endswith("@Ann got it right.")
    parlor.advance(4)
    second = newest(parlor)
    parlor.forget(ann)
    assert (second.text, is_tidy()) == ("This quiz was stopped before its end.", True)


def test_a_server_can_neither_see_nor_set_the_address_or_the_key(scene, service):
    parlor, *_ = scene
    for name in ("url", "api_key"):
        parlor.owner.slash("/games set", game="trivia", setting=name, value=service.url + "&mine")
    shown = parlor.owner.slash("/games settings", game="trivia").text
    assert ("questions" in shown, "127.0.0.1" in shown, KEY in shown) == (True, False, False)
    begin(parlor, parlor.owner)
    assert service.requests == [("/api.php?category=17&amount=2", f"Bearer {KEY}")]


def test_the_local_service_gives_a_quiz_with_the_settings_that_it_prints(open_parlor):
    command = [sys.executable, "-m", "parlorbot_trivia", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
        try:
            printed = [service.stdout.readline() for _ in range(4)]
            parlor = open_parlor(game, **tomllib.loads("".join(printed[2:])))
            parlor.enable("trivia", questions=20)
            assert begin(parlor, parlor.owner).text.startswith("Question 1 of 10\n")
        finally:
            service.terminate()
