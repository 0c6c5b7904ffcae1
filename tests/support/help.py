"""Reading a game's help as a person would, by its buttons."""

import re


def turn_pages(person, message):
    """Give the text of each page of the private help section that is open."""
    pages = [message.text]
    count = re.search(r"Page 1 of (\d+)", message.text)
    for _ in range(int(count[1]) - 1 if count else 0):
        person.click(message, "Next ▶")
        pages.append(message.text)
    return pages


def help_pages(person, game):
    """Give each screen of a game's help that this person can reach."""
    screen = person.slash("/help", game=game).message
    if "Back" in screen.labels:  # a tool opens at its commands
        person.click(screen, "Back")
    pages = [screen.text]
    for label in screen.labels:
        person.click(screen, label)
        pages += turn_pages(person, screen)
        person.click(screen, "Back")
    return pages


def read_help(person, game):
    return "\n".join(help_pages(person, game))
