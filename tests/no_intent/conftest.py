import pytest

from parlorbot.plugins import discover


@pytest.fixture
def parlor(open_parlor):
    """Every game, on a bot that Discord refuses the Message Content intent."""
    return open_parlor(*discover().games, message_content=False, throttle=True)


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


@pytest.fixture
def bob(parlor):
    return parlor.member("Bob")


@pytest.fixture
def cat(parlor):
    return parlor.member("Cat")


@pytest.fixture
def bot(parlor):
    return f"<@{parlor.discord.bot.id}>"


@pytest.fixture
def say(parlor):
    """Gives all that the channel is shown after a `/say`, which comes after a pause."""

    def say(person, text, after=5):
        parlor.advance(after)
        before = len(person.channel.messages)
        person.slash("/say", text=text)
        new = person.channel.messages[before:]
        return "\n".join(each.text for each in new if not (each.private or each.deleted))

    return say
