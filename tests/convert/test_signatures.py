"""Pointee types that are taken from another module."""

import pytest

import pyir

QIR = """
%Qubit = type opaque
%Result = type opaque
%Array = type opaque
%Tuple = type opaque
declare void @h(%Qubit*)
declare void @mz(%Qubit*, %Result*)
declare %Qubit* @allocate()
declare i8* @element(%Array*, i64)
declare void @record(%Result*, i8*)
declare void @create([1 x void (%Tuple*)*]*)
"""


def converted(text, *libraries, release=14):
    module = pyir.convert(pyir.loads(text), release, signatures=[pyir.loads(each) for each in libraries])
    assert pyir.verify(module) == []
    return module


@pytest.fixture
def convert(llvm):
    def run(text, *libraries):
        printed = str(converted(text, *libraries))
        llvm("llvm-as-14", "-o", "-", input=printed)
        return printed

    return run


def test_constants_are_spelled_as_typed_tools_expect(convert):
    text = convert(
        """
        @label = internal constant [3 x i8] c"r0\\00"
        define void @program() {
          call void @mz(ptr inttoptr (i64 1 to ptr), ptr writeonly null)
          call void @record(ptr null, ptr @label)
          ret void
        }
        declare void @mz(ptr, ptr writeonly)
        declare void @record(ptr, ptr)
        """,
        QIR,
    )
    assert "@mz(%Qubit* inttoptr (i64 1 to %Qubit*), %Result* writeonly null)" in text
    assert "@record(%Result* null, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @label, i32 0, i32 0))" in text
    assert "%Qubit = type opaque" in text and "%Array" not in text


FLOWING = """
%pair = type { i64, ptr }
@kept = internal global ptr null
@table = internal constant [1 x ptr] [ptr @wrapper]
define internal void @wrapper(ptr %tuple) {
  ret void
}
define internal ptr @either(i1 %c, ptr %a, ptr %b) {
  %s = select i1 %c, ptr %a, ptr %b
  ret ptr %s
}
define void @program(i1 %c, ptr %box, ptr %many, i64 %i) {
entry:
  %slot = alloca ptr
  %q = call ptr @allocate()
  store ptr %q, ptr %slot
  store ptr %q, ptr @kept
  %field = getelementptr %pair, ptr %box, i32 0, i32 1
  store ptr %q, ptr %field
  %nth = getelementptr ptr, ptr %many, i64 %i
  %other = load ptr, ptr %nth
  br i1 %c, label %more, label %end
more:
  %again = load ptr, ptr %slot
  br label %end
end:
  %p = phi ptr [ null, %entry ], [ %again, %more ]
  %r = call ptr @either(i1 %c, ptr %p, ptr %other)
  call void @h(ptr %r)
  call void @create(ptr @table)
  ret void
}
declare ptr @allocate()
declare void @h(ptr)
declare void @create(ptr)
"""


@pytest.mark.parametrize("typed_first", [False, True])
def test_types_flow_into_the_code(convert, typed_first):
    text = convert(str(pyir.convert(pyir.loads(FLOWING), 14)) if typed_first else FLOWING, QIR)
    assert "bitcast" not in text
    assert "%pair = type { i64, %Qubit* }" in text
    assert "%Qubit* @either(i1 %c, %Qubit* %a, %Qubit* %b)" in text
    assert "@wrapper(%Tuple* %tuple)" in text


def test_other_declarations_and_local_namesakes_keep_their_types(convert):
    text = convert(
        """
        define internal void @h(i32 %n) {
          %q = call ptr @allocate()
          call void @free(ptr %q)
          ret void
        }
        declare ptr @allocate()
        declare void @free(ptr)
        """,
        QIR,
    )
    assert "declare void @free(i8*)" in text and "@h(i32 %n)" in text


USES_NODE = """
%node = type { i32, ptr }
define ptr @next(ptr %n) {
  %at = getelementptr %node, ptr %n, i32 0, i32 1
  %next = load ptr, ptr %at
  call void @visit(ptr %next)
  ret ptr %next
}
declare void @visit(ptr)
"""


