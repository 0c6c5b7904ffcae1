"""Run parlorbot from this folder, and first install whatever it lacks.

python bot.py                        the bot, or the playground while there is no token
python bot.py COMMAND ...            `parlorbot COMMAND ...`, such as setup or --help
python bot.py test ...               the tests, with any of pytest's arguments
python bot.py install [EXTRA ...]    only set up .venv, with extras such as postgres
"""

# Even Python 2 must be able to read this file, so the work is done in another.
import os
import runpy
import sys

if sys.version_info < (3, 11):
    sys.exit(
        "parlorbot needs Python 3.11 or later, and this is " + sys.version.split()[0] + ". "
        "Try `python3 bot.py` or `py bot.py`, or get a newer one from https://www.python.org. "
        "On a hosting panel, choose the version in its settings."
    )

here = os.path.dirname(os.path.realpath(__file__))
runpy.run_path(os.path.join(here, "deploy", "launcher.py"), run_name="__main__")
