import pytest

from support.darts import darts
from support.toys import start


@pytest.fixture
def parlor(open_parlor):
    """Darts is on. It is Friday 15 January 2027, at 08:00 UTC."""
    return start(open_parlor, darts)


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


@pytest.fixture
def bob(parlor):
    return parlor.member("Bob")


@pytest.fixture
def cat(parlor):
    return parlor.member("Cat")
