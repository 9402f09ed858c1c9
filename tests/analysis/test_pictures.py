"""Graphs as DOT, as edges, and in a notebook."""

import shutil
from importlib.util import find_spec
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import pyir
from pyir.analysis import CallGraph, ControlFlowGraph, dot

SOURCE = """
declare void @llvm.trap()
define void @leaf() {
  call void @llvm.trap()
  ret void
}
define void @main(i1 %c) {
  br i1 %c, label %1, label %2
1:
  call void @leaf()
  call void @leaf()
  br label %2
2:
  ret void
}
"""


@pytest.fixture
def module():
    return pyir.loads(SOURCE, name="a.ll")


@pytest.fixture
def graphviz(require):
    require(shutil.which("dot"), "Graphviz")


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def plain_text(graph):
    """What IPython shows where there is no picture."""
    pieces = []
    graph._repr_pretty_(SimpleNamespace(text=pieces.append), False)
    return "".join(pieces)


def test_networkx_takes_the_edges(module, require):
    require(find_spec("networkx"), "networkx")
    import networkx

    trap, leaf, main = module.functions
    assert CallGraph(module).edges == [(leaf, trap), (main, leaf)]
    assert networkx.shortest_path(networkx.DiGraph(CallGraph(module).edges), main, trap) == [main, leaf, trap]
    assert list(networkx.topological_sort(networkx.DiGraph(ControlFlowGraph(main).edges))) == list(main.blocks)


def test_python_gives_what_the_commands_write(module, cli):
    main = module.functions["main"]
    assert ControlFlowGraph(main).to_dot() == cli("cfg", "-", "-f", "main", input=SOURCE.encode()).stdout.decode()
    assert CallGraph(module).to_dot() == cli("callgraph", "-", input=SOURCE.encode()).stdout.decode()


def test_a_part_of_the_call_graph(module):
    graph, main = CallGraph(module), module.functions["main"]
    assert [graph.to_dot(main, depth=depth, intrinsics=True).count("->") for depth in (0, 1, 2, None)] == [0, 1, 2, 2]
    with pytest.raises(ValueError, match="counted from"):
        graph.to_dot(depth=1)
    with pytest.raises(pyir.IRError, match="not a function of this"):
        graph.to_dot("main")


def test_a_notebook_gets_a_picture(module, graphviz):
    assert sorted(texts(CallGraph(module)._repr_svg_())) == ["2", "leaf", "main"]
    assert "@main" in texts(ControlFlowGraph(module.functions["main"])._repr_svg_())
    assert "llvm.trap" in texts(CallGraph(module).to_dot(intrinsics=True)._repr_svg_())


def test_a_name_that_is_cut_short_is_whole_in_the_tooltip(module, graphviz):
    name = module.functions["leaf"].name = 'a&&, <b> "c" &lt; &x; &#1; \\N \\n ' + "d" * 100
    svg = CallGraph(module)._repr_svg_()
    assert name[:97] + "..." in texts(svg)
    [link] = ElementTree.fromstring(svg).iterfind(".//{*}a")
    assert link.get("{http://www.w3.org/1999/xlink}title") == name


@pytest.mark.parametrize("limit", ["_MOST_STATEMENTS", "_MOST_SECONDS"])
def test_a_notebook_does_not_wait_for_a_large_graph(limit, module, graphviz, monkeypatch):
    monkeypatch.setattr(dot, limit, 0)
    with pytest.warns(UserWarning, match="too large"):
        assert CallGraph(module)._repr_svg_() is None


def test_without_graphviz_a_notebook_gets_text(module, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    flow, calls = ControlFlowGraph(module.functions["main"]), CallGraph(module)
    assert flow._repr_svg_() is calls._repr_svg_() is None
    assert plain_text(flow).splitlines()[:-1] == [repr(flow), "  0 -> 1, 2", "  1 -> 2", "  2"]
    assert plain_text(calls).splitlines()[:-1] == [repr(calls), "  leaf", "  main -> leaf"]
    assert "Install Graphviz" in plain_text(calls)
    assert plain_text(calls.to_dot()) == calls.to_dot()
