#!/usr/bin/env python
"""The same as the `upcard` command, which also runs Django's management commands."""

import sys

from tournaments.project.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
