import pytest

from support.program import running


@pytest.fixture
def program(tmp_path):
    with running(tmp_path) as program:
        yield program
