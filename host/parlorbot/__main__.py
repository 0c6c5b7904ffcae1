import sys

from parlorbot.cli.main import main

sys.exit(main())
