#!/usr/bin/env python
"""The `pencilsite` command, in a checkout."""

if __name__ == "__main__":
    # Child processes import this file too, and have no use for Django.
    from pencilsite.cli import main

    main()
