"""The public face of pointee inference."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...ir import Function, Load, Module, PointerType, Store, Type, Value
from .catalog import Catalog
from .flow import Solver, shifted, stated_by_gep
from .graph import Graph
from .members import has_fields
from .model import Evidence, Pointee
from .pointers import gep_source, locate
from .proof import Prover

if TYPE_CHECKING:
    from .source_paths import SourcePaths


class Pointees:
    """What the pointers of a module point to, as the module stood when this was made."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._members = catalog.members
        self._graph = Graph(catalog)
        self._solver = Solver(self._graph)
        self.refresh(catalog.module.functions)

    def refresh(self, functions: Iterable[Function]) -> None:
        """Brings the answers up to date after the bodies of these functions were edited."""
        self._graph.read(functions)
        self._solver.solve()
        self._facts = self._solver.facts
        self._rivals = self._solver.rivals
        self._prover = Prover(self._members)
        self._paths: SourcePaths | None = None

    def of(self, value: Value) -> Pointee | None:
        """The best answer: a proof if there is one. None if there is no evidence, or it conflicts."""
        proof, likely = self.proven(value), self.likely(value)
        # Proof that memory is so many bytes says less than a guess at what the bytes hold.
        if proof is not None and likely is not None and has_fields(likely.type) and not has_fields(proof.type):
            return likely
        return proof or likely

    def proven(self, value: Value) -> Pointee | None:
        """The answer only if it holds for every value that the pointer can take, other than null.

        That takes an `alloca`, a defined global or a `byval` or `sret` argument, and flow that is known in full.
        It assumes, as C does, that indexing an array stays in that array.
        """
        return self._prover.prove(value)

    def likely(self, value: Value) -> Pointee | None:
        """The answer by weight of evidence, without looking for a proof."""
        facts = self._facts
        if value in facts:
            return facts[value]
        root, distance = locate(value, self._members)
        fact = facts[root] if root in facts else stated_by_gep(root, self._members)
        if fact is not None and distance:
            fact = shifted(fact, distance, self._members)
        return fact or (None if root is value or gep_source(value) is None else stated_by_gep(value, self._members))

    def rivals(self, value: Value) -> list[Pointee] | None:
        """The claims that contradict each other, if that is why there is no answer."""
        return self._rivals.get(value)

    def target_type(self, value: Value, *, prove: bool = True) -> Type | None:
        """What a typed pointer would point to: the outermost member at the address, or else what is accessed there.

        Without `prove` it goes by weight of evidence alone, which is quicker.
        """
        pointee = self.of(value) if prove else self.likely(value)
        members = self._members.starting_at(pointee.type, pointee.offset) if pointee else []
        if pointee and members and not pointee.offset:
            return members[0]
        accessed = self.accessed(value)
        if accessed and accessed.type in members:
            return accessed.type
        return members[0] if members else accessed and accessed.type

    def accessed(self, value: Value) -> Pointee | None:
        """The type that all loads and stores at this very address agree on: the weakest evidence."""
        found: dict[Type, Value] = {}
        for user in value.referrers if isinstance(value.type, PointerType) else ():
            if isinstance(user, Load):
                found.setdefault(user.type, user)
            elif isinstance(user, Store) and user.pointer is value:
                found.setdefault(user.value.type, user)
        if len(found) != 1:
            return None
        ((type, origin),) = found.items()
        return Pointee(type, 0, Evidence.ACCESS, origin)

    def source_path(self, value: Value) -> str | None:
        """What a pointer points to as C would write it, such as `p->items[i].key`; None if debug info does not say.

        A `?` stands for a pointer or an index that no variable holds.
        """
        accessed = self.accessed(value)
        return self._source_paths().path(value, accessed and accessed.type)

    def field_name(self, value: Value) -> str | None:
        """The record and the field that a pointer points to, such as `node.next`; None if debug info does not say."""
        accessed = self.accessed(value)
        return self._source_paths().field(value, accessed and accessed.type)

    def _source_paths(self) -> SourcePaths:
        if self._paths is None:
            from .source_paths import SourcePaths  # Conversion has no use for it.

            self._paths = SourcePaths(self.catalog)
        return self._paths


def infer_pointees(module: Module, *, rebuild: bool = True) -> Pointees:
    """Infers what every pointer points to. It changes no code.

    With `rebuild`, structs that only debug info or TBAA still describe are added to `module.types`.
    """
    return Pointees(Catalog(module, rebuild))
