"""`upcard serve` on the given port, with one more route: the floor."""

import sys

from benchmarks.load import floor
from tournaments.project.cli import main, site

if __name__ == "__main__":
    site.start()
    floor.add_to_the_server()
    sys.exit(main.main(["serve", "--port", sys.argv[1]]))
