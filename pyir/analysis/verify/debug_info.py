"""How debug info is tied to code: attachments, locations, and the records and calls that describe variables."""

from __future__ import annotations

from typing import Any

from ...ir import (
    Argument,
    CallBase,
    DebugRecord,
    DIArgList,
    DIExpression,
    DILocation,
    DINode,
    Function,
    Instruction,
    MDNode,
    MDTuple,
    Phi,
    Poison,
    Undef,
    Variable,
)
from ...spec import debug_rules as rules
from ...spec import dwarf, features
from .context import Context, DebugFault, fail, require, require_debug
from .debug_nodes import check_fragment, is_same_variable, kind_of, subprogram_of
from .metadata import check_metadata_operand, visit_metadata
from .queries import INTERPOSABLE_LINKAGES, metadata_of, operands_of, value_in

_VARIABLE = ("place", "DILocalVariable", "DIExpression")
# The operands of each kind of record, which the intrinsic of that name has too.
_OPERANDS = {
    "value": _VARIABLE,
    "declare": _VARIABLE,
    "declare_value": _VARIABLE,
    "addr": _VARIABLE,
    "assign": (*_VARIABLE, "DIAssignID", "place", "DIExpression"),
    "label": ("DILabel",),
}


def check_variable_debug_info(context: Context, variable: Variable) -> None:
    for kind, node in variable.attachments:
        fits = kind != "dbg" or kind_of(node) == "DIGlobalVariableExpression"
        require_debug(fits, "a variable's !dbg must be a DIGlobalVariableExpression")


def check_function_debug_info(context: Context, function: Function) -> None:
    attached = [node for kind, node in function.attachments if kind == "dbg"]
    if function.is_declaration:
        require_debug(not any(node.distinct for node in attached), "a declaration's !dbg cannot be distinct")
        context.enforce_debug(rules.PLAIN_PROTOTYPES, not attached)
    elif attached:
        require_debug(len(attached) == 1, "a function can have only one !dbg attachment")
        require_debug(kind_of(attached[0]) == "DISubprogram", "a function's !dbg must be a DISubprogram")
        context.enforce_debug(rules.DISTINCT_DEFINITIONS, attached[0].distinct)
        owner = context.memo(check_function_debug_info).setdefault(attached[0], function)
        require_debug(owner is function, f"this function's DISubprogram is also attached to @{owner.name}")


def check_compile_units(context: Context) -> None:
    named = context.module.named_metadata
    listed = dict.fromkeys(named.get("llvm.dbg.cu", ()))
    for node in listed:
        if kind_of(node) != "DICompileUnit":
            context.record(DebugFault("!llvm.dbg.cu must list compile units"), node)
    for unit in context.compile_units:
        if unit not in listed:
            context.record(DebugFault("this compile unit is not listed in !llvm.dbg.cu"), unit)
    for name in named:
        if str(name).startswith("llvm.dbg.") and name != "llvm.dbg.cu":
            context.record(DebugFault(f"the name !{name} is reserved"), None)


def _outermost_subprogram(context: Context, location: DILocation) -> DINode | None:
    """The subprogram that the location was in the end inlined into, or None if the chain is broken."""
    if location.inlined_at is None:
        return subprogram_of(context, location.scope)
    known = context.memo(_outermost_subprogram)
    path = []
    while location not in known:
        path.append(location)
        known[location] = None
        if isinstance(location.inlined_at, DILocation):
            location = location.inlined_at
        else:
            known[location] = subprogram_of(context, location.scope)
    found: DINode | None = known[location]
    known.update(dict.fromkeys(path, found))
    return found


