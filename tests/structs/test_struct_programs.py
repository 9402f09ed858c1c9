"""C and C++ programs print the same after each policy, and get the verdicts that their structs' names ask for."""

import re
from pathlib import Path

import pytest

import pyir
from pyir.tools.mutate_structs import apply_policy, describe_structs, drop_dead_then, pack, shuffle

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.c*"))
UNSAFE_IN_TRAPS = {
    "trap-abi": "small mixed div_t",
    "trap-bytes": "hashed saved part",
    "trap-container-of": "item opts",
    "trap-libc": "tm",
    "trap-prefix": "a hdr",
    "trap-qsort": "ent",
    "trap-union": "parts flex",
}


def check_verdicts(source, structs):
    verdicts = {struct.name.partition(".")[2]: struct.safe for struct in structs}
    expected = {name: name.startswith("ok_") for name in verdicts if name.startswith(("ok_", "no_"))}
    expected.update(dict.fromkeys(UNSAFE_IN_TRAPS.get(source.stem, "").split(), False))
    if source.stem.startswith("safe-"):
        expected = dict.fromkeys(re.findall(r"^struct (\w+) \{", source.read_text(), re.M), True)
        assert all(struct.packed_size < struct.size for struct in structs)
    assert expected and {name: verdicts[name] for name in expected} == expected


@pytest.mark.parametrize("level", ["O0", "O2"])
@pytest.mark.parametrize("release", [14, 22])
@pytest.mark.parametrize("source", PROGRAMS, ids=lambda path: path.stem)
def test_program_prints_the_same(llvm, source, release, level):
    bitcode = llvm(f"clang-{release}", f"-{level}", "-g", "-w", "-c", "-emit-llvm", source, "-o", "-")
    structs = describe_structs(pyir.loads(bitcode))
    if level == "O0":
        check_verdicts(source, structs)
    if not any(struct.safe for struct in structs):
        module = pyir.loads(bitcode)
        assert not apply_policy(module, shuffle(1)).changed
        assert pyir.dumps(module) == pyir.dumps(pyir.loads(bitcode))
        return
    expected = llvm(f"lli-{release}", "-O0", input=bitcode)
    for policy in (drop_dead_then(pack), shuffle(1)):
        module = pyir.loads(bitcode)
        apply_policy(module, policy)
        assert pyir.verify(module) == []
        assert llvm(f"lli-{release}", "-O0", input=pyir.dumps(module, format="bitcode")) == expected
