"""Which build this is."""

from . import uses

COMPILED: bool = not uses.__file__.endswith((".py", ".pyc"))
