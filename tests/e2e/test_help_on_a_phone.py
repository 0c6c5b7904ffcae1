"""The help's first screens, measured in Chromium at 360 pixels."""

import pytest
from playwright.sync_api import expect

from support.playground import PHONE, Visitor, browser, demo, find_browser, small_targets

pytestmark = pytest.mark.skipif(not find_browser(), reason="needs Chromium")

FIRST_WORDS = {
    "": "Games in this server",
    "snake": "Being played in",
    "shiritori": "Type one word",
    "shibboleth": "Everyone sees a list",
    "wordbattle": "Be the first to type",
}
ROOM = 520  # what a 680-pixel screen has left beside Discord's header and its text box


def test_each_first_screen_fits(tmp_path):
    with demo(tmp_path) as process, browser() as chromium:
        visitor = Visitor(chromium.new_page(**PHONE), process.address).be("Olive")
        for game, words in FIRST_WORDS.items():
            visitor.type(f"/help {game}" if game else "!help")
            screen = visitor.messages.last
            expect(screen).to_contain_text(words)
            assert screen.bounding_box()["height"] <= ROOM, game
        visitor.press("Commands")
        assert visitor.read("Page 1 of").bounding_box()["height"] <= ROOM
        assert (visitor.complaints, small_targets(visitor.page)) == ([], [])
