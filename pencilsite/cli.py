"""The `pencilsite` command."""

import os
import sys
from tempfile import TemporaryDirectory

from django.core.management import execute_from_command_line

NEED_NO_DATA = {"checkmap", "help", "--help", "-h", "version", "--version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pencilsite.settings")
    # NumPy would start a thread for each core, and nothing here multiplies large matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if len(sys.argv) > 1 and sys.argv[1] not in NEED_NO_DATA:
        execute_from_command_line()
        return
    # Reading the settings makes a data folder, which these commands should not leave behind.
    with TemporaryDirectory() as scratch:
        os.environ["PENCILSITE_DATA_DIR"] = scratch
        execute_from_command_line()
