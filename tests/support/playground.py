"""`parlorbot demo` as a subprocess, and a person at its page in headless Chromium."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from support.program import INSTALLED

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=20_000)


def find_browser():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=QUIET)


@contextmanager
def demo(folder, arguments=("demo", "--port", "0"), executable=INSTALLED, **variables):
    """Gives the process, with its `address` and its `first_lines`."""
    ours = ("DISCORD_", "PARLORBOT_", "DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    environment = {name: text for name, text in os.environ.items() if not name.startswith(ours)}
    with subprocess.Popen(
        [executable, *arguments],
        cwd=folder,
        env=environment | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            process.first_lines = []
            for line in process.stdout:
                process.first_lines.append(line)
                if found := re.search(r"Play at (\S+)", line):
                    process.address = found[1]
                    break
            assert process.poll() is None, process.first_lines
            yield process
        finally:
            process.terminate()
            process.last_words = process.communicate(timeout=30)[0]


class Visitor:
    def __init__(self, page, address):
        self.page = page
        self.log = page.get_by_role("log")
        self.messages = self.log.locator("article")
        self.person, self.channel = "Ann", "general"
        self.complaints = []
        page.on("pageerror", lambda error: self.complaints.append(error))
        page.on("dialog", lambda dialog: self.complaints.append(dialog.message))
        page.on("console", lambda it: "Security Policy" in it.text and self.complaints.append(it))
        page.on("request", lambda it: it.url.startswith(address) or self.complaints.append(it.url))
        page.goto(f"{address}#person=Ann")
        self._arrive()

    def be(self, person):
        self.person = person
        self.page.get_by_role("radio", name=person).check()
        return self._arrive()

    def open(self, channel):
        self.channel = channel
        self.page.get_by_role("navigation").get_by_role("button", name=channel).click()
        return self._arrive()

    def type(self, text):
        box = self.page.get_by_role("combobox", name="Message")
        box.fill(text)
        box.press("Enter")

    def say(self, text):
        """Gives the message, once it has appeared."""
        own = self.messages.filter(has=self.page.get_by_role("button", name="Delete", exact=True))
        before = own.count()
        self.type(text)
        expect(own).to_have_count(before + 1)
        return own.nth(before)

    def press(self, label):
        self.log.get_by_role("button", name=label, exact=True).last.click()

    def read(self, text):
        """The newest message with this text, once there is one."""
        found = self.messages.filter(has_text=text).last
        expect(found).to_be_visible()
        return found

    def control(self, label):
        """Skip ahead or restart, and wait until that is done."""
        with self.page.expect_response(re.compile("api/(skip|restart)")):
            self.page.get_by_role("button", name=label, exact=True).click()

    def _arrive(self):
        expect(self.log).to_have_attribute("data-place", f"{self.person} {self.channel}")
        return self
