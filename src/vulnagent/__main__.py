"""`python -m vulnagent`."""

import sys

from vulnagent.cli import main

if __name__ == "__main__":
    sys.exit(main())
