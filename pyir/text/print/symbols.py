"""Variables, aliases, ifuncs and functions."""

from __future__ import annotations

from typing import Any

from ..._fast.textbuffer import TextBuffer, escape, quote_name
from ...ir import needs
from ...ir.constants import ConstantExpr
from ...ir.fields import check_symbol
from ...ir.function import Function
from ...ir.globals import GlobalObject, GlobalValue, IFunc, Variable
from ...spec import features, keywords
from ...spec.availability import is_unknown_intrinsic
from .attributes import format_attribute_set
from .body import BodyPrinter
from .operands import OperandPrinter

_UNTYPED_ALIASEES = ("bitcast", "getelementptr", "addrspacecast", "inttoptr")


class SymbolPrinter:
    def __init__(self, operands: OperandPrinter, out: TextBuffer) -> None:
        self.body = BodyPrinter(operands, out)
        self._out = out
        self._operands = operands
        self._unplaced_structs = operands.structs.unplaced
        self._comments: dict[Any, str] = {}
        self._has_dso_local = operands.dialect.has(features.DSO_LOCAL)
        self._numbers_arguments = operands.dialect.has(features.NUMBERED_ARGUMENTS)

    def write(self, symbol: GlobalValue) -> None:
        check_symbol(symbol)
        self._operands.dialect.require(*needs.of_symbol(symbol))
        if isinstance(symbol, Function):
            self._write_function(symbol)
        else:
            self._out.write(self._variable(symbol) if isinstance(symbol, Variable) else self._indirect_symbol(symbol))
            self._place_structs(symbol)

    def _place_structs(self, symbol: GlobalValue) -> None:
        if self._unplaced_structs:
            self._operands.structs.visit_symbol(symbol)

    def _linkage(self, symbol: GlobalValue) -> str:
        """Linkage, preemption, visibility and DLL storage, each followed by a space."""
        linkage = symbol._linkage
        text = "" if linkage == "external" else f"{linkage} "
        is_implied = linkage in ("internal", "private") or (symbol._visibility and linkage != "extern_weak")
        if symbol.dso_local and not is_implied and self._has_dso_local:
            text += "dso_local "
        if symbol._visibility:
            text += f"{symbol._visibility} "
        return f"{text}{symbol._dll_storage} " if symbol._dll_storage else text

    def _storage(self, symbol: GlobalValue) -> str:
        text = self._linkage(symbol)
        if symbol._thread_local:
            text += (
                "thread_local "
                if symbol._thread_local == "generaldynamic"
                else f"thread_local({symbol._thread_local}) "
            )
        return f"{text}{symbol._unnamed_addr} " if symbol._unnamed_addr else text

    def _section(self, symbol: GlobalObject, separator: str) -> str:
        text = f'{separator}section "{escape(symbol._section)}"' if symbol._section else ""
        if symbol._partition:
            text += f'{separator}partition "{escape(symbol._partition)}"'
        return text and self._operands.counted(text)

    def _comdat_and_align(self, symbol: GlobalObject, separator: str) -> str:
        text = ""
        if symbol._comdat is not None:
            name = self._operands.counted(symbol._comdat.name)
            text = f"{separator}comdat" if name == symbol._name else f"{separator}comdat(${quote_name(name)})"
        return f"{text}{separator}align {symbol._align:d}" if symbol._align else text

    def _variable(self, variable: Variable) -> str:
        operands = self._operands
        text = "external " if variable._linkage == "external" and not variable._operands else ""
        text += self._storage(variable)
        if variable.address_space:
            text += f"addrspace({variable.address_space}) "
        if variable.externally_initialized:
            text += "externally_initialized "
        text += ("constant " if variable.is_constant else "global ") + operands.type(variable.value_type)
        initializer = " " + operands.value(variable._operands[0]) if variable._operands else ""
        rest = self._section(variable, ", ")
        if variable._code_model:
            rest += f', code_model "{variable._code_model}"'
        if variable._sanitizers:
            rest += "".join([f", {flag}" for flag in keywords.SANITIZER_FLAGS if flag in variable._sanitizers])
        rest += self._comdat_and_align(variable, ", ") + operands.attachments(variable.attachments, ", ")
        return f"{operands.value(variable)} = {text}{initializer}{rest}{operands.group(variable._attributes)}\n"

    def _indirect_symbol(self, symbol: GlobalValue) -> str:
        operands = self._operands
        target: Any = symbol._operands[0]
        is_untyped = isinstance(target, ConstantExpr) and target.opcode in _UNTYPED_ALIASEES
        text = f"{operands.type(symbol.value_type)}, {operands.value(target) if is_untyped else operands.typed(target)}"
        if symbol._partition:
            text += f', partition "{escape(symbol._partition)}"'
        if not isinstance(symbol, IFunc):
            return f"{operands.value(symbol)} = {self._storage(symbol)}alias {text}\n"
        if symbol.attachments:
            text += operands.attachments(symbol.attachments, ", ")
        return f"{operands.value(symbol)} = {self._storage(symbol)}ifunc {text}\n"

    def _comment(self, function: Function) -> str:
        operands, attributes = self._operands, function._attributes.function
        text = self._comments.get(attributes._key)
        if text is None:
            builtins = [pair for pair in attributes.stored if not isinstance(pair[1], str)]
            words = format_attribute_set(builtins, operands.dialect, operands.types.__getitem__)
            text = self._comments[attributes._key] = f"; Function Attrs: {words}\n" if words else ""
        operands.counted(text)
        if function._name.startswith("llvm.") and operands.dialect.has(features.UNKNOWN_INTRINSIC_COMMENTS):
            return text + "; Unknown intrinsic\n" * is_unknown_intrinsic(function._name, operands.dialect.release)
        return text

    def _write_function(self, function: Function) -> None:
        out, operands = self._out, self._operands
        attachments = operands.attachments(function.attachments, " ")
        if function._first is None:
            out.put(self._comment(function), "declare", attachments, " ")
            self._write_header(function)
            out.write("\n")
            return
        operands.name_locals(function, operands.values)
        out.put(self._comment(function), "define ")
        self._write_header(function)
        out.put(attachments, " {")
        self.body.write_blocks(function)
        out.write("}\n")
        operands.values.prune()

    def _write_header(self, function: Function) -> None:
        out, operands, attributes, signature = self._out, self._operands, function._attributes, function.function_type
        text = self._linkage(function)
        if function._convention:
            text += operands.conventions[function._convention] + " "
        if attributes.result.stored:
            text += operands.attributes(attributes.result)[1:] + " "
        out.put(text, operands.type(signature.result), " ", operands.value(function), "(")
        if function._first is None or not self._numbers_arguments:
            for at, param in enumerate(signature.params):
                out.put(", " if at else "", operands.type(param), operands.attributes(attributes.param(at)))
                if function._first is not None and function.args[at].name:
                    out.put(" ", operands.value(function.args[at]))
        else:
            self.body.write_parameters(function.args, len(function.args), attributes)
        text = ")" if not signature.vararg else ", ...)" if signature.params else "...)"
        if function._unnamed_addr:
            text += f" {function._unnamed_addr}"
        if function.address_space or self.body._has_program_space:
            text += f" addrspace({function.address_space})"
        text += (
            operands.group(attributes.function) + self._section(function, " ") + self._comdat_and_align(function, " ")
        )
        if function._preferred_align:
            text += f" prefalign({function._preferred_align:d})"
        if function._gc:
            text += f' gc "{escape(operands.counted(function._gc))}"'
        if function._roles:
            for role in ("prefix", "prologue", "personality"):
                if role in function._roles:
                    text += f" {role} {operands.typed(function._operands[function._roles.index(role)])}"
        out.write(text)
        self._place_structs(function)
