"""Small programs that check their own results, for a hunt that is given none."""

from .cutting import cut_program, operations_in
from .harness import WRONG_RESULT
from .plan import DEFAULT_FEATURES, FEATURES
from .program import make_program

__all__ = ["make_program", "cut_program", "operations_in", "FEATURES", "DEFAULT_FEATURES", "WRONG_RESULT"]
