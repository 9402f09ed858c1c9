"""Names each raised address after its field."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...analysis.pointee import Pointees
from ...ir import Function, GetElementPtr, Type

_FIT = re.compile(r"[\w.]+")
_LONGEST = 200  # LLVM cuts a local name short at 1,024 bytes.

Addresses = dict[GetElementPtr, Type]


def unnamed_addresses(functions: Iterable[Function]) -> Addresses:
    """Each with its source type, by which one that is raised where it stands can be told later."""
    return {
        each: each.source_type
        for function in functions
        for each in function.instructions
        if type(each) is GetElementPtr and not each.name
    }


def name_raised(functions: Iterable[Function], before: Addresses, pointees: Pointees) -> None:
    for function in functions:
        for address, source in unnamed_addresses([function]).items():
            is_raised = before.get(address) is not source and source is not source.module.types.i8
            if is_raised and (field := pointees.field_name(address)):
                address.name = function.unique_name("_".join(_FIT.findall(field))[:_LONGEST])
