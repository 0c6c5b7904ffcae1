"""A visitor to the statistics site of a parlor, with no sockets."""

import html
import re
from contextlib import contextmanager

from parlorbot.admin import RunningBot
from parlorbot.builtins.site import address
from parlorbot.builtins.site.answering import Site
from parlorbot.builtins.site.limits import CACHE_SECONDS

SCRIPT = "<script>alert(1)</script>"


class Page:
    def __init__(self, answer):
        self.answer, self.status, self.html = answer, answer.status, answer.body.decode()
        self.links = re.findall(r'<a [^>]*href="([^"]*)"', self.html)
        main = re.search(r"<main>(.*)</main>", self.html, re.DOTALL)[1]
        self.text = _text(main)
        rows = re.findall(r"<tr>(.*?)</tr>", main, re.DOTALL)
        self.rows = [_text(each) for each in rows if "<td" in each]


def _text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Web:
    def __init__(self, parlor):
        self.parlor, self._bot = parlor, None

    def ask(self, path):
        """Gives a task, which is done unless the page has to wait."""
        if self._bot is not self.parlor._bot:
            self._bot, self._site = self.parlor._bot, Site(RunningBot(self.parlor._bot))
        task = self.parlor._loop.create_task(self._site.answer(path))
        self.parlor.advance(0)
        return task

    def at(self, path):
        return Page(self.ask(path).result())

    def get(self, path=""):
        """One of the parlor's server's pages, once the cache has run out."""
        self.parlor.advance(CACHE_SECONDS)
        return self.at(f"/{self.parlor.server.id}{path}")

    def crawl(self):
        """Every page that links lead to, by its address."""
        found = {"": self.get()}
        while new := {link for page in found.values() for link in page.links} - found.keys():
            found |= {link: self.at(link) for link in new}
        assert {link: it.status for link, it in found.items() if it.status != 200} == {}
        return found


@contextmanager
def serving(parlor):
    with address.announcing(RunningBot(parlor._bot)):
        yield Web(parlor)


def press(person, command, label, **options):
    message = person.slash(command, **options).message
    person.click(message, label)
    return message


def opt_in(owner):
    return press(owner, "/games site", "Make it public")


def end_season(owner):
    press(owner, "/games season end", "End it")
