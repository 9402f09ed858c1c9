"""What ties code to variables and labels: records and `llvm.dbg.*` calls, which become one another."""

from __future__ import annotations

from typing import Any

from ...errors import Refusal
from ...ir import (
    Alloca,
    Call,
    CallBase,
    ConstantInt,
    DebugRecord,
    DIArgList,
    DIExpression,
    DILocation,
    Function,
    Instruction,
    MetadataAsValue,
    Module,
    ValueAsMetadata,
    poison,
)
from ...ir.debug_records import OPERAND_COUNTS, PREFIX, as_call, intrinsic_type
from ...spec import debug_rules as rules
from ...spec import dwarf, features
from ...spec.availability import has_intrinsic
from ...spec.debug_fields import U64
from ...spec.debug_nodes import NODES
from ...spec.releases import lacks
from .debug_expressions import lowered_expression, split_fragment, without_argument_list

_ASSIGNMENTS = NODES["DIAssignID"]
_KINDS = {"assign": _ASSIGNMENTS, "declare_value": features.DECLARED_VALUES}


def convert_descriptions(module: Module, has_debug_nodes: bool) -> None:
    converter = _Converter(module)
    for function in list(module.functions) if has_debug_nodes or converter.kinds else ():
        converter.convert_function(function)
    converter.drop_declarations()


class _Converter:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.release = release = module.dialect
        self.has_records = features.DEBUG_RECORDS.exists_in(release)
        self.has_assignments = _ASSIGNMENTS.exists_in(release)
        self.has_offsets = features.VALUE_OFFSETS.exists_in(release)
        self.address_bits = module.data_layout.pointer_bits()
        self.expressions: dict[DIExpression, DIExpression | None] = {}
        self.slots: dict[Any, Alloca] = {}  # By their DIAssignID.
        self.homes: dict[tuple[Any, Any], list[range]] = {}  # The bits of each inlined variable that are in a slot.
        self.kinds = {
            function: function.name.removeprefix(PREFIX)
            for function in module.functions
            if function.name.startswith(PREFIX) and function.name.removeprefix(PREFIX) in OPERAND_COUNTS
        }
        self.replaced = [
            each for each, kind in self.kinds.items() if each.value_type is not intrinsic_type(kind, module)
        ]
        for function in self.replaced:
            function.name = ""

    def convert_function(self, function: Function) -> None:
        self.homes.clear()
        subprogram = function.subprogram if rules.LOCATED_CALLS.exists_in(self.release) else None
        for instruction in function.instructions:
            if instruction.has_metadata and not self.has_assignments:
                link = instruction.metadata.pop("DIAssignID", None)
                if link is not None and isinstance(instruction, Alloca):
                    self.slots[link] = instruction
            if instruction.has_debug_records:
                self._convert_records(instruction)
            if isinstance(instruction, CallBase) and isinstance(callee := instruction.callee, Function):
                if callee in self.kinds and isinstance(instruction, Call):
                    self._convert_call(instruction, self.kinds[callee])
                elif instruction.location is None and subprogram is not None and callee.subprogram is not None:
                    instruction.location = DILocation(0, 0, subprogram)

    def drop_declarations(self) -> None:
        for function in list(self.module.functions):
            if function.is_used:
                continue
            if function in self.replaced:
                function.erase()
            elif function.name.startswith(PREFIX):
                if not features.DEBUG_INTRINSICS.exists_in(self.release) or not has_intrinsic(
                    function.name, self.release
                ):
                    function.erase()

    def _convert_records(self, instruction: Instruction) -> None:
        records = [record for record in instruction.debug_records if self._lower(record)]
        instruction.debug_records[:] = records if self.has_records else []
        for record in () if self.has_records else records:
            as_call(record, self.module).move_before(instruction)

    def _convert_call(self, call: Call, kind: str) -> None:
        operands = [each.metadata for each in call.args if isinstance(each, MetadataAsValue)]
        location, following = call.location, call.next
        if len(operands) != OPERAND_COUNTS[kind] or following is None or not isinstance(location, DILocation | None):
            raise Refusal(f"this call of '{PREFIX}{kind}' is malformed: {call!r}")
        record = DebugRecord(kind, list(operands), location)
        offsets = [each for each in call.args if not isinstance(each, MetadataAsValue)]
        if not self.has_offsets and any(not isinstance(each, ConstantInt) or each.value for each in offsets):
            self._forget(record)  # Code generators did not agree on what an offset meant.
        if self.has_records:
            # The records pass on to the next instruction, which is converted in its turn.
            records = [*call.debug_records, record]
            call.debug_records.clear()
            call.erase()
            following.debug_records[:0] = records
        elif not self._lower(record):
            call.erase()
        elif record.kind != kind or record.operands != operands or call.callee in self.replaced:
            as_call(record, self.module).move_before(call)
            call.erase()

    def _lower(self, record: DebugRecord) -> bool:
        """Says whether the record stays."""
        if record.kind == "label":
            return NODES["DILabel"].exists_in(self.release)
        if record.kind == "assign" and not self.has_assignments and not self._lower_assignment(record):
            return False
        if record.kind == "addr" and not has_intrinsic("llvm.dbg.addr", self.release):
            if isinstance(record.operands[2], DIExpression):
                body, fragment = split_fragment(record.operands[2])
                record.operands[2] = DIExpression((*body, dwarf.OPS.values["DW_OP_deref"], *fragment))
            record.kind = "value"
        elif lacks(self.release, _KINDS.get(record.kind)):
            record.kind, record.operands = "value", record.operands[:3]
        place, _, expression = record.operands[:3]
        if not isinstance(expression, DIExpression):
            return True
        if isinstance(place, DIArgList) and lacks(self.release, features.ARGUMENT_LISTS):
            place, expression = without_argument_list(place.args, expression)
        if expression is not None and expression.numbers:
            if expression not in self.expressions:
                self.expressions[expression] = self._lower_expression(expression)
            expression = self.expressions[expression]
        if expression is None:
            self._forget(record)
        else:
            record.operands[0], record.operands[2] = place, expression
        return True

    def _lower_assignment(self, record: DebugRecord) -> bool:
        """What still has its stack slot is declared to live there, as assignments miss what callees store in it."""
        _, variable, expression, link, address, address_expression = record.operands
        if not all(isinstance(each, DIExpression) for each in (expression, address_expression)):
            return True
        fragment = split_fragment(expression)[1]
        bits = range(fragment[1], sum(fragment[1:])) if len(fragment) == 3 else range(U64)
        homes = self.homes.setdefault((variable, getattr(record.location, "inlined_at", None)), [])
        if any(home.start < bits.stop and bits.start < home.stop for home in homes):
            return False
        if isinstance(address, ValueAsMetadata) and address.value is self.slots.get(link):
            homes.append(bits)
            record.kind = "declare"
            record.operands = [address, variable, DIExpression(address_expression.numbers + fragment)]
        return True

    def _lower_expression(self, expression: DIExpression) -> DIExpression | None:
        operations = [operation for operation, *_ in dwarf.split_operations(expression.numbers)]
        if dwarf.OP_ENTRY_VALUE in operations and rules.NO_ENTRY_VALUES.exists_in(self.release):
            return None
        return lowered_expression(expression, self.release, self.address_bits)

    def _forget(self, record: DebugRecord) -> None:
        """From here on, the variable shows as optimised out."""
        variable, expression = record.operands[1:3]
        fragment = split_fragment(expression)[1] if isinstance(expression, DIExpression) else ()
        record.kind = "value"
        record.operands = [ValueAsMetadata(poison(self.module.types.i1)), variable, DIExpression(fragment)]
