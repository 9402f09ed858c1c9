"""One pass over the code, which gathers what it says of each pointer and how pointers flow."""

from __future__ import annotations

from typing import Any

from ...ir.constants import Constant, ConstantInt
from ...ir.control import Call, Invoke, Return
from ...ir.function import Argument, Function
from ...ir.globals import Variable
from ...ir.instruction import Instruction
from ...ir.instructions import Alloca, Cast, GetElementPtr, Load, Phi, Select, Store
from ...ir.metadata import DINode, MetadataAsValue, ValueAsMetadata
from ...ir.types import PointerType, StructType, Type
from ...ir.values import Value
from ..aggregates import innermost_element
from .allocations import is_allocator
from .catalog import Catalog, global_debug_type
from .debug_types import is_pointer, signature
from .members import has_fields, is_bytes
from .model import Evidence, Shape
from .pointers import cast_source, gep_linear, gep_source, locate

# How much a claim counts. A pointer's highest claims decide; flow comes before the weak ones.
WEAK_SCALAR, WEAK_STRUCT, SCALAR, DECLARED_STRUCT, STRUCT, OBJECT = range(6)

OBJECT_ATTRIBUTES = ("byval", "sret", "byref", "inalloca", "preallocated")

Claim = tuple[int, Type, int, "Shape | None", Evidence]  # Rank, type, offset, target, evidence.
# Besides values there are cells: (struct or object, offset) for memory, and (function,) for a result.
Node = Any
Edge = tuple[Node, int, str, int]  # Destination, distance, step, and the stride of an "index" step.
LOAD = "load"  # A step from an address to the pointer that is loaded from it.


def object_type(argument: Argument) -> Type | None:
    for name, value in argument.attributes.stored:
        if name in OBJECT_ATTRIBUTES and isinstance(value, Type):
            return value
    return None


def _selects_field(value: Any) -> bool:
    return type(value) is GetElementPtr and type(value.source_type) is StructType and len(value.operands) > 2


