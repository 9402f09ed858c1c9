"""What data flow says about lengths and indices, and which constants another value may be."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import gcd
from typing import Any

from ...ir import (
    Alloca,
    Argument,
    Branch,
    CallBase,
    Compare,
    Constant,
    ConstantInt,
    ConstantZero,
    ExtractValue,
    Load,
    Phi,
    Select,
    Store,
    Variable,
)
from ...limits import MAX_EXPRESSION_STEPS, MAX_HELPER_DEPTH, MAX_LENGTH_STEPS, MAX_MERGED_LINKS
from .library import is_length
from .program import Frame, Program, callee_of

Term = tuple[Any, Frame | None]

# What a comparison of a length with 0 gives if there is none.
_OUTCOME_FOR_NONE = {"eq": True, "ule": True, "sle": True, "ne": False, "ugt": False, "sgt": False}


def _opcode(value: Any) -> Any:
    return getattr(value, "opcode", None)


def _is_resize(value: Any) -> bool:
    return _opcode(value) in ("zext", "sext", "freeze") or (_opcode(value) == "trunc" and not _is_narrow(value))


def _is_narrow(value: Any) -> bool:
    """Whether it has too few bits to hold any likely length."""
    return getattr(value.type, "bits", 0) < 32


def _only_passes_on(value: Any) -> bool:
    return _opcode(value) not in ("add", "sub", "shl", "zext") and not _factors(value)


def _is_overflow_limit(value: Any) -> bool:
    """Whether this is `SIZE_MAX / n`."""
    return _opcode(value) == "udiv" and isinstance(value.operands[0], ConstantInt) and value.operands[0].value == -1


def _is_one(value: Any) -> bool:
    return isinstance(value, ConstantInt) and value.value == 1


def _tests_before(block: Any, branch: Any = None) -> Iterator[tuple[Compare, bool]]:
    """The comparisons on the only way into a block, or into `branch` to it, nearest first; each with its outcome."""
    for _ in range(MAX_MERGED_LINKS):
        branch = block.only_user if branch is None else branch
        if not isinstance(branch, Branch):
            break
        if isinstance(branch.condition, Compare) and branch.operands[1] is not branch.operands[2]:
            yield branch.condition, branch.operands[1] is block
        block, branch = branch.block, None


def _tests_for_ones(value: Any) -> list[Iterable[tuple[Any, bool]]]:
    """For each way in which a select, phi or variable becomes the constant 1, the tests that lead there."""
    if isinstance(value, Select):
        return [[(value.operands[0], index == 1)] for index in (1, 2) if _is_one(value.operands[index])]
    if isinstance(value, Phi):
        blocks = [block for each, block in zip(value.operands, value.blocks) if _is_one(each)]
        return [_tests_before(value.block, block.terminator) for block in blocks]
    stores = [each for each in value.pointer.users if isinstance(each, Store) and _is_one(each.value)]
    return [_tests_before(each.block) for each in stores]


def _factors(value: Any) -> tuple[Any, ...]:
    """The two operands of a product."""
    if isinstance(value, ExtractValue) and value.indices == (0,) and isinstance(value.aggregate, CallBase):
        callee = callee_of(value.aggregate)
        if callee is not None and callee.name.startswith("llvm.umul.with.overflow."):
            return value.aggregate.args
    return tuple(value.operands) if _opcode(value) == "mul" else ()


class Integers:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._slots: dict[Any, tuple[list[Any], list[Any]] | None] = {}
        self._lengths: dict[Argument, bool] = {}
        # The indirect calls whose callees were gone through: for each such argument, and for the question at hand.
        self._trusted: dict[Argument, dict[Any, None]] = {}
        self._consulted: dict[Any, None] = {}
        self._returned: dict[Any, list[Any]] = {}
        self._steps = 0
        self._depth = 0

    def _slot(self, pointer: Any) -> tuple[list[Any], list[Any]] | None:
        """The values stored in a local variable and the loads of it, if nothing else can touch it."""
        return self._accesses(pointer, pointer.allocated_type) if isinstance(pointer, Alloca) else None

    def _accesses(self, pointer: Any, type: Any) -> tuple[list[Any], list[Any]] | None:
        if pointer not in self._slots:
            users: list[Any] = pointer.users
            stores = [each.value for each in users if isinstance(each, Store) and each.value.type is type]
            stores = [each for each in stores if each is not pointer]
            loads = [each for each in users if isinstance(each, Load) and each.type is type]
            private = type.kind in ("integer", "pointer") and len(stores) + len(loads) == len(users)
            self._slots[pointer] = (stores, loads) if private else None
        return self._slots[pointer]

    def _copied(self, value: Any) -> list[Any] | None:
        """The values of its own function that this is one of."""
        if isinstance(value, Load):
            slot = self._slot(value.pointer)
            return slot[0] if slot else None
        if isinstance(value, Select):
            return list(value.operands[1:])
        return list(value.operands) if isinstance(value, Phi) or _is_resize(value) else None

    def _alternatives(self, value: Any, frame: Frame | None) -> list[Term] | None:
        if isinstance(value, Load) and isinstance(variable := value.pointer, Variable):
            slot = None if self._program.exposure(variable) else self._accesses(variable, variable.value_type)
            return None if slot is None else [(each, None) for each in (variable.initializer, *slot[0])]
        if isinstance(value, CallBase):
            return self._results(value, frame)
        if not isinstance(value, Argument):
            copied = self._copied(value)
            return [(each, frame) for each in copied] if copied else None
        if frame is not None and frame.call is not None:
            return [(frame.call.operands[value.index], frame.caller)]
        return [(call.operands[value.index], None) for call in self._program.calls_to(value.function) or ()] or None

    def _results(self, call: Any, frame: Frame | None) -> list[Term] | None:
        callee = call.called_function
        if callee not in self._program.bodies or not self._program.calls_to(callee):
            return None
        if callee not in self._returned:
            returns = [each for each in self._program.bodies[callee] if each.opcode == "ret"]
            self._returned[callee] = [value for each in returns for value in each.operands]
        inner = Frame(callee, call, frame)
        return [(each, inner) for each in self._returned[callee]] or None

    def choices(self, value: Any, frame: Frame | None) -> list[Constant] | None:
        """The constants that a value is sure to be one of."""
        found, pending = [], [(value, frame)]
        seen = set(pending)
        while pending and len(seen) < MAX_LENGTH_STEPS:
            value, frame = pending.pop()
            if isinstance(value, Constant):
                found.append(value)
                continue
            terms = self._alternatives(value, frame)
            if terms is None:
                return None
            pending += [each for each in dict.fromkeys(terms) if each not in seen]
            seen.update(terms)
        return None if pending else found

    def divisor(self, value: Any, frame: Frame | None) -> int:
        """A number that divides every value this can have; 0 if it is always 0."""
        self._steps = MAX_LENGTH_STEPS
        return self._divisor((value, frame), [])

    def _divisor(self, term: Term, above: list[Term]) -> int:
        value, frame = term
        if isinstance(value, ConstantInt):
            return abs(value.value)
        if term in above:
            return 0
        self._steps -= 1
        if self._steps < 0 or len(above) > MAX_EXPRESSION_STEPS:
            return 1
        above = [*above, term]
        if factors := _factors(value):
            return self._divisor((factors[0], frame), above) * self._divisor((factors[1], frame), above)
        if _opcode(value) == "shl":
            left, right = value.operands
            shift = right.value if isinstance(right, ConstantInt) and 0 <= right.value < 64 else 0
            return self._divisor((left, frame), above) << shift
        if _is_resize(value) and _is_narrow(value.operands[0]):
            return self._narrow_divisor(value.operands[0], frame)
        terms = self._alternatives(value, frame)
        if _opcode(value) in ("add", "sub"):
            terms = [(each, frame) for each in value.operands]
        elif terms and isinstance(value, Select) and all(_only_passes_on(each) for each, _ in above):
            # `new T[n]` asks for -1 bytes if the product overflows.
            terms = [each for each in terms if not (isinstance(each[0], ConstantInt) and each[0].value == -1)]
        return gcd(*[self._divisor(each, above) for each in terms]) if terms else 1

    def _narrow_divisor(self, value: Any, frame: Frame | None) -> int:
        """Arithmetic in so few bits may well wrap, and a constant with its top bit set has two readings."""
        numbers = [getattr(each, "value", -1) for each in self.choices(value, frame) or ()]
        return gcd(*numbers) if numbers and min(numbers) >= 0 else 1

    def constants(self, value: Any, frame: Frame | None) -> tuple[set[int], bool]:
        """Constants that this may be, and whether it can be nothing else."""
        self._steps = MAX_LENGTH_STEPS
        return self._constants((value, frame), [])

    def _constants(self, term: Term, above: list[Term]) -> tuple[set[int], bool]:
        value, frame = term
        if isinstance(value, ConstantInt):
            return {value.unsigned}, True
        self._steps -= 1
        if self._steps < 0 or term in above or len(above) > MAX_EXPRESSION_STEPS:
            return set(), False
        above = [*above, term]
        if factors := _factors(value):
            (left, all_left), (right, all_right) = (self._constants((each, frame), above) for each in factors)
            if len(left) * len(right) > MAX_LENGTH_STEPS:
                return {max(left) * max(right)}, False
            return {a * b for a in left for b in right}, all_left and all_right
        if _opcode(value) == "sub" and isinstance(value.operands[0], ConstantInt):
            # What is left of a length, as in `sizeof s - skipped`, may be all of it.
            whole, (taken, known) = value.operands[0].value, self._constants((value.operands[1], frame), above)
            left = {whole - each for each in (taken if known else (0,))}
            return {each for each in left if each >= 0}, known and min(left) >= 0
        parts = [self._constants(each, above) for each in self._alternatives(value, frame) or ()]
        return {each for found, _ in parts for each in found}, bool(parts) and all(known for _, known in parts)

    def loop_count(self, index: Any, user: Any, frame: Frame) -> int:
        """The constant that the nearest test of an index keeps it below; 0 if there is none to be seen."""
        while _is_resize(index) and index.operands[0] is not index:
            index = index.operands[0]
            if _is_resize(index):
                return 0
        if not isinstance(index, Load) or not isinstance(index.pointer, Alloca):
            return 0
        for test, outcome in _tests_before(user.block):
            tested = test.left.operands[0] if _is_resize(test.left) else test.left
            if isinstance(tested, Load) and tested.pointer is index.pointer:
                bounds, known = self.constants(test.right, frame)
                below = test.predicate in ("slt", "ult", "sle", "ule") and outcome
                return min(bounds) + test.predicate.endswith("e") if known and below else 0
        return 0

    def length_operands(self, call: Any, index: int, frame: Frame) -> list[tuple[Any, int, Frame]]:
        """The operands, in this call and in those of the helpers around it, that each scale this length alone."""
        if callee_of(call) is None and not self._ends_length(call, index):
            return []  # Another function that it may call has other uses for the number.
        found = [(call, index, frame)]
        if frame.caller is not None:
            self._steps = MAX_LENGTH_STEPS
            for argument in self._arguments_in(call.operands[index], 0):
                if self._is_only_a_length(argument):
                    found += self.length_operands(frame.call, argument.index, frame.caller)
        return found

    def calls_trusted(self, call: Any, index: int) -> list[Any]:
        """The indirect calls that must lead to nothing but their known callees, if this length is to be scaled."""
        self._consulted = {}
        self._ends_length(call, index)
        return list(self._consulted)

    def _arguments_in(self, value: Any, depth: int) -> list[Argument]:
        """The arguments that are factors of a value."""
        if isinstance(value, Argument):
            return [] if _is_narrow(value) else [value]
        self._steps -= 1
        if depth > MAX_EXPRESSION_STEPS or self._steps < 0:
            return []
        if factors := _factors(value):
            return [argument for each in factors for argument in self._arguments_in(each, depth + 1)]
        source = self._only_source(value)
        return [] if source is None else self._arguments_in(source, depth + 1)

    def _only_source(self, value: Any) -> Any:
        """What a value is a copy of. A helper may ask for one byte in place of none."""
        copied = self._copied(value) or []
        others = [each for each in copied if not _is_one(each)]
        if len(others) != 1:
            return None
        ways = _tests_for_ones(value) if len(copied) > 1 else []
        is_guarded = all(any(self._finds_none(*each, others[0]) for each in tests) for tests in ways)
        return others[0] if is_guarded else None

    def _finds_none(self, test: Any, outcome: bool, length: Any) -> bool:
        return (
            isinstance(test, Compare)
            and getattr(test.right, "value", None) == 0
            and _OUTCOME_FOR_NONE.get(test.predicate) == outcome
            and self._original(test.left) is self._original(length)
        )

    def _original(self, length: Any) -> Any:
        for _ in range(MAX_EXPRESSION_STEPS):
            others = [each for each in self._copied(length) or () if not _is_one(each)]
            if len(others) != 1:
                break
            length = others[0]
        return length

    def _is_only_a_length(self, argument: Argument) -> bool:
        """Whether scaling an argument scales some lengths, and changes nothing else but an out-of-memory message."""
        if argument not in self._lengths and self._depth < 3 * MAX_HELPER_DEPTH:
            self._lengths[argument] = False  # For a function that comes back to itself through a pointer.
            self._depth += 1
            outer, self._consulted = self._consulted, {}
            self._lengths[argument] = self._feeds_only_lengths(argument)
            self._trusted[argument], self._consulted = self._consulted, outer
            self._depth -= 1
        self._consulted.update(self._trusted.get(argument, {}))
        return self._lengths.get(argument, False)

    def _feeds_only_lengths(self, argument: Argument) -> bool:
        seen: set[Any] = {argument}
        pending: list[Any] = [argument]
        while pending:
            value = pending.pop()
            for use in value.uses:
                user = use.user
                if isinstance(user, Store) and use.index == 0 and (slot := self._slot(user.pointer)):
                    copies = slot[1]
                    if any(self._only_source(each) is not value for each in copies):
                        return False
                elif _opcode(user) == "mul" or self._only_source(user) is value:
                    copies = [user]
                elif self._ends_length(user, use.index):
                    continue
                else:
                    return False
                if seen.intersection(copies):
                    return False
                seen.update(copies)
                pending += copies
        return True

    def _ends_length(self, user: Any, index: int) -> bool:
        if isinstance(user, Compare):
            other = user.operands[1 - index]
            return (isinstance(other, ConstantInt) and other.value == 0) or _is_overflow_limit(other)
        if _is_overflow_limit(user):
            return all(isinstance(each, Compare) for each in user.users)
        if not isinstance(user, CallBase) or index >= user.arg_count:
            return False
        callees = self._callees(user)
        return bool(callees) and all(self._takes_length(user, each, index) for each in callees)

    def _callees(self, call: Any) -> list[Any]:
        """What a call was read as leading to, if each was read for this call alone or is called directly."""
        callee = callee_of(call)
        if callee is not None:
            return [callee]
        self._consulted[call] = None
        return list(self._program.targets.get(call) or ())

    def _takes_length(self, user: Any, callee: Any, index: int) -> bool:
        if callee in self._program.helpers or callee in self._program.named:
            if callee_of(user) is not user.called_function:  # A call by another type is read as an ordinary one.
                return False
            if callee in self._program.named:
                return self._program.named[callee].role(index) in "nl"
            return self._is_only_a_length(callee.args[index])
        if index >= len(callee.args):
            body = self._program.bodies.get(callee)
            complains = callee.name in ("printf", "fprintf") or "noreturn" in callee.attributes.function
            dies = complains and _opcode(user.block.terminator) == "unreachable"
            dies = dies or (body is not None and all(each.opcode != "ret" for each in body))
            return dies and self._follows_failure(user.block)
        return callee.is_declaration and is_length(callee.name, index)

    def _follows_failure(self, block: Any) -> bool:
        """Whether a block runs only once an allocation has failed."""
        return any(
            isinstance(test.right, ConstantZero)
            and test.predicate == ("eq" if outcome else "ne")
            and self._is_allocated(test.left)
            for test, outcome in _tests_before(block)
        )

    def _is_allocated(self, pointer: Any) -> bool:
        """Whether it can be the result of an allocator, and of no other call."""
        seen, pending, found = {pointer}, [pointer], False
        while pending and len(seen) < MAX_LENGTH_STEPS:
            value = pending.pop()
            sources = self._copied(value) or []
            if isinstance(value, CallBase):
                behaviours = [self._program.allocators.get(each) for each in self._callees(value)]
                sources = [each for each, _ in self._results(value, None) or ()]
                if behaviours and all(each is not None and each.result == "new" for each in behaviours):
                    found = True
                elif not sources:
                    return False
            elif _opcode(value) == "bitcast":
                sources = [value.operands[0]]
            pending += set(sources) - seen
            seen.update(sources)
        return found and not pending
