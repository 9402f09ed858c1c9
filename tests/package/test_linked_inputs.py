"""Commands that work on a whole program link their inputs."""

import json

import pytest

import pyir
from pyir.cli.main import main

PAIR = "%struct.pair = type { i8, i64, i8 }\n"
FILES = {
    "a.ll": PAIR + "define i32 @main() {\n%p = alloca %struct.pair\ncall void @fill(ptr %p)\nret i32 0 }\n"
    "declare void @fill(ptr)",
    "b.ll": PAIR + "define void @fill(ptr %p) {\n%x = alloca i8\n"
    "%q = getelementptr %struct.pair, ptr %p, i32 0, i32 1\nstore i64 1, ptr %q\nret void }",
}


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


def test_a_struct_is_safe_only_in_the_whole_program(capsys):
    for paths, is_safe in ((["a.ll"], False), (FILES, True)):
        assert main(["structs", *paths, "--json"]) == 0
        assert [each["safe"] for each in json.loads(capsys.readouterr().out)["structs"]] == [is_safe]
    assert main(["structs", "a.ll", "--pack", "b.ll", "-o", "out.bc"]) == 0
    assert [str(each) for each in pyir.load("out.bc").types["struct.pair"].fields] == ["i64", "i8", "i8"]


@pytest.mark.parametrize("command", ["opt -p mem2reg", "slice -f main --recursive"])
def test_the_output_is_one_module(command, capsys):
    assert main([*command.split(), *FILES]) == 0
    module = pyir.loads(capsys.readouterr().out)
    assert [(each.name, each.is_declaration) for each in module.functions] == [("main", False), ("fill", False)]


@pytest.mark.parametrize("command", ["opt", "structs --pack"])
def test_no_input_is_replaced(command, tmp_path, capsys):
    assert main([*command.split(), *FILES, "-o", "a.ll"]) == 2
    assert main([*command.split(), "b.ll", "b.ll", "-o", "out.bc"]) == 1
    assert "fill" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == FILES
