"""Takes the README's picture of the playground: `make screenshot`."""

import sys
import tempfile

from parlorbot_lexicon import anagrams
from support.playground import Visitor, browser, demo

with tempfile.TemporaryDirectory() as folder, demo(folder) as playground, browser() as chromium:
    visitor = Visitor(
        chromium.new_page(viewport={"width": 1040, "height": 640}), playground.address
    )
    visitor.open("wordbattle").be("Olive").say("!wordbattle")
    for name in ("Ann", "Bob"):
        visitor.be(name).press("Join")
    visitor.be("Olive").say("mode lms")
    visitor.say("start")
    letters = visitor.read("Unscramble:").locator(".h2").inner_text().split(": ")[1]
    visitor.control("15 s")
    visitor.be("Ann").say(anagrams(letters)[0])
    visitor.read("Round 2")
    visitor.control("15 s")
    visitor.read("💡")
    visitor.page.mouse.move(0, 0)
    visitor.page.screenshot(path=sys.argv[1])
