import pytest


@pytest.fixture
def snake(parlor):
    """A parlor whose #general is a Snake channel, for what the host does for any game."""
    parlor.enable("snake", update_topic=False)
    parlor.owner.slash("/snake add")
    return parlor


@pytest.fixture
def players(parlor):
    return [parlor.member(name) for name in ("Ann", "Bob", "Cat")]
