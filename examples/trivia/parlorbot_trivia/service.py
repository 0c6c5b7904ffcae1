"""This module fetches questions from a service that speaks Open Trivia DB's JSON."""

import html
import json
from typing import NamedTuple

import aiohttp
from yarl import URL

MOST_BYTES = 200_000
LONGEST_QUESTION, LONGEST_ANSWER, MOST_ANSWERS = 500, 150, 5

BUSY = "The question service is busy."
JUNK = "The question service sent something that I can't read."
_RESPONSE_CODES = {
    1: "The question service doesn't have enough questions.",
    2: "The question service didn't understand what I asked for.",
    3: "The question service doesn't know this bot's token.",
    4: "The question service has no new questions left.",
    5: BUSY,
}


class ServiceError(Exception):
    """The service gave no questions. The message is for players, so it has no address or key."""


class Question(NamedTuple):
    text: str
    right: str
    wrong: list[str]


def is_web_address(url: str) -> bool:
    try:
        return URL(url).scheme in ("http", "https") and bool(URL(url).host)
    except ValueError:
        return False


async def fetch(url: str, api_key: str, amount: int) -> list[Question]:
    """Ask for `amount` questions. This is slow, so it is for `ctx.run`, which also times it out."""
    address = URL(url).update_query(amount=amount)
    headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}
    # With no redirects, nothing is ever sent to an address that the operator didn't choose.
    async with aiohttp.request("GET", address, headers=headers, allow_redirects=False) as response:
        if response.status == 429:
            raise ServiceError(BUSY)
        if response.status in (401, 403):
            raise ServiceError("The question service wants a key from whoever runs this bot.")
        if response.status != 200:
            raise ServiceError(f"The question service answered with error {response.status}.")
        body = b""
        async for chunk in response.content.iter_any():
            if len(body := body + chunk) > MOST_BYTES:
                raise ServiceError(JUNK)
    return parse(body)[:amount]


def parse(body: bytes) -> list[Question]:
    """Read the service's answer, leaving out any question that can't be played."""
    try:
        answer = json.loads(body)
    except (ValueError, RecursionError):
        raise ServiceError(JUNK) from None
    match answer:
        case {"response_code": 0, "results": list(results)}:
            if questions := [question for each in results if (question := _read(each))]:
                return questions
        case {"response_code": int(code)} if code in _RESPONSE_CODES:
            raise ServiceError(_RESPONSE_CODES[code])
    raise ServiceError(JUNK)


def _read(result: object) -> Question | None:
    match result:
        case {"question": text, "correct_answer": right, "incorrect_answers": list(wrong)}:
            text, answers = _plain(text), [_plain(each) for each in (right, *wrong)]
            if (
                0 < len(text) <= LONGEST_QUESTION
                and 2 <= len(set(answers)) == len(answers) <= MOST_ANSWERS
                and all(0 < len(each) <= LONGEST_ANSWER for each in answers)
            ):
                return Question(text, answers[0], answers[1:])
    return None


def _plain(value: object) -> str:
    """Turn HTML entities into one line of text. What is not text comes out empty."""
    text = html.unescape(value) if isinstance(value, str) else ""
    return " ".join(text.encode(errors="replace").decode().split())
