"""One pytest-benchmark group for each kernel, compiled beside uncompiled."""

import pytest

import pyir

SYMBOLS, DESCRIPTORS, USES = 100_000, 10_000, 50_000


@pytest.fixture(scope="module")
def text():
    body = "".join(f"  %v{n + 1} = add nsw i32 %v{n}, {n}\n" for n in range(100))
    return "".join(f"define i32 @f{n}(i32 %v0) {{\n{body}  ret i32 %v100\n}}\n" for n in range(50)).encode()


@pytest.fixture(scope="module")
def bitcode(text):
    return pyir.dumps(pyir.loads(text), format="bitcode")


@pytest.mark.benchmark(group="bit cursor")
def test_cursor(benchmark, part, bitcode):
    stream = part(".bitstream")

    def count_records():
        framing = stream.read_framing(bitcode)
        cursor, depth, records = framing.enter(framing.modules[0].module), 1, 0
        while depth:
            code = cursor.advance()
            if code == stream.BLOCK:
                cursor.enter()
            depth += (code == stream.BLOCK) - (code == stream.END)
            records += code >= 0
        return records

    assert benchmark(count_records) > 10_000


@pytest.mark.benchmark(group="bit cursor")
def test_all_construct_reader(benchmark, bitcode):
    assert benchmark.pedantic(pyir.bitstream.read_blocks, (bitcode,), rounds=2) == pyir.bitstream.scan_blocks(bitcode)


@pytest.mark.benchmark(group="lexer")
def test_lexer(benchmark, part, text):
    assert len(benchmark(part("._fast.lexer").tokenize, text)) > 40_000


@pytest.fixture
def arguments(part):
    """Two arguments, the first of which has many uses."""
    body = "".join(f"  %v{n} = add i32 %a, {n}\n" for n in range(USES))
    return part().loads(f"define void @f(i32 %a, i32 %b) {{\n{body}  ret void\n}}").functions["f"].args


@pytest.mark.benchmark(group="use-list walking")
def test_walk_uses(benchmark, arguments):
    assert len(benchmark(lambda: arguments[0].uses)) == USES


@pytest.mark.benchmark(group="use-list replacement")
def test_replace_uses(benchmark, arguments):
    first, second = arguments

    def there_and_back():
        first.replace_all_uses_with(second)
        second.replace_all_uses_with(first)

    benchmark(there_and_back)
    assert len(first.uses) == USES


@pytest.mark.benchmark(group="name table")
def test_rename_by_descriptors(benchmark, part):
    rewrite, module = part(".tools.rewrite_symbols"), part(".ir").Module()
    for n in range(SYMBOLS):
        module.add_function(f"f{n}", module.types.function(module.types.void))
    names = [(f"f{n}", f"g{n}") for n in range(0, SYMBOLS, SYMBOLS // DESCRIPTORS)]
    descriptors = [rewrite.Literal("function", old, new) for old, new in names]
    assert len(benchmark(rewrite.rewrite_module, module, descriptors, dry_run=True).renamed) == DESCRIPTORS


@pytest.mark.benchmark(group="struct layout")
def test_struct_layout(benchmark, part):
    layout_of = part("._fast.layout").StructLayout
    sizes = [1 << n % 4 for n in range(200)]

    def lay_out_and_look_up():
        layout = layout_of(sizes, sizes)
        return [layout.field_at(offset) for offset in layout.offsets]

    assert benchmark(lay_out_and_look_up) == list(range(200))


@pytest.mark.benchmark(group="tables and text buffer")
@pytest.mark.parametrize("format", ["text", "bitcode"])
def test_numbering(benchmark, part, text, format):
    package = part()
    assert benchmark(package.dumps, package.loads(text), format=format)
