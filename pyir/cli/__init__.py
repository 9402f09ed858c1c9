"""The `pyir` command: one thin file per subcommand, imported on demand."""

from ..imports import import_argparse

import_argparse()
