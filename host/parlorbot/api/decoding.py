"""Text files as people really save them."""

import codecs
import re


def decode(data: bytes, fallback: str | None = None) -> str:
    """Plain text with plain line ends. Raises `ValueError` for anything else."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = data.decode("utf-32")
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            if fallback is None:
                raise
            text = data.decode(fallback)
    text = text.removesuffix("\x1a")  # the end-of-file mark of old Windows tools
    if re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise ValueError("control characters")
    return re.sub(r"\r+\n|\r", "\n", text).replace("\xa0", " ").replace("\ufeff", "")
