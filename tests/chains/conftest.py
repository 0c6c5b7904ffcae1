import pytest

from support.chains import GAMES, Table


@pytest.fixture(params=GAMES)
def table(request, parlor):
    """Snake with its dictionary, and then Shiritori, where Ann has just played apple."""
    table = Table(parlor, request.param)
    table.play("apple")
    return table
