"""What a pointer points to, and how we know."""

from .inference import Pointees, infer_pointees
from .model import Evidence, Pointee

__all__ = ["Evidence", "Pointee", "Pointees", "infer_pointees"]
