"""What would go wrong on Windows or macOS, as far as any system can show it."""

import ast
import json
import os
import re
import ssl
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import aiohttp
import pytest

from parlorbot.admin import CannotRun
from parlorbot.discord.login import explaining_login

ROOT = Path(__file__).parents[1]
FOLDERS = ["deploy", "docs", "host", "lexicon/parlorbot_lexicon", "plugins", "sandbox", "examples"]
SOURCES = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]


def lacks_an_encoding(call):
    name, text = ast.unparse(call.func), ast.unparse(call)

    is_text = name in ("open", "os.fdopen") or name.endswith((".read_text", ".write_text"))
    is_text = is_text or re.search(r"\.open\('[rwax]", text)
    return is_text and not re.search(r"utf-8|encoding=|'[rwax]b'", text)


def test_text_files_are_opened_with_an_encoding():
    """Windows would otherwise use its code page."""
    nodes = [(it, node) for it in SOURCES for node in ast.walk(ast.parse(it.read_bytes()))]
    calls = [(path, node) for path, node in nodes if isinstance(node, ast.Call)]
    assert lacks_an_encoding(ast.parse("path.read_text()").body[0].value)
    assert [f"{path}:{call.lineno}" for path, call in calls if lacks_an_encoding(call)] == []


def test_no_date_is_formatted_with_flags_that_windows_lacks():
    assert [it for it in SOURCES if re.search(rb"%-[dmHIjMSy]", it.read_bytes())] == []


def after_main(before, after, **variables):
    script = f"import sys, structlog; {before}\nfrom parlorbot.cli import main\n"
    script += f"status = main(['games']); {after}"
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, env=os.environ | variables
    )


def test_logs_are_json_whatever_the_code_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = after_main("", "structlog.get_logger().error('\\U0001f40d')", PYTHONIOENCODING="cp1252")
    assert json.loads(done.stderr)["event"] == "🐍"


def test_it_runs_without_streams_as_under_pythonw(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = after_main("sys.stdin = sys.stdout = sys.stderr = None", "sys.exit(status)")
    assert done.returncode == 0


def test_missing_certificates_are_explained():
    fault = ssl.SSLCertVerificationError()
    fault.verify_message = "unable to get local issuer certificate"
    advice = r"local issuer certificate\)\. On macOS, run Install Certificates"
    with pytest.raises(CannotRun, match=advice), explaining_login():
        raise aiohttp.ClientConnectorCertificateError(Mock(), fault)
