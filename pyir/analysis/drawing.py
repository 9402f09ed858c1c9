"""What the pictures of control-flow graphs and call graphs show, and the text that stands in for them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from .. import demangling
from ..ir import Block, Branch, Function, Module, Switch
from ..ir.display import new_formatter
from . import dot
from .callgraph import CallGraph
from .cfg import ControlFlowGraph
from .dominators import DominatorTree

_MOST_LINES = 40  # Taller boxes cannot be read, and Graphviz refuses very long labels.
_NAME_WIDTH, _OPERAND_WIDTH = 100, 50
_UNNAMED = "(unnamed)"
_ATTACHMENTS = re.compile(r"(?: #\d+)?(?:, ![\w.]+ !\d+)*$")  # Their numbers mean nothing without the module.
_SYMBOL_OR_STRING = re.compile(r'@(?:"([^"]*)"|([-\w$.]+))|"[^"]*"')
_ESCAPED_BYTE = re.compile(rb"\\([0-9A-F]{2})")


def _demangled_symbol(found: re.Match[str]) -> str:
    spelled = (found[1] or found[2] or "").encode(errors="surrogateescape")
    name = _ESCAPED_BYTE.sub(lambda byte: bytes([int(byte[1], 16)]), spelled).decode(errors="surrogateescape")
    plain = demangling.demangle(name)
    return found[0] if plain == name else f'@"{demangling.abridge(plain, _OPERAND_WIDTH)}"'


def _title(function: Function, demangle: bool, spelled: str) -> str:
    """`spelled` is what to show unless the name is demangled."""
    plain = demangling.demangle(function.name) if demangle else function.name
    if plain == function.name:
        return dot.title(spelled, spelled)
    return dot.title(plain, demangling.abridge(plain, _NAME_WIDTH))


class _FlowWriter:
    def __init__(self, module: Module | None, names_only: bool, demangle: bool) -> None:
        self._formatter = new_formatter(module)
        self._names_only = names_only
        self._demangle = demangle

    def name(self, block: Block) -> str:
        return self._formatter.operand(block).removeprefix("%")

    def _edges(self, block: Block) -> dict[Block, list[str]]:
        """Each successor, with the conditions under which control goes there."""
        last, targets = block.terminator, block.successors
        if isinstance(last, Switch):
            names = ["default", *(self._formatter.operand(value) for value, _ in last.cases)]
        elif isinstance(last, Branch) and last.condition is not None:
            names = ["true", "false"]
        else:
            names = ["unwind" if target is getattr(last, "unwind", None) else "" for target in targets]
        edges: dict[Block, list[str]] = {}
        for target, name in zip(targets, names):
            edges.setdefault(target, []).extend([name] if name else [])
        return edges

    def _lines(self, block: Block) -> list[str]:
        lines = [
            _ATTACHMENTS.sub("", self._formatter.value(instruction).partition("\n")[0]).removesuffix(" [")
            for instruction in block
        ]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 2 : -1] = [f"... {len(lines) - _MOST_LINES + 1} more"]
        if self._demangle:
            lines = [_SYMBOL_OR_STRING.sub(_demangled_symbol, line) for line in lines]
        return [f"  {line}" for line in lines]

    def cluster(self, graph: ControlFlowGraph, number: int) -> Iterator[str]:
        tree = DominatorTree(graph)
        nodes = {block: f"f{number}b{index}" for index, block in enumerate(graph.blocks)}
        yield f"subgraph cluster{number} {{"
        yield f"  {_title(graph.function, self._demangle, self._formatter.operand(graph.function))}"
        for block, node in nodes.items():
            name = self.name(block)
            text = dot.label(name) if self._names_only else dot.listing([f"{name}:", *self._lines(block)])
            yield f"  {node} [{text}{'' if tree.is_reachable(block) else ', style=dashed, fontcolor=gray40'}]"
        for block, node in nodes.items():
            for target, names in self._edges(block).items():
                if target not in nodes:  # An edge out of the function is a fault for the verifier to report.
                    continue
                options = [dot.label(" " + ", ".join(names))] if names else []
                if names == ["unwind"]:
                    options.append("style=dashed")
                if tree.is_reachable(block) and tree.dominates(target, block):
                    options.append("color=blue")
                yield f"  {node} -> {nodes[target]} [{', '.join(options)}]".removesuffix(" []")
        yield "}"


def draw_flow(
    module: Module | None, graphs: Iterable[ControlFlowGraph], *, names_only: bool, demangle: bool
) -> dot.Dot:
    """The graphs of some of a module's functions, side by side."""
    writer = _FlowWriter(module, names_only, demangle)
    statements = [f"graph [{dot.FONT}, color=gray70]", f"node [{dot.FONT}, shape=box]", f"edge [{dot.FONT}]"]
    for number, graph in enumerate(graphs):
        statements.extend(writer.cluster(graph, number))
    return dot.digraph(statements)


def draw_calls(graph: CallGraph, functions: Iterable[Function], *, demangle: bool) -> dot.Dot:
    """These functions, and the calls among them."""
    nodes = {function: f"f{number}" for number, function in enumerate(functions)}
    statements = ["rankdir=LR", f"node [{dot.FONT}, shape=box]", f"edge [{dot.FONT}]"]
    for function, node in nodes.items():
        style = "style=dashed" if function.is_declaration else "style=filled, fillcolor=gray92"
        statements.append(f"{node} [{_title(function, demangle, function.name or _UNNAMED)}, {style}]")
    if any(graph.indirect_calls(function) for function in nodes):
        statements.append('indirect [label="indirect calls", shape=ellipse, style=dotted]')
    for function, node in nodes.items():
        edges = {nodes[callee]: graph.calls(function, callee) for callee in graph.callees(function) if callee in nodes}
        for target, calls in {**edges, "indirect": graph.indirect_calls(function)}.items():
            if calls:
                statements.append(f"{node} -> {target}" + f" [{dot.label(str(len(calls)))}]" * (len(calls) > 1))
    return dot.digraph(statements)


def _outline(graph: object, rows: Iterable[tuple[str, Sequence[str]]], count: int) -> str:
    lines = [dot.shorten(repr(graph))]
    for source, targets in islice(rows, _MOST_LINES):
        lines.append(dot.shorten(f"  {source} -> {', '.join(targets)}" if targets else f"  {source}"))
    if count > _MOST_LINES:
        lines.append(f"  ... {count - _MOST_LINES} more")
    if not dot.has_graphviz():
        lines.append("Install Graphviz to see this as a picture in a notebook.")
    return "\n".join(lines)


def outline_flow(graph: ControlFlowGraph) -> str:
    """A line for each of the first blocks, with its successors."""
    name = _FlowWriter(graph.function.module, True, False).name
    rows = ((name(block), list(map(name, dict.fromkeys(targets)))) for block, targets in graph.successors.items())
    return _outline(graph, rows, len(graph.blocks))


def outline_calls(graph: CallGraph) -> str:
    """A line for each of the first definitions, with its callees."""
    demangle = demangling.can_demangle()

    def name(function: Function) -> str:
        plain = demangling.abridge(demangling.demangle(function.name), _OPERAND_WIDTH) if demangle else function.name
        return plain or _UNNAMED

    callers = [function for function in graph.functions if not function.is_declaration]
    rows = ((name(one), [name(each) for each in graph.callees(one) if not each.is_intrinsic]) for one in callers)
    return _outline(graph, rows, len(callers))
