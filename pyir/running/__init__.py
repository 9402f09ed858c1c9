"""Runs a user's command under limits, and tells one of its failures from another."""

from .budget import Limits, default_memory
from .commands import Behaviour, Stopped, run_on
from .failures import SameFailure
from .signatures import Signature

__all__ = ["run_on", "Limits", "default_memory", "Behaviour", "Signature", "SameFailure", "Stopped"]
