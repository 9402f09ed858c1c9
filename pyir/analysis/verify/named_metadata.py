"""The named metadata that LLVM defines, module flags above all."""

from __future__ import annotations

from typing import Any

from ...ir import Function, MDNode
from ...spec import verifier_rules as rules
from ...spec.releases import lacks
from .context import Context, fail, require
from .queries import integer_in, operands_of, same_metadata, strip_casts, value_in
from .tbaa import check_access_tag

_ERROR, _WARNING, _REQUIRE, _OVERRIDE, _APPEND, _APPEND_UNIQUE, _MAX, _MIN = range(1, 9)
_INTEGER_FLAGS = ("wchar_size", "SemanticInterposition")
_BUFFER_FLAGS = ("amdgpu.buffer.oob.mode", "amdgpu.tbuffer.oob.mode")
_SIGNING_FLAGS = ("ptrauth-init-fini", "ptrauth-init-fini-address-discrimination")
_PAUTH_FLAGS = {"aarch64-elf-pauthabi-platform", "aarch64-elf-pauthabi-version"}


def integer_flag(context: Context, name: str) -> int:
    """The value of a module flag, or 0."""
    known = context.memo(integer_flag)
    if name not in known:
        flags = map(operands_of, context.module.named_metadata.get("llvm.module.flags", ()))
        value = next((flag[2] for flag in flags if len(flag) >= 3 and flag[1] == name), None)
        known[name] = getattr(integer_in(value), "value", 0)
    return int(known[name])


def check_named_metadata(context: Context) -> None:
    named = context.module.named_metadata
    for name in ("llvm.ident", "llvm.commandline") if context.has(rules.COMMAND_LINES) else ("llvm.ident",):
        for node in named.get(name, ()):
            if [type(operand) for operand in operands_of(node)] != [str]:
                context.report(f"each entry of !{name} must hold one string", node)
    if "llvm.errno.tbaa" in named and context.has(rules.ERRNO_TAGS):
        context.run(_check_errno_tags, None, named["llvm.errno.tbaa"])
    flags: dict[str, Any] = {}
    passed = [flag for flag in named.get("llvm.module.flags", ()) if context.run(_check_flag, flag, flags)]
    for flag in passed:
        behaviour, _, value = operands_of(flag)
        if behaviour.value.value == _REQUIRE:
            context.run(_check_requirement, value, flags)
    context.run(_check_signing_flags, None, flags)


def _check_signing_flags(context: Context, _: None, flags: dict[str, Any]) -> None:
    context.enforce(rules.PAIRED_ABI_FLAGS, len(_PAUTH_FLAGS & flags.keys()) != 1)
    numbers = [getattr(integer_in(flags[name]), "unsigned", None) if name in flags else 0 for name in _SIGNING_FLAGS]
    context.enforce(rules.SIGNING_FLAGS, numbers in ([0, 0], [1, 0], [1, 1]))


def _check_errno_tags(context: Context, _: None, tags: list[MDNode]) -> None:
    require(tags, rules.ERRNO_TAGS.what)
    for tag in tags:
        check_access_tag(context, tag)


def _check_flag(context: Context, flag: MDNode, flags: dict[str, Any]) -> None:
    require(len(operands_of(flag)) == 3, "a module flag must hold a behaviour, a name and a value")
    first, name, value = operands_of(flag)
    behaviour = getattr(integer_in(first), "value", 0)
    require(_ERROR <= behaviour <= _MIN, f"a module flag's behaviour must be an integer from {_ERROR} to {_MIN}")
    context.enforce(rules.NO_MINIMUM_FLAGS, behaviour != _MIN)
    require(isinstance(name, str), "a module flag's name must be a string")
    number = integer_in(value)
    if behaviour == _REQUIRE:
        fits = len(operands_of(value)) == 2 and isinstance(value[0], str)
        require(fits, "a 'require' flag must hold a flag's name and its value")
        return
    require(name not in flags, f'there are two module flags named "{name}"')
    flags[name] = value
    is_known = not lacks(context.dialect, rules.CHECKED_FLAGS.get(name))
    if behaviour in (_MIN, _MAX) or (name in _INTEGER_FLAGS and is_known):
        if number is None:
            fail(f'the module flag "{name}" needs an integer')
        require(behaviour != _MIN or number.signed >= 0, "a 'min' flag cannot be negative")
    elif behaviour in (_APPEND, _APPEND_UNIQUE):
        require(isinstance(value, MDNode), "an 'append' flag needs a node")
    if name in _BUFFER_FLAGS:
        context.enforce(rules.BUFFER_MODES, behaviour == _MAX and number is not None and number.unsigned <= 2)
    if name == "Linker Options":
        require("llvm.linker.options" in context.module.named_metadata, "linker options belong in !llvm.linker.options")
    if name == "CG Profile" and is_known:
        for edge in map(operands_of, operands_of(value)):
            fits = len(edge) == 3 and _is_function(context, edge[0]) and _is_function(context, edge[1])
            require(fits and integer_in(edge[2]), 'each entry of "CG Profile" must hold two functions and a count')


def _is_function(context: Context, metadata: Any) -> bool:
    value = value_in(metadata)
    return metadata is None or (value is not None and isinstance(strip_casts(context, value), Function))


def _check_requirement(context: Context, requirement: Any, flags: dict[str, Any]) -> None:
    name, value = requirement
    require(name in flags, f'the module flag "{name}" is required, but missing')
    require(same_metadata(flags[name], value), f'the module flag "{name}" does not have the required value')
