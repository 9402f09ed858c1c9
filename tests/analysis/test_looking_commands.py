"""The call graph, and `pyir verify`, `info`, `cfg` and `callgraph`."""

import json

import pytest

import pyir
from pyir.analysis import CallGraph

SOURCE = r"""
declare void @"a\22b\5CN&lt;\0A"()
@again = internal alias void (ptr), ptr @loop
define internal void @loop(ptr %f) {
entry:
  br label %body
body:
  %more = call i1 %f()
  call void @again(ptr %f)
  call void @"a\22b\5CN&lt;\0A"()
  br i1 %more, label %body, label %done
done:
  ret void
}
define i1 @test() {
  ret i1 false
}
define void @main() {
  call void @loop(ptr @test)
  ret void
}
"""


@pytest.fixture(autouse=True)
def inputs(tmp_path):
    (tmp_path / "a.ll").write_text(SOURCE)
    (tmp_path / "bad.ll").write_text("define void @f() {\n  %x = add i8 %x, 1\n  %y = add i8 %y, 1\n  ret void\n}")


def test_the_call_graph_sees_through_aliases():
    module = pyir.loads(SOURCE)
    odd, loop, test, main = module.functions
    graph = CallGraph(module)
    assert graph.callees(loop) == [loop, odd]
    assert graph.callers(loop) == [loop, main]
    assert [call.name for call in graph.indirect_calls(loop)] == ["more"]
    assert [each for each in module.functions if graph.is_recursive(each)] == [loop]
    assert [each for each in module.functions if graph.is_address_taken(each)] == [test]
    assert graph.reachable_from(main) == [main, loop, odd]


def test_verify_reports_each_file(cli):
    assert cli("verify", "a.ll").returncode == 0
    done = cli("verify", "a.ll", "bad.ll", "--max-errors", 1)
    assert done.returncode == 1
    assert b"bad.ll: in @f: error: only a phi" in done.stderr
    assert b"1 more" in done.stderr
    reports = [json.loads(line) for line in cli("verify", "--json", "a.ll", "bad.ll").stdout.splitlines()]
    assert [(each["valid"], each["fault_count"]) for each in reports] == [(True, 0), (False, 2)]


def test_info_counts(cli):
    summary = json.loads(cli("info", "--json", "--top", 1, "a.ll").stdout)
    assert [summary["counts"][key] for key in ("functions", "declarations", "blocks", "instructions")] == [3, 1, 5, 9]
    assert summary["largest_functions"] == [{"name": "loop", "blocks": 3, "instructions": 6}]
    assert b"6       3  loop" in cli("info", "a.ll").stdout


def test_cfg_marks_the_edge_that_closes_a_loop(cli):
    assert b'f0b1 -> f0b1 [label=" true", color=blue]' in cli("cfg", "a.ll", "-f", "loop").stdout
    assert b"did you mean @loop?" in cli("cfg", "a.ll", "-f", "lop").stderr
    assert cli("cfg", "a.ll", "-o", "a.png").returncode == 2


def test_callgraph_stops_at_the_depth(cli):
    assert cli("callgraph", "a.ll", "-f", "main", "--depth", 0).stdout.count(b"->") == 0
    assert cli("callgraph", "a.ll", "-f", "main").stdout.count(b"->") == 4


def test_callgraph_links_several_inputs(cli, tmp_path):
    caller = "declare void @main()\ndefine void @start() {\n  call void @main()\n  ret void\n}"
    (tmp_path / "b.ll").write_text(caller)
    assert cli("callgraph", "b.ll", "a.ll", "-f", "start").stdout.count(b"->") == 5
    assert b"would replace the input b.ll" in cli("callgraph", "a.ll", "b.ll", "-o", "b.ll").stderr
    assert b"names a folder" in cli("callgraph", "a.ll", "b.ll", "-o", "out/").stderr


def test_graphviz_draws_names_as_text(cli, llvm):
    drawn = json.loads(llvm("dot", "-Tjson", input=cli("callgraph", "a.ll").stdout))
    texts = [step["text"] for node in drawn["objects"] for step in node["_ldraw_"] if "text" in step]
    assert 'a"b\\N&lt;\\0A' in texts
