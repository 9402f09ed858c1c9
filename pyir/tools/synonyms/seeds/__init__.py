"""Small programs that check their own results, for a hunt that is given none."""

from .harness import WRONG_RESULT
from .plan import DEFAULT_FEATURES, FEATURES
from .program import make_program

__all__ = ["make_program", "FEATURES", "DEFAULT_FEATURES", "WRONG_RESULT"]
