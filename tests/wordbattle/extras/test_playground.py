"""Every extra, in `parlorbot demo` and a real browser, by people who start with no gold."""

import re

import pytest

from parlorbot_lexicon import anagrams
from support.playground import Visitor, browser, demo, find_browser


@pytest.mark.skipif(not find_browser(), reason="needs Chromium")
def test_every_extra_can_be_played(tmp_path):
    with demo(tmp_path, ("demo", "--port", "0", "--no-browser")) as process, browser() as chromium:
        visitor = Visitor(chromium.new_page(), process.address).open("wordbattle")

        def say(person, *lines):
            visitor.be(person)
            for line in lines:
                visitor.say(line)

        def word(heading):
            card = visitor.read(f"{heading} · worth").inner_text()
            return anagrams(re.search(r"Unscramble: (\w+)", card)[1])[0]

        say("Olive", "!games set wordbattle pause_seconds 1", "!games set wordbattle decay on")
        say("Olive", "!wordbattle")
        say("Ann", "bet 5 Olive")
        visitor.read("To earn more, join a battle")
        say("Ann", "join", "extras all")
        say("Olive", "start")
        visitor.read("Ranked words: 4 to 6 letters")
        say("Ann", word("Round 1 of 3"))
        say("Ann", word("Round 2 of 3") + " +clue")
        visitor.read("for a combo of 1 link")
        last = word("Round 3 of 3")
        visitor.press("See my early clue")
        visitor.read("Last letter")
        say("Ann", last, "!wordrank")
        visitor.read("loses 1% of the excess")

        say("Bob", "!wordbattle", "mode turns")
        say("Cat", "join")
        say("Ann", "cheer Bob", "bet 5 Bob")
        visitor.read("Cheers: Bob 1")
        say("Bob", "start")
        answer = word("Round 1")
        say(re.search(r"(\w+)'s word", visitor.read("'s word").inner_text())[1], answer)
        visitor.press("Charge")
        visitor.read("charges up")
        say("Olive", "!abort")
        visitor.read("gold goes back: 5 to Ann")
        assert visitor.complaints == []
