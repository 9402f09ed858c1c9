"""What a field may hold, for those that can be filled with no check: lists, and what a constructor was given.

The printer and the writer ask here before they use one, and for common fields only when they meet an unusual value.
"""

from __future__ import annotations

from typing import Any, NoReturn

from ..errors import Error, IRError
from ..limits import MAX_ALIGNMENT
from ..spec import debug_fields, keywords
from ..spec.debug_fields import U32, U64
from ..spec.keywords import PREDICATES
from .checks import are_integers
from .constants import ConstantExpr
from .control import CallBase
from .function import Function
from .globals import GlobalObject, GlobalValue, Variable
from .instructions import AtomicRMW, CmpXchg, Load, MemoryAccess, Store
from .metadata import RECORD_OPERANDS, MDNode, ValueAsMetadata
from .module_asm import AsmTarget
from .types import FunctionType, Type

# Using a field that holds the wrong kind of object fails in one of these ways.
MALFORMED = (AttributeError, TypeError, LookupError, ValueError, OverflowError)


def explain(fault: Exception, symbol: GlobalValue | None, path: str) -> Error:
    """The error for what went wrong while printing or writing, in `symbol` if that is known."""
    error = fault if isinstance(fault, Error) else IRError(f"a field holds a malformed value ({fault!r})")
    if symbol is not None:
        error.message = f"in @{symbol._name}: {error.message}"
    error.path = error.path or path or None
    return error


def reject(field: str, value: object) -> NoReturn:
    raise IRError(f"{field} cannot be {value!r}")


def check_word(word: Any, known: dict[str, int], field: str) -> None:
    if not isinstance(word, str) or word not in known:
        reject(field, word)


def check_text(text: Any, field: str) -> None:
    if not isinstance(text, str):
        reject(field, text)


def check_number(number: Any, limit: Any, field: str) -> None:
    if not isinstance(number, int) or not 0 <= number <= limit:
        reject(field, number)


def check_align(align: Any) -> None:
    check_number(align, MAX_ALIGNMENT, "an alignment")
    if align & align - 1:
        reject("an alignment", align)


def check_module(module: Any) -> None:
    for field in ("source_filename", "triple", "asm"):
        check_text(getattr(module, field), f"a module's {field}")
    for target in module.asm_targets:
        if not isinstance(target, AsmTarget) or [*map(type, target)] != [range, str, str]:
            reject("one of a module's asm_targets", target)
    for nodes in module.named_metadata.values():
        for node in nodes:
            if not isinstance(node, MDNode):
                reject("an operand of named metadata", node)


def check_symbol(symbol: GlobalValue) -> None:
    if isinstance(symbol, GlobalObject) and symbol._comdat is not None:
        check_text(symbol._comdat.name, "a comdat's name")
    if isinstance(symbol, Function):
        _check_function(symbol)
    elif isinstance(symbol, Variable) and symbol._operands and symbol._operands[0]._type is not symbol.value_type:
        raise IRError(f"the initialiser does not have the variable's type, {symbol.value_type}")


def _check_function(function: Function) -> None:
    signature = function.value_type
    if not isinstance(signature, FunctionType):
        reject("a function's type", signature)
    if len(function.args) != len(signature.params):
        reject("a function's arguments", function.args)


def check_attachment(kind: Any, node: Any) -> None:
    check_text(kind, "the kind of an attachment")
    if not isinstance(node, MDNode):
        reject("an attachment", node)


def check_call(call: CallBase) -> None:
    """Its `arg_count` and `bundle_sizes` must account for its operands."""
    check_number(call.arg_count, len(call._operands), "a call's arg_count")
    for tag, size in call.bundle_sizes:
        check_text(tag, "a bundle's tag")
        check_number(size, len(call._operands), "a bundle's size")
    first, last = call._first_target(), len(call._operands) - 1
    targets = last - first if call.opcode == "callbr" and first < last else 2 if call.opcode == "invoke" else 0
    kinds = [target._type.kind for target in call._operands[first:last]]
    if first + targets != last or kinds != ["label"] * targets:
        raise IRError("a call's arg_count and bundle_sizes do not account for its operands")


def check_atomic(access: MemoryAccess) -> None:
    check_word(access.ordering, keywords.ORDERINGS, "an ordering")
    check_text(access.sync_scope, "a sync_scope")
    check_align(access.align)
    if not access.ordering and not isinstance(access, (Load, Store)):
        reject("an ordering", "")
    if isinstance(access, CmpXchg):
        check_word(access.failure_ordering or None, keywords.ORDERINGS, "a failure_ordering")
    elif isinstance(access, AtomicRMW):
        check_word(access.operation, keywords.RMW_OPERATIONS, "an atomicrmw's operation")


def check_indices(indices: Any) -> None:
    if not isinstance(indices, (tuple, list)) or not indices:
        reject("the indices", indices)
    for index in indices:
        check_number(index, U32, "an index")


def check_expression(expression: ConstantExpr) -> None:
    opcode, inrange = expression.opcode, expression.inrange
    if opcode in PREDICATES:
        check_word(expression.predicate, PREDICATES[opcode], "a predicate")
    elif expression.predicate:
        reject(f"the predicate of '{opcode}'", expression.predicate)
    if opcode in ("extractvalue", "insertvalue"):
        check_indices(expression.indices)
    elif expression.indices:
        reject(f"the indices of '{opcode}'", expression.indices)
    if opcode != "getelementptr":
        if expression.source_type is not None or inrange is not None:
            raise IRError(f"'{opcode}' has no source_type or inrange")
    elif not isinstance(expression.source_type, Type):
        reject("a source_type", expression.source_type)
    elif isinstance(inrange, int):
        check_number(inrange, len(expression._operands) - 2, "inrange")
    elif inrange is not None and not are_integers(inrange, 2):
        reject("inrange", inrange)


def check_debug_record(record: Any) -> None:
    if RECORD_OPERANDS.get(record.kind) != len(record.operands):
        raise IRError(f"a debug record of kind {record.kind!r} cannot have {len(record.operands)} operands")
    for operand in record.operands:
        if operand is None:
            reject("a debug record's operand", None)
    if not isinstance(record.location, MDNode):
        reject("a debug record's location", record.location)


def check_debug_field(field: debug_fields.Field, value: Any) -> None:
    kind = field.kind
    if value is None and field.default is None:
        return
    if kind == debug_fields.STRING:
        fits = isinstance(value, str) or not value
    elif kind == debug_fields.REF_LIST:
        fits = isinstance(value, tuple)
    elif not isinstance(value, int):
        fits = kind > debug_fields.STRING and (value is None or isinstance(value, (str, MDNode, ValueAsMetadata)))
    elif kind in (debug_fields.INT, debug_fields.BOUND, debug_fields.EXPRESSION_BOUND):
        fits = field.limit is None or (value if value >= 0 else ~value).bit_length() < 64
    else:
        fits = kind != debug_fields.REF and 0 <= value <= largest_number(field)
    if not fits:
        reject(f"the field '{field.name}'", value)


def largest_number(field: debug_fields.Field) -> int:
    return 1 if field.kind == debug_fields.BOOL else field.limit or U64