@pytest.mark.parametrize("body", ["{ i32, %node* }", "opaque"])
def test_a_struct_of_the_same_name_and_shape_is_shared(convert, body):
    text = convert(USES_NODE, f"%node = type {body}\ndeclare void @visit(%node*)")
    assert "%node = type { i32, %node* }" in text and text.count(" = type ") == 1 and "bitcast" not in text


def test_in_a_clash_the_signatures_keep_the_name(convert):
    text = convert(USES_NODE, "%node = type { double }\ndeclare void @visit(%node*)")
    assert "%node = type { double }" in text and "declare void @visit(%node*)" in text
    assert text.count(" = type ") == 2


def test_the_first_of_several_files_counts_and_they_share_their_structs(convert):
    text = convert(
        "declare void @h(ptr)\ndeclare void @x(ptr)",
        QIR,
        "%Qubit = type opaque\ndeclare void @h(i32*)\ndeclare void @x(%Qubit*)",
    )
    assert "@h(%Qubit*)" in text and "@x(%Qubit*)" in text


def test_aggregates_variables_and_typed_attributes(convert):
    text = convert(
        """
        %mine = type { i64, ptr }
        @current = external global ptr
        @table = external global [0 x i32]
        define { i64, ptr } @f(ptr %m) {
          %pair = call { i64, ptr } @get(ptr byval(%mine) %m)
          %q = extractvalue { i64, ptr } %pair, 1
          store ptr %q, ptr @current
          ret { i64, ptr } %pair
        }
        declare { i64, ptr } @get(ptr byval(%mine))
        """,
        """
        %Qubit = type opaque
        %theirs = type { i64, %Qubit* }
        @current = global %Qubit* null
        @table = global [4 x i32] zeroinitializer
        declare { i64, %Qubit* } @get(%theirs* byval(%theirs))
        """,
    )
    assert "declare { i64, %Qubit* } @get(%theirs* byval(%theirs))" in text
    assert "store %Qubit* %q, %Qubit** @current" in text and "@table = external global [4 x i32]" in text


@pytest.mark.parametrize(
    ("ours", "theirs", "message"),
    [
        ("declare i32 @f(ptr)", "declare i64 @f(float*)", r"@f has type i32 \(ptr\), but type i64 \(float\*\) in"),
        ("declare void @f(ptr)", "declare void @f(i8 addrspace(1)*)", r"void \(ptr\), but .* addrspace"),
        ("declare void @f(ptr, ...)", "declare void @f(i8*)", r"void \(ptr, \.\.\.\), but"),
        ("declare void @f(ptr)", "@f = global i8* null", r"void \(ptr\), but type i8\*"),
        ("@v = global ptr null", "@v = addrspace(1) global i8* null", "address space 0, but address space 1"),
        ("declare void @f(ptr byval(i64))", "declare void @f(i32* byval(i32))", r"byval\(i64\).*byval\(i32\)"),
        ("declare void @f(ptr)", "declare void @f(i32* byval(i32))", r"'ptr' as parameter 1, but 'i32\* byval"),
        ("declare void @f(ptr)", "declare void @f(ptr)", "have opaque pointers"),
    ],
)
def test_what_differs_by_more_than_pointees_is_refused(ours, theirs, message):
    with pytest.raises(pyir.Refusal, match=message):
        converted(ours, theirs)


def test_only_a_release_with_typed_pointers_takes_signatures():
    assert converted("declare void @h(ptr)", QIR, release=15).typed_pointers
    with pytest.raises(pyir.Refusal, match="only opaque pointers"):
        converted("declare void @h(ptr)", QIR, release=16)


def test_the_command_takes_several_files_and_replaces_none(cli, tmp_path):
    (source := tmp_path / "in.ll").write_text("declare void @h(ptr)\ndeclare void @g(ptr)")
    (first := tmp_path / "qir.ll").write_text(QIR)
    pyir.save(pyir.loads("declare void @g(float*)"), second := tmp_path / "g.bc")
    command = ["convert", source, "--llvm", "14", "--signatures", first, "--signatures", second]
    text = cli(*command).stdout.decode()
    assert "@h(%Qubit*)" in text and "@g(float*)" in text
    assert "@h(%Qubit*)" in str(pyir.convert(pyir.load(source), 14, signatures=pyir.load(first)))
    assert b"would replace the input" in cli(*command, "-o", first).stderr
    assert first.read_text() == QIR
