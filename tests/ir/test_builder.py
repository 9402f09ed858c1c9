"""The builder makes every instruction."""

import pytest

import pyir
from pyir import ir
from pyir.spec.opcodes import OPERATIONS


def arithmetic(module):
    types = module.types
    pair = types.struct([types.i32, types.array(types.i8, 4)])
    function = module.add_function("compute", types.function(types.i32, [types.i32, types.double, types.ptr]))
    number, real, pointer = function.args
    entry, middle, jump, dead, done = (function.add_block(name) for name in ("entry", "middle", "jump", "dead", "done"))
    build = ir.Builder(entry)
    for row in OPERATIONS.values():
        if row.group in ("integer", "float"):
            build.binary(row.opcode, number if row.group == "integer" else real, 2)
    build.fneg(real, flags=ir.Flag.FAST)
    build.freeze(number)
    build.sext(build.trunc(build.zext(number, types.i64), types.i8), types.i16)
    build.fpext(build.fptrunc(real, types.float), types.fp128)
    build.uitofp(build.fptoui(real, types.i8), types.half)
    build.bitcast(build.sitofp(build.fptosi(real, types.i8), types.float), types.i32)
    build.addrspacecast(build.inttoptr(build.ptrtoint(pointer, types.i64), types.ptr), types.pointer(None, 1))
    build.ptrtoaddr(pointer, types.i64)
    slot = build.alloca(pair)
    build.store(build.insertvalue(build.load(pair, slot), 7, [1, 2]), slot, volatile=True)
    build.gep(pair, slot, [0, 1, number], flags=ir.Flag.INBOUNDS)
    build.extractvalue(build.cmpxchg(slot, 0, number, weak=True), 1)
    build.atomicrmw("umax", slot, number, ordering="acquire")
    build.fence("release", sync_scope="singlethread")
    vector = build.insertelement(ir.zero(types.vector(types.i32, 4)), number, 1)
    build.extractelement(build.shufflevector(vector, None, [1, None]), 0)
    build.va_arg(pointer, types.i32)
    picked = build.select(build.fcmp("olt", real, 0.5), number, -1)
    build.cond_br(build.icmp("eq", pointer, None), middle, done)
    build.move_to(middle)
    build.switch(number, jump, [(1, dead)])
    ir.Builder(jump).indirectbr(pointer, [dead])
    fallthrough = function.add_block("fallthrough")
    ir.Builder(dead).callbr(ir.InlineAsm(types.function(types.void), "", "!i"), [], fallthrough, [done])
    ir.Builder(fallthrough).unreachable()
    build.move_to(done)
    build.ret(build.phi(types.i32, [(picked, entry), (0, dead)]))


def exceptions(module):
    types = module.types
    may_throw = module.declare("may_throw", types.function(types.void, [types.ptr]))
    for name in ("itanium", "windows"):
        function = module.add_function(name, types.function(types.void))
        function.personality = module.declare(f"{name}_personality", types.function(types.i32, vararg=True))
        entry, failed, done = (function.add_block() for _ in range(3))
        build = ir.Builder(entry)
        build.invoke(may_throw, [build.string("hello")], done, failed)
        ir.Builder(done).ret()
        build.move_to(failed)
        if name == "itanium":
            build.resume(build.landingpad(types.struct([types.ptr, types.i32]), [ir.zero(types.ptr)], cleanup=True))
            continue
        handler, cleanup = function.add_block(), function.add_block()
        switch = build.catchswitch(None, [handler], cleanup)
        build.move_to(handler)
        build.catchret(build.catchpad(switch), done)
        build.move_to(cleanup)
        pad = build.cleanuppad()
        build.call(may_throw, [None], bundles=[("funclet", [pad])])
        build.cleanupret(pad)


@pytest.fixture(scope="module")
def everything():
    module = ir.Module()
    arithmetic(module)
    exceptions(module)
    return module


def test_every_opcode_is_built_and_valid(everything):
    assert {each.opcode for function in everything.functions for each in function.instructions} == set(ir.Opcode)
    assert pyir.verify(everything) == []


def test_llvm_accepts_it_in_both_forms(everything, llvm):
    from_text = llvm("llvm-dis-22", input=llvm("llvm-as-22", input=pyir.dumps(everything)))
    from_bitcode = llvm("llvm-dis-22", input=llvm("opt-22", "-o", "-", input=pyir.dumps(everything, format="bitcode")))
    assert from_text[from_text.index(b"\n@") :] == from_bitcode[from_bitcode.index(b"\n@") :]


def test_a_flag_newer_than_the_dialect_is_refused():
    module = ir.Module(dialect=14)
    function = module.add_function("f", module.types.function(module.types.void, [module.types.i32]))
    with pytest.raises(pyir.IRError, match="LLVM 14"):
        ir.Builder(function.add_block()).or_(function.args[0], 1, flags=ir.Flag.DISJOINT)
    assert not function.args[0].is_used


def test_typed_pointers_get_their_pointees():
    module = ir.Module(dialect=14)
    types = module.types
    build = ir.Builder(module.add_function("f", types.function(types.void)).add_block())
    pair = types.struct([types.i8, types.double])
    field = build.gep(pair, build.alloca(pair), [0, 1])
    assert str(field.type) == "double*"
    with pytest.raises(pyir.IRError, match="pointer to i8"):
        build.load(types.i8, field)
