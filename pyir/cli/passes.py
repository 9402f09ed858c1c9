"""The passes that `pyir opt` knows by name. Each maker takes the text after `=`, or None."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module

from ..errors import Error
from ..ir import Module
from ..spec.releases import DIALECTS, NEWEST, OLDEST
from ..transform import Pass, mem2reg, remove_dead_code, strip_debug
from .common import UsageError, report


def _plain(run: Pass) -> Callable[[str | None], Pass]:
    def make(argument: str | None) -> Pass:
        if argument is not None:
            raise ValueError("no argument")
        return run

    return make


def _number(text: str | None, wanted: str) -> int:
    if text is None or not text.isdecimal():
        raise ValueError(wanted)
    return int(text)


def _verify(module: Module) -> None:
    from ..analysis.verify import verify

    if faults := verify(module):
        report("\n".join(map(str, faults)))
        raise Error("the module is invalid", path=module.name)


def _bcinfo(module: Module) -> None:
    from ..tools.renderscript import extract
    from .bcinfo import describe_script

    report("\n".join(describe_script(extract(module), module.name)))


def _rewrite(argument: str | None) -> Pass:
    from ..tools.rewrite_symbols import read_map, rewrite_module

    if not argument:
        raise ValueError("the path of a map")
    return partial(rewrite_module, descriptors=read_map(argument))


def _raise(argument: str | None) -> Pass:
    from ..tools.level_raise import raise_module

    if argument not in (None, "integers"):
        raise ValueError("'integers', or no argument")
    return partial(raise_module, integers=argument is not None)


def _structs(argument: str | None) -> Pass:
    from ..tools.mutate_structs import apply_policy, drop_dead, pack, shuffle

    named = {"pack": pack, "drop-dead": drop_dead}.get(argument or "")
    policy = named or shuffle(_number(argument, "'pack', 'drop-dead' or a seed to shuffle by"))
    return lambda module: apply_policy(module, policy)


def _fuzz(argument: str | None) -> Pass:
    from ..tools.synonyms import fuzz

    seed, _, steps = (argument or "").partition(":")
    wanted = "SEED or SEED:STEPS"
    return partial(fuzz, seed=_number(seed, wanted), steps=_number(steps or "200", wanted))


def _convert(argument: str | None) -> Pass:
    wanted = f"a release from {OLDEST} to {NEWEST}"
    release = _number(argument, wanted)
    if release not in DIALECTS:
        raise ValueError(wanted)
    from ..transform.convert import convert

    return lambda module: convert(module, release)


_MAKERS: dict[str, Callable[[str | None], Pass]] = {
    "dce": _plain(remove_dead_code),
    "mem2reg": _plain(mem2reg),
    "strip-debug": _plain(strip_debug),
    "verify": _plain(_verify),
    "bcinfo": _plain(_bcinfo),
    "rewrite": _rewrite,
    "raise": _raise,
    "structs": _structs,
    "fuzz": _fuzz,
    "convert": _convert,
}


def _users_pass(module_name: str, function_name: str) -> Pass:
    sys.path.append(os.getcwd())
    try:
        found: Pass | None = getattr(import_module(module_name), function_name, None)
    except (ImportError, TypeError, ValueError) as error:
        raise UsageError(f"cannot import '{module_name}': {error}") from None
    if not callable(found):
        raise UsageError(f"'{module_name}' has no function '{function_name}'")
    return found


def find_pass(text: str) -> Pass:
    name, equals, argument = text.partition("=")
    if name in _MAKERS:
        try:
            return _MAKERS[name](argument if equals else None)
        except ValueError as wanted:
            raise UsageError(f"the pass '{name}' takes {wanted}") from None
    if ":" not in text:
        raise UsageError(f"unknown pass '{text}'; give one of {', '.join(_MAKERS)}, or MODULE:FUNCTION")
    return _users_pass(*text.split(":", 1))


def file_read_by(text: str) -> str | None:
    """The map or the source file of a pass that `find_pass` has found."""
    name, _, argument = text.partition("=")
    if name in _MAKERS:
        return argument if name == "rewrite" else None
    return sys.modules[text.partition(":")[0]].__file__
