import pytest

from support.darts import darts
from support.site import opt_in, serving
from support.toys import start


@pytest.fixture
def parlor(open_parlor):
    """Darts is on. It is Friday 15 January 2027, at 08:00 UTC."""
    return start(open_parlor, darts, site_port=8080, site_url="https://example.org/stats")


@pytest.fixture
def private_web(parlor):
    with serving(parlor) as web:
        yield web


@pytest.fixture
def web(parlor, private_web):
    opt_in(parlor.owner)
    return private_web


@pytest.fixture
def players(parlor):
    """Ann has 30 points, Bob 20 and Cat 10."""
    people = [parlor.member(name) for name in ("Ann", "Bob", "Cat")]
    for person, points in zip(people, (30, 20, 10), strict=True):
        person.say(f"!throw {points}")
    return people