class FunctionDebugInfo:
    def __init__(self, context: Context, function: Function) -> None:
        self.context = context
        self.subprogram = function.subprogram
        self._name = function.name
        self._parameters: dict[int, DINode] = {}
        self._checked: set[DILocation] = set()

    def check_instruction(self, instruction: Instruction) -> None:
        if instruction.location is not None and instruction.location not in self._checked:
            self._check_location(instruction.location)
        self.check_loop(instruction)
        for record in instruction.debug_records if instruction.has_debug_records else ():
            self.check_record(instruction, record)

    def check_loop(self, instruction: Instruction) -> None:
        if (loop := instruction.get_metadata("llvm.loop")) is not None and self.context.has(rules.OWN_LOOP_LOCATIONS):
            for hint in operands_of(loop):
                if isinstance(hint, DILocation) and hint not in self._checked:
                    self._check_location(hint)

    def check_record(self, instruction: Instruction, record: DebugRecord) -> None:
        require(isinstance(record, DebugRecord), "'debug_records' can hold only debug records")
        self.context.need(features.RECORD_KINDS.get(record.kind, features.DEBUG_RECORDS))
        require_debug(not isinstance(instruction, Phi), "a debug record cannot stand before a phi")
        if record.kind == "addr" or len(record.operands) != len(_OPERANDS.get(record.kind, ())):
            fail(f"there is no debug record of kind {record.kind!r} with {len(record.operands)} operands")
        for operand in record.operands:
            check_metadata_operand(self.context, operand)
        if record.location is not None and record.location not in self._checked:
            self._check_location(record.location)
        self._check_description(f"#dbg_{record.kind}", record.kind, record.operands, record.location)

    def check_call(self, call: CallBase) -> None:
        callee = call.operands[-1]
        if not isinstance(callee, Function):
            return
        if callee.name.startswith("llvm.dbg."):
            kind = callee.name.removeprefix("llvm.dbg.")
            # One argument was once an offset, which is no metadata.
            operands = [metadata_of(each) for each in call.args if each.type.kind == "metadata"]
            if len(_OPERANDS.get(kind, ())) == len(operands):
                self._check_description(callee.name, kind, operands, call.location)
        elif call.location is None and self.subprogram is not None and callee.subprogram is not None:
            if callee.value_type is call.function_type:
                cannot_inline = callee.is_declaration or callee.linkage in INTERPOSABLE_LINKAGES
                require_debug(cannot_inline, "a call between functions with debug info needs a location")
                self.context.enforce_debug(rules.LOCATED_CALLS, False)

    def _check_location(self, location: Any) -> None:
        require(isinstance(location, MDNode), "a location must be a DILocation")
        self._checked.add(location)
        require_debug(isinstance(location, DILocation), "a location must be a DILocation")
        visit_metadata(self.context, location)
        if location.atom_group and (scope := subprogram_of(self.context, location.scope)) is not None:
            require_debug(scope["keyInstructions"], "an atomGroup needs a subprogram that has 'keyInstructions'")
        if self.subprogram is not None:
            found = _outermost_subprogram(self.context, location)
            fits = found is self.subprogram
            if not fits and found is not None and not self.context.has(rules.ATTACHED_SUBPROGRAMS):
                fits = self._name == (found["linkageName"] or found["name"])
            require_debug(fits, "the location is not within this function's DISubprogram")

    def _check_description(self, name: str, kind: str, operands: list[Any], location: Any) -> None:
        for position, (operand, wanted) in enumerate(zip(operands, _OPERANDS[kind])):
            if not (_is_place(operand) if wanted == "place" else kind_of(operand) == wanted):
                raise DebugFault(f"operand {position} of {name} must be a {wanted.replace('place', 'value')}")
        if not isinstance(location, DILocation):
            raise DebugFault(f"{name} needs a location")
        subject = operands[0 if kind == "label" else 1]
        ours, theirs = subprogram_of(self.context, subject["scope"]), subprogram_of(self.context, location.scope)
        if ours is not theirs and ours is not None and theirs is not None:
            raise DebugFault(f"the location of {name} is in another subprogram than what it describes")
        if kind == "label":
            return
        if not subject.number("flags") & dwarf.DI_FLAGS.values["DIFlagArtificial"]:
            check_fragment(self.context, subject, operands[2])
        if kind == "declare" and (address := value_in(operands[0])) is not None:
            self.context.enforce_debug(rules.DECLARED_ADDRESSES, address.type.kind in ("pointer", "integer"))
        _check_entry_value(self.context, value_in(operands[0]), operands[2])
        if subject["arg"] and location.inlined_at is None and self.subprogram is not None:
            earlier = self._parameters.setdefault(subject["arg"], subject)
            require_debug(is_same_variable(earlier, subject), "two variables describe one parameter")


def _is_place(metadata: Any) -> bool:
    is_empty = isinstance(metadata, MDTuple) and not operands_of(metadata)
    return is_empty or isinstance(metadata, DIArgList) or value_in(metadata) is not None


def _check_entry_value(context: Context, value: Any, expression: DIExpression) -> None:
    is_of_argument = expression.numbers[:3] == (dwarf.OP_ARG, 0, dwarf.OP_ENTRY_VALUE)
    if dwarf.OP_ENTRY_VALUE in expression.numbers[:1] or (is_of_argument and context.has(rules.ARGUMENT_ENTRY_VALUES)):
        context.enforce_debug(rules.NO_ENTRY_VALUES, False)
        fits = isinstance(value, (Undef, Poison)) or (isinstance(value, Argument) and "swiftasync" in value.attributes)
        require_debug(fits, rules.ARGUMENT_ENTRY_VALUES.what)
