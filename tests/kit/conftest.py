import pytest


@pytest.fixture(params=[True, False], ids=["shared", "held"])
def shared(request):
    """Run a test in a shared match, and again with the whole channel held."""
    return request.param
