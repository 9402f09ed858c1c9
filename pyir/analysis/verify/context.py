"""The state of one verification. A check raises `IRError` at the first broken rule, and `Context.run` records it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from ...errors import IRError
from ...ir import Function, Module
from ...ir.fields import MALFORMED
from ...ir.sieve import Doubt, Sieve
from ...spec.releases import Feature
from ...spec.verifier_rules import Rule
from .type_facts import TypeFacts

if TYPE_CHECKING:
    from .diagnostic import Diagnostic


class DebugFault(IRError):
    """A broken rule of debug info."""


def fail(message: str) -> NoReturn:
    raise IRError(message)


def require(condition: object, message: str) -> None:
    if not condition:
        raise IRError(message)


def require_debug(condition: object, message: str) -> None:
    if not condition:
        raise DebugFault(message)


class Context:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.dialect = module.dialect
        self.layout = module.data_layout
        self.types = TypeFacts(self.dialect)
        self.sieve: Sieve | None = None  # Without one, everything is looked at.
        self.diagnostics: list[Diagnostic] = []
        self.function: Function | None = None
        self.checks_debug_info = True
        self.seen_constants: set[Any] = set()
        self.seen_types: set[Any] = set()
        self.seen_metadata: set[Any] = set()
        self.compile_units: list[Any] = []
        self._memos: dict[object, dict[Any, Any]] = {}

    def has(self, feature: Feature) -> bool:
        return feature.exists_in(self.dialect)

    def need(self, *features: Feature) -> None:
        for feature in features:
            if not feature.is_read_by(self.dialect):
                fail(feature.absence(self.dialect))

    def enforce(self, rule: Rule, condition: object) -> None:
        if not condition and rule.exists_in(self.dialect):
            raise IRError(rule.what)

    def enforce_debug(self, rule: Rule, condition: object) -> None:
        if not condition and rule.exists_in(self.dialect):
            raise DebugFault(rule.what)

    def memo(self, owner: object) -> dict[Any, Any]:
        """A table that lasts for this verification, so that shared things are worked out once."""
        found = self._memos.get(owner)
        if found is None:
            found = self._memos[owner] = {}
        return found

    def once(self, check: Callable[..., None], *arguments: Any, key: object = None) -> None:
        """Calls `check(self, *arguments)`, or repeats its verdict if it has seen these arguments, or this `key`."""
        verdicts = self.memo(check)
        key = arguments if key is None else key
        if key not in verdicts:
            try:
                check(self, *arguments)
                verdicts[key] = None
            except IRError as fault:
                verdicts[key] = fault
        if verdicts[key] is not None:
            raise verdicts[key].with_traceback(None)

    def run(self, check: Callable[..., None], subject: Any, *arguments: Any) -> bool:
        """Calls `check(self, subject, *arguments)`, and says whether it passed."""
        try:
            check(self, subject, *arguments)
        except MALFORMED as fault:
            self.record(fault, subject)
            return False
        return True

    def record(self, fault: Exception, subject: Any) -> None:
        if self.sieve is not None:
            raise Doubt from None
        is_debug_info = isinstance(fault, DebugFault)
        if self.checks_debug_info or not is_debug_info:
            message = fault.message if isinstance(fault, IRError) else f"a field holds a malformed value ({fault})"
            self.add_diagnostic(message, subject, is_debug_info)

    def add_diagnostic(self, message: str, subject: Any, is_debug_info: bool) -> None:
        from . import diagnostic

        self.diagnostics.append(diagnostic.Diagnostic(message, subject, self.function, is_debug_info, self.module.name))

    def report(self, message: str, subject: Any) -> None:
        self.record(IRError(message), subject)
