"""This module draws a grid. Each mark has a shape of its own, so colour is never the only sign."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from parlorbot_daily.rules import LETTERS, Mark

CELL, GAP, KEY_HEIGHT = 120, 12, 120
PAPER, INK = "#1e1f22", "#ffffff"
BLUE, ORANGE, GREY = "#0072b2", "#f5b031", "#a0a4ab"


def draw(rows: list[list[tuple[str, Mark]]]) -> bytes:
    """Make a PNG of the guesses so far, above a key. Empty rows would only shrink it on a phone."""
    step = CELL + GAP
    width, foot = GAP + LETTERS * step, GAP + len(rows) * step
    image = Image.new("RGB", (width, foot + KEY_HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, (letter, mark) in enumerate(row):
            _tile(pen, GAP + x * step, GAP + y * step, CELL, mark, letter)
    for place, mark in enumerate(Mark):
        middle = width * (2 * place + 1) // 6
        _tile(pen, middle - 24, foot + GAP, 48, mark, "A")
        pen.text((middle, foot + 88), mark.value, INK, ImageFont.load_default(32), "mm")
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()


def _tile(pen: ImageDraw.ImageDraw, x: int, y: int, size: int, mark: Mark, letter: str) -> None:
    box = (x, y, x + size, y + size)
    if mark is Mark.RIGHT:
        pen.rectangle(box, BLUE)
    elif mark is Mark.ELSEWHERE:
        pen.ellipse(box, ORANGE)
    ink = {Mark.RIGHT: INK, Mark.ELSEWHERE: PAPER, Mark.ABSENT: GREY}[mark]
    font = ImageFont.load_default(size * 2 // 3)
    pen.text((x + size / 2, y + size / 2), letter, ink, font, "mm", stroke_width=size // 60)
