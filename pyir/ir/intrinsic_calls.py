"""Working out an intrinsic's declaration from its name and arguments, for `Builder.intrinsic`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..errors import IRError
from ..spec import intrinsic_changes as changes
from ..spec.availability import has_intrinsic, intrinsic_spans, intrinsic_stem
from .constants import ConstantFloat, ConstantInt
from .intrinsics import OVERLOADED, match_signature, signatures
from .metadata import MDNode, MetadataAsValue, ValueAsMetadata
from .module import Module
from .python_values import constant
from .types import FunctionType, PointerType, Type, VectorType
from .upgrade.retiring import mangle
from .values import Value

_WANTED = {"Int": "an integer", "Float": "a float", "Ptr": "a pointer", "Vector": "a vector", "Any": "any type"}


def resolve(
    module: Module, name: str, args: Sequence[Any], result: Type | None
) -> tuple[str, FunctionType, list[Value]]:
    """The full name, the type and the arguments as values. A typed pointer among them may still need a cast."""
    release, given = module.dialect, "llvm." + name.removeprefix("llvm.")
    spans = intrinsic_spans(given, release)
    if not spans:
        raise IRError(f"there is no intrinsic named {given}")
    if not any(span.has(release) for span in spans):
        first, last = min(span.first for span in spans), max(span.last for span in spans)
        raise IRError(f"LLVM {release} has no {given}, which is in LLVM {first} to {last}")
    stem = intrinsic_stem(given, release)
    if stem not in signatures():
        return _as_given(module, given, args, result)
    call = _Call(module, stem, args, result)
    full_name = call.full_name()
    if given not in (f"llvm.{stem}", full_name):
        raise IRError(f"these arguments are for {full_name}, not {given}")
    return full_name, call.type, call.values


def _as_given(
    module: Module, name: str, args: Sequence[Any], result: Type | None
) -> tuple[str, FunctionType, list[Value]]:
    if result is None or not all(isinstance(each, Value) for each in args):
        raise IRError(f"pyir does not know the signature of {name}: give its `result` type, and values as arguments")
    if not has_intrinsic(name, module.dialect):
        raise IRError(f"LLVM {module.dialect} has no {name}")
    return name, module.types.function(result, [each.type for each in args]), list(args)


def _own_signature(stem: str, release: int) -> str:
    """The one that the release itself declares. It may also read older ones."""
    overloading = changes.OVERLOADINGS.get(stem)
    direction = 0 if overloading is None else 1 if release >= overloading.release else -1
    ranked = []
    for position, signature in enumerate(signatures()[stem]):
        first, _, last = signature.partition("@")[2].partition("-")
        since = changes.SIGNATURE_RELEASES.get((stem, signature), int(first or 0))
        if since <= release <= int(last or release):
            overloads = sum(map(signature.count, OVERLOADED))
            ranked.append((since, direction * overloads, -position, signature))
    return max(ranked)[-1]


class _Call:
    """See `spec.intrinsic_signatures` for the words of a signature."""

    def __init__(self, module: Module, stem: str, args: Sequence[Any], result: Type | None) -> None:
        self.module, self.stem, self.name = module, stem, f"llvm.{stem}"
        signature = _own_signature(stem, module.dialect)
        results, params = (re.sub(r"!\d*", "", part).split() for part in re.split("[()]", signature)[:2])
        is_variadic = params[-1:] == ["..."]
        params = params[: len(params) - is_variadic]
        if len(args) < len(params) or (len(args) > len(params) and not is_variadic):
            count = f"{'at least ' * is_variadic}{len(params)} argument{'s' * (len(params) != 1)}"
            raise IRError(f"in LLVM {module.dialect}, {self.name} takes {count}, not {len(args)}")

        words = results + params
        known = [result] if len(results) == 1 else list(getattr(result, "fields", ()))
        known = known if len(known) == len(results) else [None] * len(results)
        known += [each.type if isinstance(each, Value) else None for each in args[: len(params)]]
        self.overloads = self._find_overloads(words, known, len(results))
        chosen = iter(self.overloads)
        types = [next(chosen) if word.endswith(OVERLOADED) else self._type_of(word) for word in words]
        returned = types[0] if len(results) == 1 else module.types.struct(types[: len(results)])
        if result is not None and result is not returned and not (module.typed_pointers and results == ["ptr"]):
            raise IRError(f"{self.name} returns {returned} here, not {result}")
        self.type = module.types.function(*self._with_pointees(returned, types[len(results) :]), is_variadic)
        self.values = [self._value(position, each) for position, each in enumerate(args)]

        found = match_signature(stem, signature, self.type, module.dialect)
        if found is None:
            raise IRError(f"{self.name} cannot have the type {self.type}")
        for position in found.immediates or ():
            if not isinstance(self.values[position], (ConstantInt, ConstantFloat)):
                raise IRError(f"argument {position + 1} of {self.name} must be a constant")
        for pattern, feature in changes.VECTOR_FORMS.items():
            if re.fullmatch(pattern, stem) and not feature.exists_in(module.dialect):
                if any(isinstance(each, VectorType) for each in self.overloads):
                    raise IRError(feature.absence(module.dialect))

    def _find_overloads(self, words: list[str], known: list[Type | None], result_count: int) -> list[Type]:
        types, layout = self.module.types, self.module.data_layout
        positions = [position for position, word in enumerate(words) if word.endswith(OVERLOADED)]
        found = [known[position] for position in positions]
        for word, type in zip(words, known):
            if type is not None and (copy := re.fullmatch(r"\$(\d)(?:/(\d))?", word)) and not found[int(copy[1])]:
                if copy[2] and isinstance(type, VectorType):
                    type = types.vector(type.element, type.count * int(copy[2]), type.scalable)
                found[int(copy[1])] = type
        overloads: list[Type] = []
        for position, type in zip(positions, found):
            word, is_result = words[position], position < result_count
            pointer = next((each for each in overloads if isinstance(each, PointerType)), None)
            if type is None and is_result and word == "Ptr" and self.stem in changes.OVERLOADINGS:
                is_code = self.stem in ("returnaddress", "thread.pointer")
                type = types.pointer(types.i8, 0 if is_code else layout.alloca_address_space)
            elif type is None and not is_result and word == "Int" and pointer is not None:
                type = types.int(layout.index_bits(pointer.address_space))  # A length or a mask.
            elif type is None and is_result:
                raise IRError(f"the arguments do not settle what {self.name} returns: give its `result` type")
            elif type is None:
                wanted = _WANTED[word.rpartition(".")[2]]
                raise IRError(f"argument {position - result_count + 1} of {self.name} must be a value, of {wanted}")
            overloads.append(type)
        return overloads

    def _type_of(self, word: str) -> Type:
        types = self.module.types
        if word[0] != "$":
            if word == "ptr":
                return types.ptr
            return types.int(int(word[1:])) if re.fullmatch(r"i\d+", word) else types.by_keyword[word]
        model, detail = self.overloads[int(word[1])], word[3:]
        if detail == "i1":
            return types.shaped_like(model, types.i1)
        if detail == "element":
            return model.scalar
        if detail and isinstance(model, VectorType) and model.count % int(detail) == 0:
            return types.vector(model.element, model.count // int(detail), model.scalable)
        return model

    def _with_pointees(self, result: Type, params: list[Type]) -> tuple[Type, list[Type]]:
        types, all_types = self.module.types, [result, *params]
        for position, word in changes.POINTEES.get(self.stem, {}).items() if self.module.typed_pointers else ():
            pointer = all_types[position]
            if isinstance(pointer.scalar, PointerType):
                pointee = types.struct(()) if word == "{}" else self._type_of(word)
                wanted = types.shaped_like(pointer, types.pointer(pointee, pointer.scalar.address_space))
                if pointer in self.overloads[1:]:
                    self.overloads[self.overloads.index(pointer, 1)] = wanted
                all_types[position] = wanted
        return all_types[0], all_types[1:]

    def _value(self, position: int, argument: Any) -> Value:
        type = self.type.params[position] if position < len(self.type.params) else None
        if type is self.module.types.metadata and isinstance(argument, (str, MDNode, ValueAsMetadata)):
            return MetadataAsValue(type, argument)
        if not isinstance(argument, Value):
            if type is None or (argument is None and not isinstance(type, PointerType)):
                raise IRError(f"argument {position + 1} of {self.name} must be a value, not {argument!r}")
            return constant(type, argument)
        if type is not None and argument.type is not type and not _differ_in_pointee(argument.type, type):
            raise IRError(f"argument {position + 1} of {self.name} must be {type}, not {argument.type}")
        return argument

    def full_name(self) -> str:
        if self.stem in changes.FULL_SUFFIXES and changes.FULL_SUFFIXES[self.stem].exists_in(self.module.dialect):
            return mangle(self.stem, *self.type.subtypes)
        overloading = changes.OVERLOADINGS.get(self.stem)
        if overloading is None or self.module.dialect >= overloading.release:
            return mangle(self.stem, *self.overloads)
        for later in self.overloads[overloading.older_suffixes :]:
            if later is not self.module.types.ptr:
                raise IRError(f"in LLVM {self.module.dialect}, {self.name} cannot have the type {self.type}")
        return mangle(self.stem, *self.overloads[: overloading.older_suffixes])


def _differ_in_pointee(one: Type, other: Type) -> bool:
    return isinstance(one, PointerType) and isinstance(other, PointerType) and one.address_space == other.address_space
