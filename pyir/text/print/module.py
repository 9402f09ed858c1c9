"""A whole module: its sections, in LLVM's order."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from ..._fast.textbuffer import TextBuffer, escape, quote_name
from ...ir import needs
from ...ir.fields import MALFORMED, explain
from ...ir.globals import GlobalObject, GlobalValue
from ...ir.lto_summary import TEXT_MARK
from ...ir.module import Module
from ...ir.module_asm import PROPERTIES, Fragment, asm_fragments
from ...spec import features
from ...spec.keywords import OLD_COMDAT_KINDS
from .attributes import format_attribute_set
from .dialect import Dialect
from .nodes import NodePrinter
from .operands import OperandPrinter, metadata_name
from .struct_order import StructOrder
from .symbols import SymbolPrinter
from .types import spell_type


class ModulePrinter:
    """With `in_passing`, the unread bodies of a lazy module are in memory only while they are printed."""

    def __init__(self, module: Module, strict: bool, in_passing: bool = False) -> None:
        if not in_passing:
            module.materialize()
        self._functions = module._functions_in_passing()
        self.module = module
        self.operands = OperandPrinter(module, Dialect(module.dialect, strict), True)

    def pieces(self) -> Iterator[bytes]:
        """Call it once."""
        out = self.operands.new_buffer()
        self._write_comdats(out)
        held: deque[bytes] = deque()  # The types come first, but only the code shows which are used.
        named_metadata = self._write_symbols(out, held)
        self._write_attribute_groups(out)
        if named_metadata:
            out.write("\n" + named_metadata)
        nodes = self._node_pieces(out)
        if self.operands.nodes_hold_structs:
            held.extend(nodes)
        yield (self._header() + self._type_definitions()).encode("utf-8", "surrogateescape")
        while held:
            yield held.popleft()
        yield from nodes

    def _node_pieces(self, out: TextBuffer) -> Iterator[bytes]:
        printer, at = NodePrinter(self.operands, out), 0
        while (at := printer.write_some(at)) < len(self.operands.nodes):
            yield out.take_bytes()
        yield out.take_bytes() + b"\n" * bool(at)

    def _header(self) -> str:
        module = self.module
        name = "" if "\n" in module.name or "\r" in module.name else module.name
        mark = TEXT_MARK if module.lto_summary else ""
        text = f"; ModuleID = '{name}'{mark}\n" if name or mark else ""
        for key, value in (
            ("source_filename", module.source_filename),
            ("target datalayout", str(module.data_layout)),
            ("target triple", module.triple),
        ):
            if value:
                text += f'{key} = "{escape(value)}"\n'
        self.operands.dialect.require(*needs.of_module(module))
        return text + "\n" * bool(module.asm) + "".join(map(self._asm, asm_fragments(module)))

    def _asm(self, fragment: Fragment) -> str:
        lines = [f'"{escape(line)}"\n' for line in fragment.text.removesuffix("\n").split("\n")]
        if not self.operands.dialect.has(features.ASM_LISTS):
            return "".join(f"module asm {line}" for line in lines)
        given = ", ".join(f'{key}: "{escape(value)}"' for key, value in zip(PROPERTIES, fragment.properties) if value)
        return "    ".join([f"module asm({given})\n" if given else "module asm\n", *lines])

    def _type_definitions(self) -> str:
        operands = self.operands
        order = operands.structs
        if order.unplaced or operands.nodes_hold_structs:
            unplaced = list(order.unplaced)
            order = StructOrder()
            order.visit_module(self.module, operands.kind_order)
            for struct in unplaced:  # LLVM misses these, and prints text that it cannot read.
                order.visit_type(struct)
        names = {struct: operands.type(struct) for struct in order.placed}
        numbered = sorted((struct for struct in names if not struct.name), key=lambda struct: int(names[struct][1:]))
        named = [struct for struct in names if struct.name]
        lines = [f"{names[struct]} = type {spell_type(operands, struct)}\n" for struct in numbered + named]
        return "\n" + "".join(lines) if lines else ""

    def _write_comdats(self, out: TextBuffer) -> None:
        members: list[GlobalObject] = [*self.module.functions, *self.module.variables]
        respelled = {} if self.operands.dialect.has(features.NODEDUPLICATE) else OLD_COMDAT_KINDS
        for comdat in dict.fromkeys([member._comdat for member in members]):
            if comdat is not None:
                out.write(f"\n${quote_name(comdat.name)} = comdat {respelled.get(comdat.kind, comdat.kind)}\n")

    def _write_symbols(self, out: TextBuffer, held: deque[bytes]) -> str:
        """Returns the named metadata, which is numbered before the functions' but printed after."""
        module, operands = self.module, self.operands
        printer = SymbolPrinter(operands, out)
        section: list[GlobalValue]
        for section in ([*module.variables], [*module.aliases], [*module.ifuncs]):
            if section:
                out.write("\n")
            for symbol in section:
                self._write(printer, symbol)
        named_metadata = [
            f"!{metadata_name(name)} = !{{{', '.join(map(operands.listed, nodes))}}}\n"
            for name, nodes in module.named_metadata.items()
        ]
        for function in module.functions:
            operands.group(function._attributes.function)
        for function in self._functions:
            out.write("\n")
            self._write(printer, function)
            if out.is_full():
                held.append(out.take_bytes())
        return "".join(named_metadata)

    def _write(self, printer: SymbolPrinter, symbol: GlobalValue) -> None:
        try:
            printer.write(symbol)
        except MALFORMED as fault:
            raise explain(fault, symbol, self.module.name) from None

    def _write_attribute_groups(self, out: TextBuffer) -> None:
        operands = self.operands
        if operands.groups:
            out.write("\n")
        for attributes, number in operands.groups.items():
            words = format_attribute_set(attributes, operands.dialect, operands.type, in_group=True)
            out.write(f"attributes{number} = {{ {operands.counted(words)} }}\n")
