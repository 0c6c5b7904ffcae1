"""This is a question service for trying Trivia offline: `python -m parlorbot_trivia [PORT]`."""

import argparse
import html
import json
import random
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

# These questions are model-written. Each is followed by its right answer, then the wrong ones.
QUESTIONS = [
    ("Which planet is closest to the Sun?", "Mercury", "Venus", "Mars", "Earth"),
    ('Who wrote "Pride and Prejudice"?', "Jane Austen", "Emily Brontë", "George Eliot"),
    ("How many sides does a hexagon have?", "6", "5", "7", "8"),
    ("Which element has the symbol Fe?", "Iron", "Lead", "Fluorine", "Tin"),
    ("What is the capital of Canada?", "Ottawa", "Toronto", "Montréal", "Vancouver"),
    ("An octopus has three hearts.", "True", "False"),
    ("Which is the world's largest ocean?", "Pacific", "Atlantic", "Indian", "Arctic"),
    ("Which chess piece moves in an L shape?", "Knight", "Bishop", "Rook", "Queen"),
    ("Sound travels faster than light.", "False", "True"),
    ("How many strings does a violin have?", "4", "5", "6", "7"),
]


class Questions(BaseHTTPRequestHandler):
    """This answers with `amount` questions, or with all that it has if those are fewer."""

    def do_GET(self) -> None:
        amount = parse_qs(urlsplit(self.path).query).get("amount", [""])[0]
        wanted = int(amount) if amount.isdecimal() and len(amount) < 4 else 0
        chosen = random.sample(QUESTIONS, min(wanted, len(QUESTIONS)))
        results = [
            {"question": text, "correct_answer": right, "incorrect_answers": wrong}
            for text, right, *wrong in (map(html.escape, each) for each in chosen)
        ]
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        answer = {"response_code": 0 if results else 2, "results": results}
        self.wfile.write(json.dumps(answer).encode())


def main() -> None:
    parser = argparse.ArgumentParser("python -m parlorbot_trivia", description=Questions.__doc__)
    parser.add_argument("port", type=int, nargs="?", default=8770, help="0 takes any free port")
    port = parser.parse_args().port
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), Questions)
    except (OSError, OverflowError) as error:
        parser.error(f"can't listen on port {port} ({error}). Give another port.")
    print("Serving questions until Ctrl-C. Put this in the bot's settings file:\n")
    print(f'[games.trivia]\nurl = "http://127.0.0.1:{server.server_port}/"', flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
