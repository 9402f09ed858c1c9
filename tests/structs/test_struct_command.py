"""`pyir structs`, and its plans."""

import json

import pytest

from pyir.errors import ParseError
from pyir.tools.mutate_structs import parse_plan

MODULE = """
target datalayout = "e-i64:64"
%struct.node = type { i8, i64, i16 }
%struct.shared = type { i8, i64 }
declare void @outside(ptr)
define i32 @main() {
  %n = alloca %struct.node
  %s = alloca %struct.shared
  call void @outside(ptr %s)
  ret i32 0
}
"""
PLAN = "format_version: 1\nstructs:\n  struct.node: [2, 0, 1]\n"


@pytest.fixture
def structs(cli, tmp_path):
    (tmp_path / "a.ll").write_text(MODULE)
    return lambda *arguments: cli("structs", "a.ll", *arguments)


def test_report(structs):
    text = structs().stdout.decode()
    assert "%struct.node: 24 bytes, 13 of padding, 16 if packed: safe" in text and "| .......  " in text
    report = json.loads(structs("--json").stdout)
    node, shared = report["structs"]
    assert (report["format_version"], node["size"], node["packed_size"], node["reasons"]) == (1, 24, 16, [])
    assert not shared["safe"] and "call void @outside(ptr %s)" in shared["reasons"][0]


@pytest.mark.parametrize("policy", ["--pack", "--map=struct.node=2,0,1", "--plan=plan.yaml"])
def test_change(structs, tmp_path, policy):
    (tmp_path / "plan.yaml").write_bytes(b"\xef\xbb\xbf" + PLAN.replace("\n", "\r\n").encode())
    done = structs(policy, "-o", "b.ll")
    assert "%struct.node = type { i64, i16, i8 }" in (tmp_path / "b.ll").read_text()
    assert (b"skipped %struct.shared" in done.stderr) == (policy == "--pack")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--map struct.shared=1,0", 1, "@outside"),
        ("--map node=2,0,1", 1, "did you mean 'struct.node'"),
        ("--map struct.node", 2, "not a name and slots"),
        ("--pack --map struct.node=2,0,1", 2, "no other policy"),
    ],
)
def test_nothing_is_written_after_an_error(structs, tmp_path, arguments, status, message):
    done = structs(*arguments.split(), "-o", "b.ll")
    assert done.returncode == status and message in done.stderr.decode() and not (tmp_path / "b.ll").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a plan"),
        (PLAN.replace(": 1", ": 2"), "format_version 2"),
        (PLAN.partition("\n")[2], "no 'format_version'"),
        (PLAN + "  struct.node: [0]\n", "4:3: .*twice"),
        (PLAN.replace("0,", "x,"), "must be an integer"),
        (PLAN.replace("[", "[" * 5000), "expected a slot"),
        (PLAN.replace("]", ""), "<plan>:4"),
        (PLAN + "\0", "control characters"),
    ],
)
def test_bad_plans(text, message):
    with pytest.raises(ParseError, match=message):
        parse_plan(text)
