"""Build a language pack from Hunspell dictionaries. docs/language-packs.md has the steps."""

import argparse
import io
import sys
from pathlib import Path

from parlorbot_lexicon.packs.rules import PackError


def main() -> None:
    options = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):  # its code page may lack the language's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from parlorbot_lexicon.packs.building import build
    except ImportError as error:
        sys.exit(f"Building a pack needs {error.name}. Install parlorbot with its `packs` extra.")
    try:
        print(*build(**vars(options)), sep="\n")
    except PackError as error:
        sys.exit(str(error))
    except OSError as error:  # Windows lets nobody write a file that a running bot has mapped
        sys.exit(
            f"{error.filename or options.folder} can't be written: {error.strerror}. "
            "Stop any bot that uses the pack, and check the folder's permissions."
        )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m parlorbot_lexicon.packs", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where the pack goes. It holds your pack.toml and NOTICE")
    add("dictionaries", type=Path, nargs="+", metavar="DIC", help="a .dic file, beside its .aff")
    for option, meaning in (
        ("--frequent", "the language's words, one a line, commonest first"),
        ("--offensive", "words, and stems that end in *, which the bot never says"),
        ("--never-pick", "more words and stems that the bot never picks"),
        ("--nouns", "familiar things that can be pictured, for Shibboleth"),
    ):
        add(option, type=Path, metavar="FILE", help=meaning, required=option == "--frequent")
    add("--capitalised", action="store_true", help="take capitalised entries for words, not names")
    return parser


if __name__ == "__main__":
    main()
