"""`parlorbot demo` as a subprocess, and a person at its page in headless Chromium."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from support.program import INSTALLED, STOP, STOPPABLE, as_command

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PHONE = {"viewport": {"width": 360, "height": 680}, "has_touch": True, "is_mobile": True}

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
        [*as_command(executable), *arguments],
        cwd=folder,
        env=environment | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **STOPPABLE,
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
            process.send_signal(STOP)
            process.last_words = process.communicate(timeout=30)[0]


def install(folder, name, source):
    """Install a game from its module's source. Gives the variables that make `demo` find it."""
    site = folder / "site"
    (record := site / f"{name}-1.0.dist-info").mkdir(parents=True, exist_ok=True)
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[parlorbot]\n{name} = {name}_game\n")
    (site / f"{name}_game.py").write_text(source, "utf-8")
    return {"PYTHONPATH": str(site)}


def small_targets(page):
    """Name whatever can be tapped, and is under 44 pixels wide or high."""
    targets = "button, a, select, summary, textarea, input, [role=option]"
    return page.locator(targets).evaluate_all(
        """all => all
            .filter(it => it.checkVisibility())
            .map(it => it.type === "checkbox" ? it.closest("label") : it)
            .filter(it => Math.min(it.offsetWidth, it.offsetHeight) < 44)
            .map(it => it.ariaLabel || it.textContent)"""
    )


class Visitor:
    """A visitor starts as Ann in #general. For a phone, give `chromium.new_page(**PHONE)`."""

    def __init__(self, page, address):
        self.page = page
        self.log = page.get_by_role("log")
        self.messages = self.log.locator("article")
        self.form = page.locator("#form")
        self.channels = page.get_by_role("navigation").locator(".name")
        self.offers = page.get_by_role("listbox").get_by_role("option").locator("b")
        self.notice, self.problems = page.locator("#notice"), page.locator("#problems")
        self.advice = page.locator("#advice")
        self.person, self.channel = "Ann", "general"
        self.complaints = []
        page.on("pageerror", lambda error: self.complaints.append(error))
        page.on("dialog", lambda dialog: self.complaints.append(dialog.message))
        page.on("console", lambda it: "Security Policy" in it.text and self.complaints.append(it))
        page.on("request", lambda it: it.url.startswith(address) or self.complaints.append(it.url))
        page.goto(f"{address}#person=Ann")
        self._arrive()

    def be(self, person):
        """Play as someone else. If they are not in this private thread, they see its channel."""
        self.person = person
        self.page.get_by_role("radio", name=person).check()
        return self._arrive()

    def open(self, channel):
        """Go to a channel, to "Direct messages", or to the newest thread with that name."""
        listed = self.page.get_by_role("navigation").locator(f'[data-name="{channel}"]').last
        key = listed.get_attribute("data-key")
        listed.click()
        expect(self.log).to_have_attribute("data-key", key)
        return self._arrive()

    def dms(self):
        return self.open("Direct messages")

    def switch(self, server):
        """Go to "Playground" or "Second server"."""
        self.page.get_by_role("combobox", name="Server").select_option(server)
        expect(self.log).to_have_attribute("data-server", server)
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
        """Press the newest button with this label, or with this emoji if it has none."""
        self.log.get_by_role("button", name=label, exact=True).last.click()

    def choose(self, prompt, *picks):
        """Use the newest menu with this prompt. Name a role "@Red", and a channel "#snake"."""
        menu = self.log.locator("details", has=self.page.get_by_text(prompt, exact=True)).last
        menu.locator("summary").click()
        if not menu.get_by_role("checkbox").count():
            [pick] = picks
            menu.get_by_role("button", name=pick, exact=True).click()
            return
        for box in menu.get_by_role("checkbox").all():
            box.uncheck()
        for pick in picks:
            menu.get_by_role("checkbox", name=pick, exact=True).check()
        menu.get_by_role("button", name="Choose").click()

    def submit(self, *values, **by_label):
        """Fill in the form that is opening, in order or by label, and send it."""
        expect(self.form).to_be_visible()
        for place, value in enumerate(values):
            self.form.get_by_role("textbox").nth(place).fill(value)
        for label, value in by_label.items():
            named = re.compile(f"^{label.replace('_', ' ')}$", re.IGNORECASE)
            self.form.get_by_label(named).fill(value)
        self.form.get_by_role("button", name="Submit").click()
        expect(self.form).to_be_hidden()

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
        expect(self.log).to_have_attribute("data-place", re.compile(f"^{self.person} "))
        self.channel = self.log.get_attribute("data-place").partition(" ")[2]
        return self
