"""Which build this is."""

from . import uses

COMPILED: bool = not uses.__file__.endswith((".py", ".pyc"))
"""Whether this is the compiled build of pyir. Both builds give the same results."""
