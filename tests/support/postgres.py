"""A scratch PostgreSQL server on loopback. As a program, it runs pytest on one."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

from support.program import free_port

MISSING = "PostgreSQL's server is not installed. On Debian: apt-get install postgresql"


def find_programs():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


class Server:
    def __init__(self, folder):
        self._folder, self._port = folder, free_port()
        is_root = os.name == "posix" and os.geteuid() == 0
        self._user = "nobody" if is_root else None  # it refuses to run as root
        if self._user:
            shutil.chown(folder, self._user)
        self._run(
            "initdb",
            "-D",
            "data",
            "-U",
            "parlorbot",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C",
            "-N",
        )

    def url(self, name="postgres"):
        return f"postgresql://parlorbot@127.0.0.1:{self._port}/{name}"

    def new_database(self, name):
        query(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k '' -c fsync=off"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def _run(self, program, *arguments):
        command = [find_programs() / program, *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )


def query(url, sql):
    with closing(psycopg.connect(url, autocommit=True)) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def scratch_server():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()


if __name__ == "__main__":
    if not find_programs():
        sys.exit(MISSING)
    with scratch_server() as running:
        sys.exit(subprocess.call([*sys.argv[1:], f"--parlor-postgres={running.url()}"]))
