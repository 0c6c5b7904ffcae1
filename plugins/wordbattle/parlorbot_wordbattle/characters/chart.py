"""This module draws a line chart of skill, as a PNG."""

import io
import math
from collections.abc import Sequence
from datetime import UTC, datetime

from parlorbot_wordbattle.models import SkillMark
from parlorbot_wordbattle.wording import signed

# Drawn at twice the size and then shrunk, which smooths the line.
_WIDTH, _HEIGHT = 1280, 520
_LEFT, _TOP, _RIGHT, _BOTTOM = 120, 90, 1150, 440
_PAPER, _GRID, _AVERAGE, _INK, _LINE = "#2b2d31", "#3c3f45", "#80848e", "#c7cad0", "#e8b339"
_STEPS = (10, 25, 50, 100, 250, 500, 1000)


def draw(marks: Sequence[SkillMark]) -> bytes:
    """A career starts at 0, before its first mark."""
    from PIL import Image, ImageDraw, ImageFont  # megabytes that many runs never need

    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(30)
    career = [(0, 0), *((mark.battle, mark.skill) for mark in marks)]
    rulings = _rulings([skill for _, skill in career])

    def place(battle: int, skill: int) -> tuple[float, float]:
        across = battle / marks[-1].battle
        up = (skill - rulings[0]) / (rulings[-1] - rulings[0])
        return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - up * (_BOTTOM - _TOP)

    for skill in rulings:
        _, y = place(0, skill)
        pen.line([(_LEFT, y), (_RIGHT, y)], _GRID if skill else _AVERAGE, 2)
        pen.text((_LEFT - 16, y), signed(skill), _INK, font, "rm")
    pen.line([place(*point) for point in career], _LINE, 6, "curve")
    x, y = place(*career[-1])
    pen.ellipse([x - 10, y - 10, x + 10, y + 10], _LINE)
    pen.text((x + 22, y), signed(marks[-1].skill), _LINE, font, "lm")

    pen.text((_LEFT, 42), "Skill, battle by battle (0 is average)", _INK, font, "lm")
    pen.text((_LEFT, _BOTTOM + 42), _day(marks[0]), _INK, font, "lm")
    last = f"battle {marks[-1].battle:,}, {_day(marks[-1])}"
    pen.text((_RIGHT, _BOTTOM + 42), last, _INK, font, "rm")

    png = io.BytesIO()
    image.reduce(2).save(png, "PNG")
    return png.getvalue()


def _rulings(skills: Sequence[int]) -> range:
    """A few round numbers that span the skills."""
    low, high = min(*skills, -10), max(*skills, 10)
    step = next((each for each in _STEPS if high - low <= 4 * each), _STEPS[-1])
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def _day(mark: SkillMark) -> str:
    day = datetime.fromtimestamp(mark.at, UTC)
    return f"{day.day} {day:%b %Y}"
