"""An old module's block, and the order in which what was read is brought up to date."""

from __future__ import annotations

from collections.abc import Iterable

from ...bitstream.framing import Framing, ModuleExtent
from ...ir.constants import InlineAsm
from ...ir.control import CallBase
from ...ir.function import Argument, Function
from ...ir.instruction import Instruction
from ...ir.metadata import DIExpression, MetadataAsValue, ValueAsMetadata
from ...ir.upgrade import module_flags
from ...ir.upgrade.debug_info import DEREF
from ...ir.upgrade.intrinsics import IntrinsicUpgrade
from ...ir.upgrade.objective_c import RuntimeUpgrade
from ...ir.upgrade.symbols import upgrade_interrupt, upgrade_marker_comment, upgrade_strictfp, upgrade_variables
from ...spec import verifier_rules as rules
from ..read.module import ModuleReader
from . import attachments, exceptions, retired, tbaa
from .attributes import AttributeFitter, LegacyAttributeReader
from .body import AbsoluteBodyReader, LegacyBodyReader
from .metadata import LegacyMetadataReader
from .symbols import LegacyExpressionReader, LegacySymbolReader
from .types import StructuralTypeReader, starts_type_table


class LegacyModuleReader(ModuleReader):
    attribute_reader = LegacyAttributeReader
    symbol_reader = LegacySymbolReader
    expression_reader = LegacyExpressionReader
    metadata_reader = LegacyMetadataReader
    attributes: LegacyAttributeReader
    metadata: LegacyMetadataReader

    def __init__(self, framing: Framing, extent: ModuleExtent, name: str) -> None:
        super().__init__(framing, extent, name)
        self.fitter = AttributeFitter()
        self.tags = tbaa.TagUpgrade(self.module)
        self.tagged: list[Instruction] | None = []  # None once a tag has proved invalid.
        self.bodies_read = 0

    def read_subblock(self, block: int) -> None:
        if block == retired.BLOCK_TYPE and starts_type_table(self.tables):
            self.metadata.is_llvm2 = True
            StructuralTypeReader(self.tables).read_table()
        elif block == retired.BLOCK_TYPE_SYMTAB and self.metadata.is_llvm2:
            self.tables.cursor.skip()
        else:
            super().read_subblock(block)

    def read_outline(self) -> None:
        super().read_outline()
        module = self.module
        self.body_reader = LegacyBodyReader if self.tables.version else AbsoluteBodyReader
        if self.attributes.lacks_groups:
            self.warn("the file refers to attributes that it does not hold; they are left out, as in LLVM")
        for function in module.functions:
            self.fitter.fit_function(function)
        upgrade_variables(module)
        # A snapshot bears the number of the coming release, and may have forms that this one no longer accepts.
        for function in module.functions if rules.INTERRUPT_FRAMES.exists_in(module.dialect) else ():
            upgrade_interrupt(function)
        if not self.tables.keeps_old_forms:
            module_flags.upgrade_data_layout(module)
            self.intrinsics = IntrinsicUpgrade(module)

    def pass_through(self) -> Iterable[Function]:
        return self.read_whole()  # Bringing a body up to date may change the rest of the module.

    def read_metadata(self) -> None:
        if self.metadata_positions is None:
            return
        super().read_metadata()
        module, metadata = self.module, self.metadata
        metadata.upgrade_module()
        metadata.drops_debug_info = module_flags.debug_info_version(module) != module_flags.DEBUG_INFO_VERSION
        if metadata.drops_debug_info and attachments.strip_module(module):
            self._note_dropped_debug_info()
        if metadata.is_llvm2 and any(function.name.startswith("llvm.dbg.") for function in module.functions):
            self._note_dropped_debug_info()  # It may all be in bodies, which a lazy load need not read.
        if self.tables.keeps_old_forms:
            module_flags.upgrade_linker_options(module)
        else:
            module_flags.upgrade_flags(module)
            self.runtime = RuntimeUpgrade(module)
        self._finish_step()

    def read_bodies(self, functions: list[Function]) -> None:
        self.read_metadata()
        if self.metadata.is_llvm2 and functions:
            # LLVM 2.7 numbered function-local metadata on from one body to the next, so none can be passed over.
            definitions = self.symbols.definitions
            functions = definitions[self.bodies_read : definitions.index(functions[-1], self.bodies_read) + 1]
        for function in functions:
            super().read_bodies([function])
            self.function = function
            self._upgrade_body(function)
        self.function = None

    def _upgrade_body(self, function: Function) -> None:
        metadata, bodies = self.metadata, self.bodies
        assert isinstance(bodies, LegacyBodyReader)
        self.bodies_read += 1
        if metadata.drops_debug_info and (attachments.strip_body(function) or metadata.has_dropped_location):
            self._note_dropped_debug_info()
        if not self.tables.version or bodies.unwinds:
            exceptions.upgrade_exceptions(self.tables, function, bodies.unwinds)
            bodies.unwinds = []
        for instruction in function.instructions:
            if isinstance(instruction, CallBase):
                self._upgrade_call(instruction, function)
            if instruction._metadata:
                self._upgrade_attachments(instruction)
        self._finish_step()

    def _upgrade_call(self, call: CallBase, caller: Function) -> None:
        self.fitter.fit_call(call)
        if not self.tables.keeps_old_forms:
            upgrade_strictfp(call, caller)
            if isinstance(call.callee, InlineAsm):
                upgrade_marker_comment(call.callee)
        if self.metadata.declares_with_deref and call.callee.name == "llvm.dbg.declare" and len(call.args) == 3:
            _drop_deref_of_argument(call)

    def _upgrade_attachments(self, instruction: Instruction) -> None:
        attached = instruction.metadata
        if "llvm.loop" in attached:
            attachments.upgrade_loop(attached["llvm.loop"])
        if "prof" in attached and attachments.has_wrong_weights(instruction, attached["prof"]):
            del attached["prof"]
        if "tbaa" not in attached:
            return
        tag = self.tags.upgrade(attached["tbaa"]) if instruction.opcode in tbaa.ACCESSES else None
        if tag is not None and self.tagged is not None:
            attached["tbaa"] = tag
            self.tagged.append(instruction)
            return
        del attached["tbaa"]
        if self.tagged is not None:
            self.warn("dropped the !tbaa tags, as LLVM does: one is no longer valid")
            for each in self.tagged:
                each.metadata.pop("tbaa", None)
            self.tagged = None

    def _finish_step(self) -> None:
        if self.tables.keeps_old_forms:
            return
        self.intrinsics.rewrite_calls()
        self.runtime.rewrite_calls()
        if self.bodies_read == len(self.symbols.definitions):
            self.runtime.drop_unused_declarations()
            if not self.tables.version:
                exceptions.drop_unused_declarations(self.tables)

    def _note_dropped_debug_info(self) -> None:
        if not self.module.dropped_debug_info:
            self.module.dropped_debug_info = True
            version = module_flags.debug_info_version(self.module)
            self.warn(f"dropped the debug info, as LLVM does: its version is {version}, and only 3 can be represented")


def _drop_deref_of_argument(declare: CallBase) -> None:
    """Before LLVM 5, an argument passed by reference was declared with a `deref` that is now implied."""
    address, _, expression = (getattr(argument, "metadata", None) for argument in declare.args)
    if isinstance(address, ValueAsMetadata) and isinstance(address.value, Argument):
        if isinstance(expression, DIExpression) and expression.numbers[:1] == (DEREF,):
            declare.set_operand(2, MetadataAsValue(declare.args[2].type, DIExpression(expression.numbers[1:])))
