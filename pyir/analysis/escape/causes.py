"""Rewords the reasons of structs that share memory, to name the place where they met and what would part them.

Two types are found to clash wherever their classes happen to merge last, which may be far from the fault. This looks
instead for the allocator, field, variable or parameter that carries both. It never changes a verdict.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...ir import Alloca, Argument, CallBase, ConstantInt, GetElementPtr, Load, Store, StructType, Variable
from ...limits import MAX_CALL_TARGETS, MAX_TRACED_VALUES
from ...spec.standard_library import is_standard
from .bodies import RESULT, Bodies
from .facts import Reason
from .graph import IN_REACH, SHARES, Node, Pointer, describe
from .program import callee_of
from .wrappers import field_addresses, is_kept

# A struct and a field, a function and a parameter or its result, or a variable and None.
Carrier = tuple[Any, int | None]


class Causes:
    def __init__(self, bodies: Bodies) -> None:
        self._bodies = bodies
        self._program = bodies.program
        self._shapes = bodies.shapes
        self._frozen = bodies.facts.frozen
        # Each call that gives a pointer which others share, with the pointer that it calls and its result.
        self.results: list[tuple[Any, Pointer, Pointer]] = []
        self._shapes_of: dict[Node, list[Any]] = {}
        self._functions: dict[Node, dict[Any, None]] = {}
        self._addressed: dict[Any, set[Any]] = {}

    def reword(self) -> None:
        better = self._carried() | {struct: [reason] for struct, reason in self._allocated().items()}
        replaced: dict[tuple[str, Any], Reason] = {}
        nearby: dict[Any, Reason] = {}  # For the structs that are only pointed to, by the site of the clash.
        for struct, (reason, *more) in better.items():
            reasons = self._frozen[struct]
            vague = [each for each in reasons if each.cause.startswith(SHARES) and not each.via]
            replaced.update({each[:2]: reason for each in vague})
            echo = Reason(f"{IN_REACH} {describe(struct)}, which {reason.cause}", reason.site)
            nearby.update({each.site: echo for each in vague})
            others = [each for each in reasons if each not in vague]
            place = 0 if (vague and reasons[0] is vague[0]) or reasons[0].site is reason.site else 1
            reasons[:] = [*others[:place], reason, *more, *others[place:]][:3]
        for reasons in self._frozen.values():
            if reasons[0].via and reasons[0][:2] in replaced:
                reasons[0] = replaced[reasons[0][:2]].through(reasons[0].via)
            elif reasons[0].cause.startswith(IN_REACH):
                reasons[0] = nearby.get(reasons[0].site, reasons[0])

    def _allocated(self) -> dict[StructType, Reason]:
        """Structs that come from a call which is given their size."""
        found: dict[StructType, Reason] = {}
        for call, callee, result in self.results:
            node = result.node.find()
            if not (node.clashed or node.tainted):
                continue
            sizes = {size: index for index, each in enumerate(call.args) for size in _constant_factors(each)}
            for struct in self._structs_from(call, node) if sizes else ():
                index = sizes.get(self._shapes.size(struct))
                if index is not None and struct not in found and (name := self._allocator_behind(call, callee, struct)):
                    advice = f"if it acts as malloc does, give --allocator {name}:{index}"
                    cause = f"is allocated by @{name}, whose results cannot be told apart ({advice})"
                    found[struct] = Reason(cause, call)
        return found

    def _structs_from(self, call: Any, node: Node) -> list[StructType]:
        """The frozen structs that a result is plainly used as, or else those of its class, if they are few."""
        found: list[Any] = [gep.source_type for gep in field_addresses(call)]
        if not found:
            if node not in self._shapes_of:
                keys = [key[0] for key in node.members or () if isinstance(key, tuple)]
                self._shapes_of[node] = list(dict.fromkeys([node.shape, *keys]))
            found = self._shapes_of[node] if len(self._shapes_of[node]) <= MAX_CALL_TARGETS else []
        return [each for each in dict.fromkeys(found) if each in self._frozen]

    def _allocator_behind(self, call: Any, callee: Pointer, struct: StructType) -> str:
        """The function that kept a call from being read alone, unless that knows the struct and so is no allocator."""
        program = self._program
        self._functions = self._functions or self._bodies.symbols.functions_by_class()
        direct = callee_of(call)
        for each in [direct] if direct else islice(self._functions.get(callee.node.find(), ()), MAX_CALL_TARGETS):
            if each not in self._addressed:
                body = program.bodies.get(each, ())
                self._addressed[each] = {gep.source_type for gep in body if isinstance(gep, GetElementPtr)}
            if each.is_declaration and is_standard(each.name):
                continue
            if not (each in program.helpers or each in program.allocators or struct in self._addressed[each]):
                return str(each.name)
        return ""

    def _carried(self) -> dict[StructType, list[Reason]]:
        carriers: dict[Carrier, dict[StructType, dict[bool, Any]]] = {}  # Where each goes in, and is loaded back.
        seen = set()
        counts: Counter[StructType] = Counter()
        for value, struct in self._bodies.uses.clashing:
            is_local = isinstance(value, Load) and isinstance(value.pointer, Alloca)
            key = value.pointer if is_local else value, struct
            if key not in seen and counts[struct] < MAX_TRACED_VALUES:
                seen.add(key)
                counts[struct] += 1
                for carrier, site in _variable_carriers(value.pointer) if is_local else _carriers([value], [value]):
                    if carrier[0] not in self._program.helpers and carrier[0] not in self._program.allocators:
                        sites = carriers.setdefault(carrier, {}).setdefault(struct, {})
                        sites.setdefault(isinstance(site, Load), site)
        found: dict[StructType, list[Reason]] = {}
        leading = self._shapes.leading
        # The fewer types a carrier has, the likelier that it is the first to mix them.
        for carrier, structs in sorted(carriers.items(), key=lambda each: len(each[1])):
            for struct, sites in structs.items():
                if struct not in found and struct in self._frozen:
                    rivals = (each for each in structs if each is not struct and each not in leading(struct))
                    if (other := next((each for each in rivals if struct not in leading(each)), None)) is not None:
                        cause = f"{SHARES} {describe(other)}, since {_explain(*carrier)}"
                        found[struct] = [Reason(cause, sites[min(sites)])]
                        if len(sites) > 1:
                            cause = f"is read from there by code that would see the layout of a {describe(other)}"
                            found[struct].append(Reason(cause, sites[True]))
        return found


def _constant_factors(value: Any) -> list[int]:
    if getattr(value, "opcode", "") in ("trunc", "zext", "sext"):
        value = value.operands[0]
    factors = value.operands if getattr(value, "opcode", "") == "mul" else [value]
    return [each.value for each in factors if isinstance(each, ConstantInt) and each.value > 1]


def _variable_carriers(variable: Any) -> Iterator[tuple[Carrier, Any]]:
    stored = []
    for value in _stored_in(variable):
        value = _uncast(value)
        is_copy = isinstance(value, Load) and isinstance(value.pointer, Alloca)  # As of a `void *` parameter.
        stored += _stored_in(value.pointer)[:1] if is_copy else [value]
    return _carriers(stored, [each for each in variable.users if isinstance(each, Load)])


def _stored_in(variable: Any) -> list[Any]:
    return [each.value for each in variable.users if isinstance(each, Store) and each.pointer is variable]


def _uncast(value: Any) -> Any:
    return value.operands[0] if getattr(value, "opcode", "") == "bitcast" else value


def _carriers(arriving: list[Any], leaving: list[Any]) -> Iterator[tuple[Carrier, Any]]:
    """Where these values come from, and where those go to; each with the instruction that shows it."""
    for value in map(_uncast, arriving):
        if isinstance(value, Load) and (carrier := _place(value.pointer)):
            yield carrier, value
        elif isinstance(value, Argument):
            yield (value.function, value.index), value.function
        elif isinstance(value, CallBase) and (callee := callee_of(value)) is not None:
            yield (callee, RESULT), value
    for value in leaving:
        casts = [each for each in value.users if getattr(each, "opcode", "") == "bitcast"]
        for use in [use for each in (value, *casts) for use in each.uses]:
            user = use.user
            if isinstance(user, Store) and use.index == 0 and (carrier := _place(user.pointer)):
                yield carrier, user
            elif isinstance(user, CallBase) and (callee := callee_of(user)) is not None:
                if not callee.is_declaration and use.index < len(callee.args):
                    yield (callee, use.index), user


def _place(address: Any) -> Carrier | None:
    if isinstance(address, Variable):
        return address, None
    if isinstance(address, GetElementPtr) and isinstance(address.source_type, StructType) and address.operands[2:]:
        return address.source_type, getattr(address.operands[2], "value", 0)
    return None


def _explain(holder: Any, index: int | None) -> str:
    if index is None:
        return f"@{holder.name} holds both (a variable for each type would tell them apart)"
    if isinstance(holder, StructType):
        return f"field {index} of {describe(holder)} holds both (a field for each type would tell them apart)"
    advice = "a function for each type would tell them apart"
    if index == RESULT:
        return f"@{holder.name} returns both ({advice})"
    if holder.function_type.result.is_void and is_kept(holder.args[index]):
        advice = f"if it acts as free does, give --deallocator {holder.name}; otherwise {advice}"
    return f"@{holder.name} takes both as argument {index} ({advice})"
