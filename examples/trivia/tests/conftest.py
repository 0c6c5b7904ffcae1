import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

RESULTS = [
    {
        "type": "multiple",
        "difficulty": "easy",
        "category": "Science &amp; Nature",
        "question": "Which is &quot;H&#8322;O&quot;?",
        "correct_answer": "Water",
        "incorrect_answers": ["Salt &amp; pepper", "Caf&eacute;", "Sand"],
    },
    {"question": "Ice floats.", "correct_answer": "True", "incorrect_answers": ["False"]},
]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        service = self.server
        service.requests.append((self.path, self.headers.get("Authorization")))
        service.may_answer.wait()
        body = service.body if type(service.body) is bytes else json.dumps(service.body).encode()
        with suppress(ConnectionError):  # the bot may have hung up
            self.send_response(service.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *details):
        pass


class Service(ThreadingHTTPServer):
    """This is a real question service on loopback, whose answer a test may change."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api.php?category=17&amount=50"
        self.requests, self.may_answer = [], threading.Event()
        self.mend()

    def mend(self):
        self.status, self.body = 200, {"response_code": 0, "results": RESULTS}
        self.may_answer.set()

    def stop(self):
        self.may_answer.set()
        self.shutdown()
        self.server_close()


@pytest.fixture
def service():
    service = Service()
    threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
    yield service
    service.stop()
