"""Writes `spec/intrinsic_releases.py` and `spec/processor_releases.py` from what each LLVM release says of itself.

    python tests/convert/make_tables.py RELEASES [LAST]

RELEASES/N/bin holds the `llvm-as` and `llc` of release N, and a late one's also holds `clang-N`. A release with no
shared library needs its static ones, and `g++` to link them. With LAST, what the tables say of later releases is kept,
which is quicker. It runs on 64-bit Linux.
"""

import ctypes
import json
import os
import re
import subprocess
import sys
import tempfile
import textwrap
from collections import defaultdict
from functools import cache
from itertools import count, groupby
from pathlib import Path

from pyir.spec import availability, intrinsic_releases, processor_releases
from pyir.spec.releases import BASELINE, DIALECTS, NEWEST, OLDEST

SPEC = Path(__file__).resolve().parents[2] / "pyir" / "spec"
# The code generators that read `target-cpu` and `target-features` from each function.
TRIPLES = {
    "aarch64": "aarch64-linux-gnu",
    "amdgcn": "amdgcn-amd-amdhsa",
    "arm": "arm-none-eabi",
    "hexagon": "hexagon",
    "loongarch": "loongarch64-linux-gnu",
    "mips": "mips64-linux-gnu",
    "powerpc": "powerpc64le-linux-gnu",
    "riscv": "riscv64-linux-gnu",
    "sparc": "sparcv9-linux-gnu",
    "systemz": "s390x-linux-gnu",
    "wasm": "wasm32",
    "x86": "x86_64-linux-gnu",
}
SPELLED_OUT = {"x86": "-march=", "aarch64": "-mcpu=", "riscv": "-mcpu="}
TARGET_PREFIXES = (
    "aarch64 amdgcn arm avr bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86 xcore".split()
)
BACK_ENDS = "AArch64 AMDGPU ARM Hexagon LoongArch Mips PowerPC RISCV Sparc SystemZ WebAssembly X86".split()
DESCRIBE = "_ZN4llvm9Intrinsic28getIntrinsicInfoTableEntriesE{}RNS_15SmallVectorImplINS0_13IITDescriptorEEE"
# For releases whose C interface knows no intrinsics.
STATIC_CALLS = {
    "IntrinsicGetName": "_ZN4llvm9Intrinsic7getNameENS0_2IDE",
    "GetIntrinsicDeclaration": "_ZN4llvm9Intrinsic14getDeclarationEPNS_6ModuleENS0_2IDENS_8ArrayRefIPNS_4TypeEEE",
}
# The kinds of descriptor for an overloaded type, and for a repeat of one. Later kinds derive a type from it.
OVERLOAD, NEW_OVERLOAD, NEW_REPEAT = 14, 19, 20
NEW_DESCRIPTORS_SINCE = 23
POINTER = r"(?:\w+|<[^<>]*>|\{\})(?: addrspace\((\d+)\))?\*+|\bptr(?: addrspace\((\d+)\))?"


