"""Choosing between two comdats of one name."""

from __future__ import annotations

from typing import Literal

from ...errors import LinkError, printable
from ...ir import Comdat, Module, Variable
from .origins import conflict
from .symbols import Aliasees, drop_definition

Winner = Literal["old", "new", "both"]


def choose_comdat(name: str, target: Module, source: Module, files: tuple[str, str]) -> Winner:
    """Whose members are kept."""
    subject = f"the comdat ${printable(name)}"
    old_kind, new_kind = target.comdats[name].kind, source.comdats[name].kind
    if old_kind != new_kind and {old_kind, new_kind} != {"any", "largest"}:
        raise conflict(subject, f"selection kinds ({old_kind} and {new_kind})", *files)
    kind = old_kind if old_kind == new_kind else "largest"
    if kind in ("any", "nodeduplicate"):
        return "old" if kind == "any" else "both"
    old, new = (_leader(name, module, file, kind) for module, file in zip((target, source), files))
    old_size, new_size = size_of(old), size_of(new)
    if kind == "samesize" and old_size != new_size:
        raise conflict(f"{subject}, which is 'samesize',", f"sizes ({old_size} and {new_size} bytes)", *files)
    if kind == "exactmatch" and str(old.initializer) != str(new.initializer):
        raise conflict(f"{subject}, which is 'exactmatch',", "contents", *files)
    return "new" if kind == "largest" and new_size > old_size else "old"


def size_of(variable: Variable) -> int:
    return variable.module.data_layout.size_of(variable.value_type)


def _leader(name: str, module: Module, file: str, kind: str) -> Variable:
    symbol = module.get(name)
    leader = None if symbol is None else Aliasees().object_of(symbol)
    if not isinstance(leader, Variable):
        message = f"the comdat ${printable(name)} is chosen by '{kind}', which needs a variable of that name"
        raise LinkError(message, path=file)
    return leader


def drop_comdats(module: Module, comdats: set[Comdat]) -> None:
    """Takes away the definitions of their members."""
    aliasees = Aliasees()
    symbols = (*module.aliases, *module.variables, *module.functions)
    for symbol in [each for each in symbols if aliasees.comdat_of(each) in comdats]:
        drop_definition(symbol)
