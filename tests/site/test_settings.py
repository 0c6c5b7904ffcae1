"""The operator's settings for the site."""

import pytest

from parlorbot.admin import CannotRun
from parlorbot.config import load_config


@pytest.fixture(autouse=True)
def no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("key", "given", "read"),
    [
        ("site_url", "HTTPS://example.org:8443/a/b/", "https://example.org:8443/a/b"),
        ("site_url", "http://[::1]:80", "http://[::1]:80"),
        ("site_host", "[::]", "::"),
        ("site_host", "localhost", "localhost"),
    ],
)
def test_addresses_are_tidied(key, given, read):
    assert getattr(load_config(None, {f"PARLORBOT_{key.upper()}": given}), key) == read


@pytest.mark.parametrize(
    ("key", "given"),
    [
        ("SITE_URL", "example.org"),
        ("SITE_URL", "https://example.org/?a=1"),
        ("SITE_URL", "https://example.org/a b>"),
        ("SITE_URL", "https://[:]/"),
        ("SITE_HOST", "127.0.0.1:8080"),
        ("SITE_HOST", "http://localhost"),
        ("SITE_PORT", "70000"),
    ],
)
def test_a_bad_one_is_named(key, given):
    with pytest.raises(CannotRun, match=f"PARLORBOT_{key} must be"):
        load_config(None, {f"PARLORBOT_{key}": given})


def test_a_container_platforms_variables_are_not_taken_for_misspellings():
    given = {"PARLORBOT_SERVICE_PORT": "80", "PARLORBOT_SERVICE_HOST": "x", "PARLORBOT_PORT": "x"}
    assert load_config(None, given).site_port is None
    with pytest.raises(CannotRun, match="Did you mean PARLORBOT_SITE_PORT"):
        load_config(None, {"PARLORBOT_SITEPORT": "80"})
