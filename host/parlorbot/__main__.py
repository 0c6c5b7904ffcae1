"""`python -m parlorbot` runs the program."""

import sys

from parlorbot.cli import main

sys.exit(main())
