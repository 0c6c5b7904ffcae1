"""This module has Discord's way of refusing a request, and the checks that others build on."""

from collections.abc import Sequence
from typing import Any

from parlorbot_sandbox.discord.model import Server


class ApiError(Exception):
    """Raising this answers a request with one of Discord's errors."""

    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ApiError(400, 50035, f"Invalid Form Body: {otherwise}")


def require_two_factor(server: Server | None) -> None:
    if server and server.requires_two_factor:
        raise ApiError(403, 60003, "Two factor is required for this operation")


def check_length(what: str, value: Sequence[Any] | None, most: int, least: int = 0) -> int:
    length = len(value or ())
    require(least <= length <= most, f"{what} has length {length}, outside {least} to {most}")
    return length
