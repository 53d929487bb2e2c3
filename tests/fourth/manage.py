"""The site's own command, with the one line that the registry would gain."""

from pencilsite.cli import main
from rules.registry import GAMES
from tests.fourth import stones

GAMES[stones.RULES.kind] = stones.RULES

if __name__ == "__main__":
    main()
