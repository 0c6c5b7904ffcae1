import pytest


@pytest.fixture
def snake(parlor):
    """A parlor whose #general is a Snake channel."""
    parlor.enable("snake")
    parlor.owner.slash("/snake add")
    return parlor


@pytest.fixture
def ann(snake):
    return snake.member("Ann")


@pytest.fixture
def bob(snake):
    return snake.member("Bob")


@pytest.fixture
def cat(snake):
    return snake.member("Cat")


@pytest.fixture
def chain(snake, ann, bob):
    """`chain("apple eagle")` has Ann and Bob play by turns, with a pause around each word."""

    def play(words, channel=None):
        played = []
        for turn, word in enumerate(words.split()):
            snake.advance(5)
            played.append((ann, bob)[turn % 2].at(channel or snake.general).say(word))
            assert played[-1].reactions == ["🐍"], word
        snake.advance(5)
        return played

    return play
