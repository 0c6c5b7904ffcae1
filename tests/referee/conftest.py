import pytest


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
def mod(parlor):
    """Mo has Timeout Members, and no other permission."""
    return parlor.member("Mo", parlor.role("Mods", "MODERATE_MEMBERS"))


@pytest.fixture
def snake(parlor):
    """#general is a Snake channel, with no grace for a lost race."""
    parlor.enable("snake", update_topic=False, grace_seconds=0)
    parlor.owner.slash("/snake add")
    return parlor


@pytest.fixture
def keeper(snake):
    """Kim manages Snake."""
    role = snake.role("Keepers")
    snake.enable("snake", manager_role=role)
    return snake.member("Kim", role)


@pytest.fixture
def choose(parlor):
    """Have the owner change the referee's settings."""

    def choose(**settings):
        for name, value in settings.items():
            text = getattr(value, "mention", str(value))
            answer = parlor.owner.slash("/games set", game="referee", setting=name, value=text)
        return answer.text

    return choose
