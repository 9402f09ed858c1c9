"""Reads calls, returns and parameters into the graph."""

from __future__ import annotations

from typing import Any

from ...ir import Alloca, Argument, AttributeSet, CallBase, Function, InlineAsm, Type, Value, Variable
from ...ir.casting import is_bitcast, is_zero_offset, strip
from .bodies import RESULT, TRACKED, Bodies
from .buffers import Buffers
from .callbacks import Callbacks
from .causes import Causes
from .demands import FREE, TEXT
from .exposure import is_outside
from .facts import Reason
from .graph import Node, Pointer
from .indirect import IndirectCalls
from .library import Behaviour, behaviour_of, block_operation, is_volatile
from .program import Frame, callee_of
from .runs import last_field_copied, read_run
from .shapes import LEAF
from .uses import Extent

_CLAIMS = ("align", "dereferenceable", "dereferenceable_or_null", "initializes")


class Calls:
    def __init__(self, bodies: Bodies) -> None:
        self._bodies = bodies
        self._graph = bodies.graph
        self._shapes = bodies.shapes
        self._demands = bodies.demands
        self._uses = bodies.uses
        self._buffers = Buffers(bodies)
        self._callbacks = Callbacks(bodies, self._buffers, self._argument)
        self._bases: dict[Value, Value] = {}
        self.causes = Causes(bodies)
        self.indirect = IndirectCalls(bodies, self._alone, lambda call, frame: self._ordinary(call, None, frame))
        bodies.rules.update(call=self._call, invoke=self._call, ret=self._return)

    def read_function(self, function: Function) -> None:
        frame = Frame(function, shared=function in self._bodies.program.helpers)
        self._graph.site = function
        node = self._bodies.symbols.root(function).node
        for argument in function.args:
            held = self._bodies.get(self._slot(node, argument.index, argument.type), argument.type)
            if held is not None:
                frame.pointers[argument] = held
                self._describe(function, argument.index, held)
                if function.name == "main" and argument.type.kind == "pointer":
                    strings = self._graph.content(self._uses.exact(held, LEAF))
                    self._graph.taint(strings.node, "is laid over the arguments of @main")
        self._bodies.read(frame)

    def _slot(self, function: Node, index: int, type: Type) -> Node:
        """Where an argument or the result is passed."""
        shape = self._shapes.of(type)
        slot = self._graph.member(function, index, shape)
        if slot.shape is not shape:
            self._graph.unify(slot, self._graph.node(shape, True))
        return slot.find()

    def _describe(self, holder: Any, index: int, pointer: Pointer) -> None:
        """Takes in the attributes of a parameter, argument or result."""
        attributes: AttributeSet = holder.attributes.result if index == RESULT else holder.attributes.param(index)
        for name, value in attributes.stored:
            if name in _CLAIMS:
                self._graph.facts.claims.append((holder, index, pointer))
            elif name in ("byval", "sret") and isinstance(value, Type):
                self._graph.unify(pointer.node, self._graph.node(self._shapes.of(value), True))
                self._demands.reach(pointer, self._shapes.size(value))
                if name == "byval" and isinstance(holder, CallBase):
                    self._copy_aligned(holder, index, pointer, value, attributes.get("align", 1))
            elif isinstance(value, Type):
                self._graph.facts.freeze(value, Reason(f"is named by the attribute '{name}'", holder))
                self._demands.escape(pointer, f"is passed with the attribute '{name}'")

    def _copy_aligned(self, call: Any, index: int, pointer: Pointer, type: Type, align: int) -> None:
        """A call's copy counts on its source's alignment, which only a whole variable is sure to keep."""
        self._demands.keep_aligned(pointer, align)
        source, shape = call.args[index], self._shapes.of(type)
        declared = getattr(source, "allocated_type", getattr(source, "value_type", None))
        is_copy = isinstance(source, Argument) and "byval" in source.function.attributes.param(source.index)
        if shape is LEAF or declared is type or is_copy:
            return
        if self._shapes.layout.default_align(type) < align:
            self._uses.pin(pointer, "is passed by value from a place that must keep its alignment")
        self._graph.facts.copied_aligned.setdefault(shape, call)

    def _return(self, instruction: Any, frame: Frame) -> None:
        if not instruction.operands:
            return
        type = instruction.operands[0].type
        if frame.call is None:
            slot = self._slot(self._bodies.symbols.root(frame.function).node, RESULT, type)
            self._bodies.put(slot, instruction, 0, frame)
            if type.kind == "pointer":
                self._describe(frame.function, RESULT, self._graph.content(slot.find()))
        elif frame.result is not None:
            self._graph.flow(self._bodies.operand(instruction, 0, frame), frame.result)
            self._describe(frame.function, RESULT, frame.result)

    def _call(self, call: Any, frame: Frame) -> None:
        bodies = self._bodies
        if isinstance(call.operands[-1], InlineAsm):
            self._outside(call, frame, "reaches inline assembly")
            return
        for index in range(call.arg_count, len(call.operands) - 1):
            if call.operands[index].type.kind in TRACKED:
                bodies.escape(call, index, frame, "is in an operand bundle")
        callee = callee_of(call)
        if callee is None:
            self.indirect.read(call, frame)
        elif is_outside(callee) and callee not in bodies.program.named:
            self._library(call, callee.name, frame)
        elif (callee in bodies.program.helpers or callee in bodies.program.named) and call.called_function is callee:
            self._alone(call, callee, frame)
        else:
            self._ordinary(call, callee, frame)
        if call.type.kind == "pointer" and call in frame.pointers:
            self._describe(call, RESULT, frame.pointers[call])

    def _argument(self, call: Any, index: int, frame: Frame) -> Pointer:
        pointer = self._bodies.operand(call, index, frame)
        self._describe(call, index, pointer)
        self._bodies.overruns.passed.append((pointer, index, call, frame))
        return pointer

    def _alone(self, call: Any, callee: Function, frame: Frame) -> None:
        """Reads a call of an allocator or a helper, which shares nothing with the other calls of it."""
        program = self._bodies.program
        if callee in program.helpers:
            self._helper(call, callee, frame)
        elif callee in program.named:
            self._named(call, callee, program.named[callee], frame)
        else:
            self._library(call, callee.name, frame)

    def _named(self, call: Any, callee: Function, behaviour: Behaviour, frame: Frame) -> None:
        """The allocation is kept from the function's body, which sees its other arguments as any function does."""
        bodies, node = self._bodies, self._bodies.symbols.root(callee).node
        freed = None
        for index, role in enumerate(behaviour.params):
            type = call.operands[index].type
            if role == "f":
                freed = self._argument(call, index, frame)
                self._demands.add(freed, FREE)
                self._describe(callee, index, freed)
            elif (held := bodies.get(self._slot(node, index, type), type)) is not None:
                self._graph.flow(self._argument(call, index, frame), held)
        block = self._graph.pointer()
        if freed is not None:
            self._graph.unify(freed.node, block.node)
        if behaviour.result:
            bodies.define(call, block, frame)
            self._describe(callee, RESULT, block)
        elif call.type.kind in TRACKED:
            bodies.foreign(call, frame, f"comes from the deallocator @{callee.name}")
        for role in "nl":
            if lengths := [index for index, each in enumerate(behaviour.params) if each == role]:
                self._uses.extents.append(Extent(call, frame, block, lengths, []))

    def _helper(self, call: Any, callee: Any, frame: Frame) -> None:
        inner = Frame(callee, call, frame)
        for argument in callee.args:
            if argument.type.kind in TRACKED:
                pointer = inner.pointers[argument] = self._argument(call, argument.index, frame)
                self._describe(callee, argument.index, pointer)
        if call.type.kind in TRACKED:
            inner.result = self._bodies.fresh(call.type)
            self._bodies.define(call, inner.result, frame)
        self._bodies.read(inner)
        self._graph.site = call

    def _ordinary(self, call: Any, callee: Function | None, frame: Frame) -> None:
        bodies = self._bodies
        target = bodies.symbols.root(callee) if callee else bodies.operand(call, len(call.operands) - 1, frame)
        fixed = len((callee.function_type if callee else call.function_type).params)
        printed = {}
        format = bodies.program.format_parameter(callee) if callee is not None and call.arg_count > fixed else None
        for index in range(call.arg_count):
            type = call.operands[index].type
            if index < fixed:
                held = bodies.get(self._slot(target.node, index, type), type)
                if held is not None:
                    self._graph.flow(self._argument(call, index, frame), held)
            elif type.kind == "pointer" and format is not None:
                printed[index] = self._argument(call, index, frame)
            elif type.kind in TRACKED:
                self._demands.escape(self._argument(call, index, frame), "is passed as a variable argument")
        if format is not None:
            self._buffers.formatted(call, format, fixed, printed, frame, "is printed as a string or an address")
        if not call.type.is_void:
            result = bodies.get(self._slot(target.node, RESULT, call.type), call.type)
            if result is not None:
                bodies.define(call, result, frame)
                self.causes.results.append((call, target, result))

    def _outside(self, call: Any, frame: Frame, cause: str) -> None:
        for index in range(len(call.operands) - 1):
            if call.operands[index].type.kind in TRACKED:
                self._demands.escape(self._argument(call, index, frame), cause)
        if call.type.kind in TRACKED:
            self._bodies.foreign(call, frame, cause)

    def _library(self, call: Any, name: str, frame: Frame) -> None:
        if name.startswith("llvm.dbg."):
            return
        kinds = [each.type.kind for each in call.args]
        behaviour, operation = behaviour_of(name), block_operation(name)
        cause = f"reaches the external function @{name}"
        if operation == "copy" and (last := last_field_copied(call, self._shapes)) is not None:
            read_run(self._bodies, call, last, frame)
        elif operation and kinds[:3] == ["pointer", "pointer" if operation == "copy" else "integer", "integer"]:
            self._block(call, [0, 1] if operation == "copy" else [0], frame)
        elif behaviour is not None and _matches(behaviour, kinds, call):
            self._known(call, behaviour, frame, cause)
        elif name.startswith("llvm.lifetime.") and kinds and (alloca := self._alloca_under(call.args[-1])):
            self._graph.facts.lifetimes[call] = alloca
        elif name.startswith("llvm.threadlocal.address") and kinds and isinstance(call.args[0], Variable):
            self._bodies.define(call, self._bodies.symbols.root(call.args[0]), frame)
        elif name == "__dynamic_cast" and kinds == ["pointer"] * 3 + ["integer"] and call.type.kind == "pointer":
            self._bodies.define(call, self._argument(call, 0, frame), frame)
            self._uses.vtable_reads.append((frame.pointers[call], call))
        elif not (self._callbacks.read(call, name, frame, cause) or self._lend(call, frame, cause)):
            self._outside(call, frame, cause)
            if call.type.kind == "pointer":
                self.causes.results.append((call, frame.pointers[call], frame.pointers[call]))

    def _lend(self, call: Any, frame: Frame, cause: str) -> bool:
        """Reads a call of a library function that is known to keep within the objects that it is given."""
        callee, lending = call.called_function, self._bodies.lending
        if callee is None or not (extents := lending.extents(callee)):
            return False
        given = {i: self._argument(call, i, frame) for i, each in enumerate(call.args) if each.type.kind in TRACKED}
        lent = {index: pointer for index, pointer in given.items() if index in extents}
        for index, pointer in given.items():
            if index in lent:
                lending.lend(pointer, *extents[index], cause)
            else:
                self._demands.escape(pointer, cause)
        if call.type.kind in TRACKED:
            self._bodies.foreign(call, frame, cause)
            lending.give_back(callee, lent, frame.pointers[call])
        return True

    def _alloca_under(self, pointer: Value) -> Alloca | None:
        base = strip(pointer, _keeps_address, self._bases)
        return base if isinstance(base, Alloca) else None

    def _block(self, call: Any, indices: list[int], frame: Frame) -> None:
        pointers = [self._argument(call, index, frame) for index in indices]
        self._graph.unify(pointers[0].node, pointers[-1].node)
        self._uses.extents.append(Extent(call, frame, pointers[0], [2], indices))
        for index, pointer in zip(indices, pointers):
            self._graph.facts.claims.append((call, index, pointer))
            self._buffers.span(pointer, call, [2], frame)
            if is_volatile(call):
                self._bodies.keep_volatile(pointer)
        if call.type.kind == "pointer":
            self._bodies.define(call, pointers[0], frame)
            if call.is_used:  # The result would follow an adjusted operand.
                self._uses.pin(pointers[0], "is used through the result of a copy or fill")

    def _known(self, call: Any, behaviour: Behaviour, frame: Frame, cause: str) -> None:
        graph, bodies = self._graph, self._bodies
        roles = [behaviour.role(index) for index in range(call.arg_count)]
        lengths = [index for index, role in enumerate(roles) if role == "n"]
        pointers = {i: self._argument(call, i, frame) for i, each in enumerate(call.args) if each.type.kind in TRACKED}
        buffers = self._buffers
        copied = buffers.literal_size(call.args[1], frame) if behaviour.copies_text else None
        for index, pointer in pointers.items():
            role = roles[index]
            if role in "sw":
                buffers.string(pointer, copied if role == "w" else None, cause)
            elif role == "c":
                buffers.string(pointer, buffers.most(call.args[lengths[0]], frame), cause)
            elif role == "b":
                self._uses.exact(pointer, LEAF, cause).as_number = call
                buffers.span(pointer, call, lengths, frame)
            elif role == "o":
                buffers.number(pointer, cause)
            elif role == "e":
                self._demands.reach(pointer, 1)
                graph.flow(self._advanced(pointers[0]), graph.content(self._uses.exact(pointer, LEAF, cause)))
            elif role == "f":
                self._demands.add(pointer, FREE)
            elif role not in "pr":
                self._demands.escape(pointer, cause)
        if rest := {index: pointer for index, pointer in pointers.items() if roles[index] in "pr"}:
            first = behaviour.params.index("*")
            buffers.formatted(call, first - 1, first, rest, frame, cause, scans=roles[-1] == "r")
        if copied is not None:
            self._demands.reach(pointers[0], copied)
        if behaviour.result == "new":
            result = graph.pointer()
            if roles[0] == "f":
                graph.unify(pointers[0].node, result.node)
            bodies.define(call, result, frame)
            self._uses.extents.append(Extent(call, frame, result, lengths, []))
        elif roles[0] == "f" and lengths:
            self._uses.extents.append(Extent(call, frame, pointers[0], lengths, []))
        elif behaviour.result == "within":
            if call.is_used:  # How far on it is, and so what an access through it reaches, is not known.
                self._demands.add(pointers[0], TEXT)
            bodies.define(call, self._advanced(pointers[0]), frame)
        elif behaviour.result:
            bodies.define(call, graph.pointer(LEAF) if behaviour.result == "copy" else pointers[0], frame)
        elif call.type.kind in TRACKED:
            bodies.foreign(call, frame, cause)

    def _advanced(self, base: Pointer) -> Pointer:
        result = Pointer(base.node)
        result.sources.append(base)
        result.moved = True
        return result


def _matches(behaviour: Behaviour, kinds: list[str], call: Any) -> bool:
    """Whether a call has the types that the library's function of that name has."""
    fixed = behaviour.params.partition("*")[0]
    if not behaviour.fits(len(kinds)) or (behaviour.result and call.type.kind != "pointer"):
        return False
    if any(role != "-" and kind != ("integer" if role == "n" else "pointer") for role, kind in zip(fixed, kinds)):
        return False
    return "struct" not in kinds and "array" not in kinds


def _keeps_address(pointer: Value) -> bool:
    return is_bitcast(pointer) or is_zero_offset(pointer)