class Survey:
    """What the globals say, or one function's body."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.members = catalog.members
        self.claims: dict[Node, dict[Claim, Value]] = {}
        self.edges: dict[Node, list[Edge]] = {}
        self.allocations: list[Value] = []
        self.untyped: set[Node] = set()  # Declared `void *`: what flows in says nothing of what flows out.
        self._typed = catalog.module.typed_pointers
        self._i8 = catalog.module.types.i8

    def read_globals(self) -> None:
        catalog = self.catalog
        for variable in catalog.module.variables:
            self._object(variable, variable.value_type, Evidence.GLOBAL)
            self._declare(variable, catalog.debug.shape(global_debug_type(variable)), variable)
        for function in catalog.module.functions:
            self._signature(function)

    def _claim(self, node: Node, claim: Claim, origin: Value) -> None:
        claims = self.claims.get(node)
        if claims is None:
            self.claims[node] = {claim: origin}
        elif claim not in claims:
            claims[claim] = origin

    def _object(self, value: Value, type: Type, evidence: Evidence) -> None:
        # A literal struct is often just the shape of an initialiser, or of the registers that carry the value.
        element = innermost_element(type)
        vague = is_bytes(type) or (isinstance(element, StructType) and element.is_literal)
        self._claim(value, (SCALAR if vague else OBJECT, type, 0, None, evidence), value)

    def _declare(
        self, node: Node, shape: Shape | None, origin: Value, evidence: Evidence = Evidence.DEBUG_INFO
    ) -> None:
        if shape is not None:
            rank = SCALAR if not has_fields(shape[0]) else DECLARED_STRUCT if evidence is Evidence.TBAA else STRUCT
            self._claim(node, (rank, shape[0], 0, shape[1], evidence), origin)

    def _signature(self, function: Function) -> None:
        debug = self.catalog.debug
        declared = signature(function.subprogram)
        nodes: list[tuple[Node, Type]] = [((function,), function.function_type.result)]
        for argument in function.args:
            if isinstance(argument.type, PointerType):
                if (type := object_type(argument)) is not None:
                    self._object(argument, type, Evidence.ATTRIBUTE)
                self._pointer_type(argument, argument)
            nodes.append((argument, argument.type))
        # The ABI may split, add or drop parameters: then the positions mean nothing.
        if [is_pointer(each) for each in declared] == [isinstance(type, PointerType) for _, type in nodes]:
            for (node, type), each in zip(nodes, declared):
                if isinstance(type, PointerType):
                    shape = debug.pointed_to(each)
                    self._declare(node, shape, function)
                    if shape is None and not debug.points_to_record(each):
                        self.untyped.add(node)

    def _pointer_type(self, node: Node, value: Value) -> None:
        pointee = getattr(value.type, "pointee", None)
        if pointee is not None and not is_bytes(pointee) and self.members.size(pointee):
            rank = STRUCT if has_fields(pointee) else SCALAR if node is value else WEAK_SCALAR
            self._claim(node, (rank, pointee, 0, None, Evidence.POINTER_TYPE), value)

    def read_body(self, function: Function) -> None:
        instruction: Any
        for instruction in function.instructions:
            if instruction.has_debug_records:
                for record in instruction.debug_records:
                    self._debug_record(record.kind, record.operands, instruction)
            kind = type(instruction)
            if kind is Load:
                self._access(instruction, instruction.operands[0], instruction)
            elif kind is GetElementPtr:
                self._gep(instruction)
                continue
            elif kind is Store:
                self._access(instruction, instruction.operands[1], instruction.operands[0])
            elif kind is Call or kind is Invoke:
                self._call(instruction)
            elif kind is Return:
                if instruction.operands and type(instruction.operands[0].type) is PointerType:
                    self._flow(instruction.operands[0], (function,), "call")
            elif type(instruction.type) is PointerType:
                self._other_pointer(instruction)
                continue
            if self._typed:
                self._pointer_type(instruction, instruction)

    def _other_pointer(self, instruction: Instruction) -> None:
        if isinstance(instruction, Alloca):
            self._object(instruction, instruction.allocated_type, Evidence.ALLOCA)
            if is_bytes(instruction.allocated_type):
                self.allocations.append(instruction)
        elif isinstance(instruction, Cast) and cast_source(instruction) is not None:
            root, distance = locate(instruction, self.members)
            self._pointer_type(instruction if distance else root, instruction)
        else:
            self._pointer_type(instruction, instruction)
            if isinstance(instruction, Phi):
                for operand in instruction.operands:
                    self._flow(operand, instruction, "phi")
            elif isinstance(instruction, Select) or instruction.opcode == "freeze":
                for operand in instruction.operands[-2:]:
                    self._flow(operand, instruction, "select")

    def _flow(self, pointer: Value, destination: Node, step: str, extra: int = 0, stride: int = 0) -> None:
        if pointer.keeps_uses:
            root, distance = locate(pointer, self.members)
            self._edge(root, (destination, distance + extra, step, stride))

    def _edge(self, source: Node, edge: Edge) -> None:
        edges = self.edges.get(source)
        if edges is None:
            self.edges[source] = [edge]
        else:
            edges.append(edge)

    def _gep(self, gep: GetElementPtr) -> None:
        source, operands = gep.source_type, gep.operands
        constant = len(operands) == 2 and type(operands[1]) is ConstantInt
        if (constant and source is self._i8) or type(gep.type) is not PointerType:
            return
        if type(source) is StructType:
            rank = STRUCT if len(operands) > 2 else WEAK_STRUCT
        elif has_fields(source):
            rank = WEAK_STRUCT
        else:
            rank = WEAK_SCALAR
            if not constant and (offset := gep_linear(gep, self.members)):
                self._flow(operands[0], gep, "index", offset.constant, offset.stride)
            if is_bytes(source):
                return
        root, distance = locate(operands[0], self.members)
        if root.keeps_uses:
            self._claim(operands[0] if distance else root, (rank, source, 0, None, Evidence.GEP), gep)

    def _access(self, access: Instruction, address: Value, value: Value) -> None:
        node = access.get_metadata("tbaa")
        moves_pointer = type(value.type) is PointerType and value.keeps_uses
        if node is None and not moves_pointer:
            return
        tag = self.catalog.alias.tag(node)
        root, distance = locate(address, self.members)
        cell: Node = tag.place
        # An address that names its struct already needs no claim.
        if cell is not None and root.keeps_uses and (distance or not _selects_field(root)):
            struct, offset = cell
            if offset == distance:
                self._claim(root, (STRUCT, struct, 0, None, Evidence.TBAA), access)
            elif 0 < offset - distance < self.members.size(struct):
                self._claim(root, (DECLARED_STRUCT, struct, offset - distance, None, Evidence.TBAA), access)
        if not moves_pointer:
            return
        if tag.target is not None:
            self._declare(value, tag.target, access, Evidence.TBAA)
        if cell is None:
            cell = self._cell(root, distance)
        if value is access:
            if tag.target is None:
                self._edge(root, (access, distance, LOAD, 0))
            if cell is not None:
                self._edge(cell, (access, 0, "memory", 0))
        elif cell is not None:
            self._flow(value, cell, "memory")

    def _cell(self, root: Any, distance: int) -> Node:
        """What names this memory wherever it is accessed: a variable, or a struct's field."""
        if isinstance(root, (Alloca, Variable)):
            return root, distance
        source = gep_source(root)
        if isinstance(source, StructType) and len(root.operands) > 2 and not source.name.startswith("union."):
            offset = self.members.gep_offset(source, tuple(root.operands[1:]))
            if offset is not None and self.members.size(source):
                return source, (offset + distance) % self.members.size(source)
        return None

    def _call(self, call: Call) -> None:
        operands = call.operands
        callee = operands[-1]
        if type(callee) is not Function:
            return
        if callee.is_declaration:
            if callee.name.startswith("llvm."):
                self._intrinsic(call, callee.name)
                return
            if type(call.type) is PointerType and is_allocator(callee):
                self.allocations.append(call)
                return
        if callee.value_type is not call.function_type:
            return
        if type(call.type) is PointerType and "noalias" not in callee.attributes.result:
            self._edge((callee,), (call, 0, "call", 0))
        for parameter in callee.args:
            if type(parameter.type) is PointerType and (not callee.is_declaration or callee.attachments):
                self._flow(operands[parameter.index], parameter, "call")

    def _intrinsic(self, call: Call, name: str) -> None:
        if name.startswith("llvm.dbg."):
            operands = [each.metadata for each in call.args if isinstance(each, MetadataAsValue)]
            self._debug_record(name[len("llvm.dbg.") :], operands, call)
        elif name.startswith("llvm.threadlocal.address") and call.arg_count:
            self._flow(call.operands[0], call, "call")

    def _debug_record(self, kind: str, operands: list[Any], origin: Instruction) -> None:
        if len(operands) < 3 or not isinstance(operands[1], DINode) or getattr(operands[2], "elements", True):
            return
        held = operands[0]
        if kind == "assign" and len(operands) == 6 and not getattr(operands[5], "elements", True):
            kind, held = "declare", operands[4]
        if not isinstance(held, ValueAsMetadata):
            return
        value = held.value
        if type(value.type) is PointerType and not isinstance(value, Constant):
            debug, declared = self.catalog.debug, operands[1].get("type")
            root, distance = locate(value, self.members)
            shape = debug.shape(declared) if kind == "declare" else debug.pointed_to(declared)
            self._declare(value if distance else root, shape, origin)