class Library:
    """One release's C interface. Each needs a process of its own."""

    def __init__(self, release):
        self.release = release
        linked = subprocess.run(["ldd", tool_of(release, "llvm-as")], capture_output=True, text=True).stdout
        shared = re.search(r"/\S*libLLVM\S*", linked)
        self.dll = ctypes.CDLL(shared[0]) if shared else self.link()
        self.context = self("ContextCreate")

    def link(self):
        folder = tool_of(self.release, "llc").parents[1] / "lib"
        with tempfile.TemporaryDirectory() as scratch:
            core = ["-Wl,--whole-archive", "-lLLVMCore", "-Wl,--no-whole-archive"]
            rest = ["-lLLVMBinaryFormat", "-lLLVMSupport", "-lLLVMDemangle"]
            subprocess.run(["g++", "-shared", f"-L{folder}", *core, *rest, "-o", f"{scratch}/core.so"], check=True)
            return ctypes.CDLL(f"{scratch}/core.so", os.RTLD_LAZY)

    def __call__(self, name, *arguments, result=ctypes.c_void_p):
        function = getattr(self.dll, f"LLVM{name}", None) or getattr(self.dll, STATIC_CALLS[name])
        function.restype = result
        return function(*(ctypes.c_void_p(each) if isinstance(each, int) else each for each in arguments))

    def text(self, name, *arguments):
        return self(name, *arguments, result=ctypes.c_char_p).decode()

    def overloads(self, number):
        """The kind of each overloaded type, and whether scalars will do for them.

        The kinds are 0 for any, 1 integer, 2 float, 3 vector, 4 pointer and 5 vector of pointers.
        """
        entries = (ctypes.c_uint32 * (3 if self.release >= 11 else 2) * 512)()
        start, size = ctypes.addressof(entries), ctypes.sizeof(entries[0])
        has_ends = self.release < 7  # A vector had two more pointers where it now has two counts.
        vector = (ctypes.c_uint64 * 3)(start, start if has_ends else len(entries) << 32, start + size * len(entries))
        is_new = self.release >= NEW_DESCRIPTORS_SINCE
        describe = getattr(self.dll, DESCRIBE.format("j" if self.release >= 10 else "NS0_2IDE"))
        describe(*[(ctypes.c_uint64 * 8)()] * is_new, number, vector)  # Room for its result.
        used = entries[: (vector[1] - start) // size if has_ends else vector[1] & 0xFFFF]
        overload = OVERLOAD - (self.release < 11) - (self.release < 7)  # Before `bfloat`, and before `fp128`.
        if is_new:
            # A byte for the index, four bits for the element's kind, and four for "vector" or "scalar".
            found = {
                info & 0xFF: 3 if info >> 12 == 1 else (0, 1, 2, 4)[info >> 8 & 15]
                for kind, info, _ in used
                if kind == NEW_OVERLOAD
            }
        else:
            found = {info >> 3: info & 7 for kind, info, *_ in used if kind == overload and info & 7 < 5}
        kinds = [found.get(index, 5) for index in range(max(found, default=-1) + 1)]
        return kinds, all(kind <= (NEW_REPEAT if is_new else overload) for kind, *_ in used)

    def declaration(self, number, kinds, shape):
        """The full name and the type of an intrinsic, with sample types of this shape for its overloads."""
        integer, real = self("Int32TypeInContext", self.context), self("FloatTypeInContext", self.context)
        pointer = self("PointerType", self("Int8TypeInContext", self.context), 0)
        vectors = [self(shape or "VectorType", each, 4) for each in (integer, real, pointer)]
        integer, real = vectors[:2] if shape else (integer, real)
        samples = [integer, integer, real, vectors[0], pointer, vectors[2]]
        types = (ctypes.c_void_p * (len(kinds) + 2))(*(samples[kind] for kind in [*kinds, 5, 5]))
        module = self("ModuleCreateWithNameInContext", b"", self.context)
        function = self("GetIntrinsicDeclaration", module, number, types, len(kinds))
        type = (
            self("GlobalGetValueType", function)
            if self.release >= 8
            else self("GetElementType", self("TypeOf", function))
        )
        params = (ctypes.c_void_p * self("CountParamTypes", type, result=ctypes.c_uint))()
        self("GetParamTypes", type, params)
        words = [self.text("PrintTypeToString", each) for each in (self("GetReturnType", type), *params)]
        words += ["..."] * self("IsFunctionVarArg", type, result=ctypes.c_int)
        found = [self.text("GetValueName", function), *words]
        self("DisposeModule", module)
        return found

    def complaints(self, triple, processor):
        """What the code generator says when it is set up."""
        if self.release < BASELINE:
            return run(self.release, "llc", f"-mtriple={triple}", f"-mcpu={processor}").stderr.decode()

        def set_up():
            target = ctypes.c_void_p()
            if not self("GetTargetFromTriple", triple.encode(), ctypes.byref(target), 0, result=ctypes.c_int):
                self("CreateTargetMachine", target, triple.encode(), processor.encode(), b"", 0, 0, 0)

        return errors_of(set_up)

    def reading(self, text):
        """What the release prints of a module, if it accepts it."""

        def read():
            module, message = ctypes.c_void_p(), ctypes.byref(ctypes.c_void_p())
            buffer = self("CreateMemoryBufferWithMemoryRangeCopy", text.encode(), len(text), b"")
            if not self("ParseIRInContext", self.context, buffer, ctypes.byref(module), message, result=ctypes.c_int):
                if not self("VerifyModule", module, 2, message, result=ctypes.c_int):
                    os.write(2, self.text("PrintModuleToString", module).encode())

        if self.release < 8:
            printed = run(self.release, "opt", "-S", input=text.encode()).stdout.decode()
        else:
            printed = errors_of(read)
        yield "text", printed if "define void @f()" in printed else None

    def processors(self, maybe):
        """By family, the processors and the features. It may accept a processor in `maybe` that it does not list."""
        for name in (f"Initialize{each}Target{part}" for each in BACK_ENDS for part in ("Info", "", "MC")):
            if hasattr(self.dll, f"LLVM{name}"):
                self(name)
        for family, triple in TRIPLES.items():
            parts = self.complaints(triple, "help").partition("Available features")[::2]
            processors, features = (re.findall(r"^  (\S+) +- ", part, re.M) for part in parts)
            for name in set(maybe.get(family, ())) - set(processors) if processors and self.release >= BASELINE else ():
                if "not a recognized" not in self.complaints(triple, name):
                    processors.append(name)
            yield family, [processors, features]

    def intrinsics(self, _):
        size = ctypes.byref(ctypes.c_size_t())
        for number in count(1):
            name = self.text("IntrinsicGetName", number, size)
            kinds, takes_scalars = self.overloads(number)
            shapes = ["VectorType", "ScalableVectorType", *[""] * takes_scalars] if kinds else [""]
            shapes = [each for each in shapes if "Scalable" not in each or hasattr(self.dll, f"LLVM{each}")]
            yield name.removeprefix("llvm."), [kinds, [self.declaration(number, kinds, shape) for shape in shapes]]
            if name == "llvm.xcore.zext":  # The last: the interface has no count.
                return


def errors_of(job):
    """What a job writes to the standard error, in a process that need not survive it."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        os.dup2(writer, 2)
        job()
        os._exit(0)
    os.close(writer)
    with open(reader, errors="replace") as said:
        text = said.read()
    os.waitpid(child, 0)
    return text


def tool_of(release, tool):
    return Path(sys.argv[1], str(release), "bin", tool)


def run(release, tool, *arguments, input=b""):
    command = [tool_of(release, tool), *arguments]
    return subprocess.run(
        command, input=input, capture_output=True, env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    )


@cache
def server(release):
    command = [sys.executable, __file__, sys.argv[1], "serve", str(release)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(release, question, given=None):
    """Calls a method of the release's `Library`."""
    print(json.dumps([question, given]), file=server(release).stdin, flush=True)
    return json.loads(server(release).stdout.readline())


def serve(library):
    for question, given in map(json.loads, sys.stdin):
        print(json.dumps(dict(getattr(library, question)(given))), flush=True)


def opaque(type):
    return re.sub(POINTER, lambda m: f"ptr addrspace({m[1] or m[2]})" if m[1] or m[2] else "ptr", type)


def spelled(text, release):
    """A type or an intrinsic's name, with the release's kind of pointer."""
    return text if release <= BASELINE else re.sub(r"(p\d+)i8", r"\1", opaque(text))


def signature(entry):
    if entry is None:
        return None
    kinds, ((_, *types), *_) = entry
    return len(kinds), [opaque(each) for each in types]


def upgraded(release, declaration):
    """What the release prints of a call to an older intrinsic, or None if it rejects it."""
    name, result, *params = (spelled(each, release) for each in declaration)
    args = ", ".join(f"{each} {'!{}' if each == 'metadata' else 'zeroinitializer'}" for each in params if each != "...")
    text = f"declare {result} @{name}({', '.join(params)})\n"
    text += f"define void @f() {{\ncall {result} ({', '.join(params)}) @{name}({args})\nret void\n}}"
    if release >= 20:
        text = text.replace("x86_mmx", "<1 x i64>")
    return ask(release, "reading", text)["text"]


def reads(release, known, declaration):
    """Whether the release turns a call to an older intrinsic into something that it has."""
    text = upgraded(release, declaration)
    return text is not None and all(
        each in known
        or any(each[: dot.start()] in known and known[each[: dot.start()]][0] for dot in re.finditer(r"\.", each))
        for each in re.findall(r"declare .*@llvm\.([\w.]+)", text)
    )


def added_suffixes(name, release, old, new):
    """The suffixes that the release has, with `_` for each older one, if that is all that it changed."""
    if new is None or len(new[0]) <= len(old[0]) or len(new[1][0]) != len(old[1][0]):
        return None
    # The scalable sample comes first, as its suffixes cannot be taken for new ones.
    for declaration in sorted(old[1], key=lambda each: "vscale" not in str(each)):
        text = upgraded(release, declaration) or ""
        call = re.search(
            rf"@f\(\) {{\n  (%1 = )?call (.*) @llvm\.{re.escape(name)}\.([\w.]+)\((.*)\)\n  ret void", text
        )
        if (
            call
            and spelled(declaration[1], release) == call[2]
            and call[4].count(",") == ",".join(declaration[2:]).count(",")
        ):
            older = spelled(declaration[0], release).removeprefix(f"llvm.{name}").split(".")[1:]
            words = [older.pop(0) and "_" if older[:1] == [word] else word for word in call[3].split(".")]
            return None if older or any(re.search(r"nx|p\d+\D", word) for word in words) else words
    return None


def spans(entry_of):
    """Each run of releases that have the same entry, as (first, last)."""
    runs = [list(releases) for entry, releases in groupby(ASKED, entry_of) if entry]
    return [(releases[0], releases[-1]) for releases in runs]


def kept(text):
    """The rows of one of the present tables, as (label, name)."""
    return [(label, name) for label, names in availability._rows(text) for name in names]


def joined(rows, text):
    """Carries the spans that were asked about on into those that a present table has for later releases."""
    last, later = ASKED[-1], availability._spans(text)
    if last == NEWEST:
        return rows
    merged = defaultdict(list)
    for label, names in rows.items():
        first, end = label.split("-")
        for name in names:
            span = next((each for each in later.get(name, ()) if each.has(last) and end == str(last)), None)
            merged[f"{first}-{span.last}{'+' * span.is_upgraded}" if span else label].append(name)
    for label, name in kept(text):
        if int(label.split("-")[0]) > last:
            merged[label].append(name)
    return merged


def folded(names):
    """`a.b a.c` is written `a.{ b c }`."""
    words = []
    for head, group in groupby(sorted(names), lambda name: re.match(r"[^.]*\.?", name)[0]):
        group = list(group)
        shared = (
            os.path.commonpath([name.rpartition(".")[0].replace(".", "/") for name in group]).replace("/", ".") + "."
        )
        words += (
            group
            if len(group) < 3 or head[-1] != "."
            else [shared + "{", *folded(n[len(shared) :] for n in group), "}"]
        )
    return words


def table(name, sections):
    """A dictionary of texts, in each of which a row is a label, a colon and words."""
    lines = [f"{name} = {{"]
    for section, rows in sorted(sections.items()):
        lines.append(f'    "{section}": """')
        for label, words in sorted(rows.items()):
            row = f"{label}: {' '.join(words)}"
            lines += textwrap.wrap(row, 120, subsequent_indent=" ", break_on_hyphens=False, break_long_words=False)
        lines.append('""",')
    return "\n".join([*lines, "}\n"])


def intrinsic_tables():
    known = {release: ask(release, "intrinsics") for release in {*ASKED, NEWEST}}
    eras, pointees, suffixes = (defaultdict(lambda: defaultdict(list)) for _ in range(3))
    for name in sorted(set().union(*known.values())):
        target = name.split(".")[0] if name.split(".")[0] in TARGET_PREFIXES else ""
        short = name.removeprefix(f"{target}.")
        for first, last in spans(lambda release, name=name: signature(known[release].get(name))):
            kinds, declarations = known[last][name]
            is_read = last < ASKED[-1] and all(
                any(reads(later, known[later], each) for each in declarations)
                for later in {max(last + 1, BASELINE), NEWEST}
            )
            eras[target][f"{first}-{last}{'+' * is_read}"].append(short + "*" * bool(kinds))
            if target and last < ASKED[-1]:
                if words := added_suffixes(name, last + 1, known[last][name], known[last + 1].get(name)):
                    suffixes[target][f"{last + 1} {' '.join(words)}"].append(short)
        typed = next((known[each][name] for each in range(BASELINE, OLDEST - 1, -1) if name in known[each]), None)
        if target and typed:
            for position, type in enumerate(typed[1][0][1:]):
                pointee = re.sub(r"( addrspace\(\d+\))?\*$", "", type)
                if pointee not in (type, "i8"):
                    # An overloaded intrinsic's pointee follows the type of its data.
                    sample = {"<4 x i32>": "data", "<4 x float>": "data", "i32": "element", "float": "element"}
                    shapes = [each[1 + position] for each in typed[1]]
                    follows = len(set(shapes)) > 1 or (len(shapes) > 1 and 3 in typed[0])
                    pointees[target][f"{position} {sample.get(pointee, pointee) if follows else pointee}"].append(short)
    for target, text in intrinsic_releases.RELEASES.items():
        eras[target] = joined(eras[target], text)
    for target, text in intrinsic_releases.SUFFIXES.items():
        for label, name in kept(text):
            if int(label.split()[0]) > ASKED[-1]:
                suffixes[target][label].append(name)
    return [
        table(title, {target: {label: folded(names) for label, names in rows.items()} for target, rows in each.items()})
        for title, each in (("RELEASES", eras), ("POINTEES", pointees), ("SUFFIXES", suffixes))
    ]


def features_of(processor, target):
    triple = TRIPLES[target]
    for each in (triple, triple.replace("x86_64", "i686").replace("riscv64", "riscv32")):
        options = [f"--target={each}", SPELLED_OUT[target] + processor, "-xc", "-", "-S", "-emit-llvm", "-o", "-"]
        release = next(each for each in reversed(DIALECTS) if tool_of(each, f"clang-{each}").exists())
        text = run(release, f"clang-{release}", *options, input=b"void f(void) {}").stdout.decode()
        if found := re.search(r'"target-features"="([^"]*)"', text):
            return [feature[1:] for feature in found[1].split(",") if feature[0] == "+"]
    return []


def processor_tables():
    processors, features, implied = (defaultdict(lambda: defaultdict(list)) for _ in range(3))
    listed = [ask(release, "processors", {}) for release in ASKED]
    maybe = {target: [name for each in listed for name in each[target][0]] for target in TRIPLES}
    accepted = {release: ask(release, "processors", maybe) for release in ASKED}
    for target in TRIPLES:
        known = {release: [set(names) for names in accepted[release][target]] for release in ASKED}
        for index, rows in enumerate((processors[target], features[target])):
            for name in sorted(set().union(*(each[index] for each in known.values()))):
                for first, last in spans(
                    lambda release, name=name, index=index, known=known: name in known[release][index]
                ):
                    rows[f"{first}-{last}"].append(name)
        processors[target] = joined(processors[target], processor_releases.PROCESSORS[target])
        features[target] = joined(features[target], processor_releases.FEATURES[target])
        earlier = availability._rows(processor_releases.FEATURES_OF_PROCESSORS.get(target, ""))
        found = {name: each for names, each in earlier for name in names.split() if ASKED[-1] < NEWEST}
        newer = {name for label, names in processors[target].items() if label != f"{OLDEST}-{NEWEST}" for name in names}
        alike = defaultdict(list)
        for name in sorted(newer) if target in SPELLED_OUT else ():
            alike[tuple(found.get(name) or features_of(name, target))].append(name)
        implied[target] |= {" ".join(names): each for each, names in alike.items() if each}
    implied = {target: rows for target, rows in implied.items() if rows}
    return [table("PROCESSORS", processors), table("FEATURES", features), table("FEATURES_OF_PROCESSORS", implied)]


def write(name, summary, tables):
    head = f'"""{summary}\n\nWritten by `tests/convert/make_tables.py`, and read through `availability`.\n"""\n'
    (SPEC / name).write_text("\n".join([head, *tables]))


if __name__ == "__main__":
    if sys.argv[2:3] == ["serve"]:
        serve(Library(int(sys.argv[3])))
    else:
        ASKED = range(OLDEST, int(sys.argv[2]) + 1) if sys.argv[2:] else DIALECTS
        write("processor_releases.py", "Which processors and features each release knows.", processor_tables())
        write("intrinsic_releases.py", "Which intrinsics each release has, by target.", intrinsic_tables())
