"""A relay that puts a PostgreSQL server some way off, and counts the round trips to it."""

import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

_FLUSH = b"H\0\0\0\4"  # the driver sends this after a pipeline, and awaits no answer to it


class Distance:
    def __init__(self, url, seconds=0.0):
        """Each round trip takes `seconds` longer."""
        self.seconds, self.round_trips = seconds, 0
        self._server = urlsplit(url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        port = self._listener.getsockname()[1]
        self.url = url.replace(f":{self._server.port}/", f":{port}/")

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection((self._server.hostname, self._server.port))
                answered = threading.Event()
                answered.set()
                for way in (near, far, answered, True), (far, near, answered, False):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target, answered, is_question):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError), source:
            while data := source.recv(65536):
                if not is_question:
                    answered.set()
                elif answered.is_set() and data != _FLUSH:
                    answered.clear()
                    self.round_trips += 1
                    time.sleep(self.seconds)
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)
