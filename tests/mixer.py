"""Generates small C and C++ programs that mix idioms which leave a struct's layout free with traps which observe it.

A program has up to three scenes. Each has structs with random fields, gets memory from an allocator, and passes
pointers along a route. Scenes often share those, so that an analysis has to tell their structs apart. A program prints
no address and nothing uninitialised, so its output depends only on its seed and its layouts.

The parts are in `mixes/`. Each starts with a line `== safe NAME TAGS` or `== trap NAME TAGS`, and may use:

    `x @ y`               one of the choices
    $A $B $C              the declarations of some fields, among which a1, a2 and a3 are integers, in that order
    $A_fill(p, k)         statements that set those fields, with values that grow with k
    $A_show(p)            statements that print them, except for any that are meant to be dead
    $S $fill $show        a struct with the fields $A, and functions that do the same
    $T $fill_t $show_t    likewise for $B
    $get $put $via        the scene's allocator and route
    $clear(p, n)          clears the padding if anything will see it, and perhaps otherwise
    $fn                   a function's linkage and attributes
    $named                the same for an allocator that may be given to --allocator
    $anything_else        a name that no other part has

The tags are `c++`, `heavy` (needs library headers), `rare` (is refused today, so is chosen seldom), `bytes` (prints a
struct's bytes), `pointers` (its blocks hold addresses, so their bytes must not be printed), `aliasing` (needs
-fno-strict-aliasing) and `nameable`.
"""

import random
import re
from math import prod
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("mixes")
KINDS = {"allocators": "allocator", "routes": "route", "holders": "holder", "uses": "use"}
PLAINEST = {"allocator": "malloc", "route": "direct", "holder": "heap", "use": "fields"}
INTEGERS = ("char", "short", "int", "long", "unsigned char", "long long")
WEIGHTS = {"c++": 3, "heavy": 0.25, "rare": 0.25}
NOINLINE = "__attribute__((noinline))"


class Part(NamedTuple):
    name: str
    kind: str
    is_trap: bool
    tags: frozenset
    text: str


class Program(NamedTuple):
    text: str
    options: tuple  # For clang.
    parts: tuple
    allocators: tuple
    deallocators: tuple


def _read_parts():
    for path in sorted(FOLDER.glob("*.txt")):
        for section in path.read_text().split("\n== ")[1:]:
            heading, _, text = section.partition("\n")
            verdict, name, *tags = heading.split()
            yield Part(name, KINDS.get(path.stem, "scene"), verdict == "trap", frozenset(tags), text)


PARTS = {part.name: part for part in _read_parts()}


def generate(seed, including=None, alone=False):
    """The program for a seed. It has the part named `including`, and if `alone`, only the plainest parts besides."""
    return _Mixer(seed, PARTS[including] if including else None, alone).program()


class _Mixer:
    def __init__(self, seed, wanted, alone):
        self.random = random.Random(seed)
        self.wanted, self.alone = wanted, alone
        self.cxx = (self.chance(0.35) and not alone) or (wanted is not None and "c++" in wanted.tags)
        self.chunks, self.parts, self.named = [], [], []
        self.placed = {"allocator": [], "route": []}
        self.numbers = iter(range(1, 1000))

    def chance(self, share):
        return self.random.random() < share

    def program(self):
        scenes = [self.scene() for _ in range(1 if self.alone else self.random.choice((1, 1, 2, 2, 3)))]

        def hooks(name):
            return [f"{name}_{number}();" for part, number in self.placed["allocator"] if f"${name}(" in part.text]

        calls = hooks("start")
        for number in scenes:
            calls += [f"run_{number}();", 'printf("\\n");', *hooks("turn")]
        main = "int main(void) {\n  " + " ".join(calls + hooks("end")) + "\n  return 0;\n}\n"
        tags = {tag for part in self.parts for tag in part.tags}
        options = ["-xc++", "-std=c++20", "-fsized-deallocation"] if self.cxx else ["-xc"]
        options += ["-fno-strict-aliasing"] * ("aliasing" in tags or self.chance(0.1))
        options += ["-fno-slp-vectorize"] * self.chance(0.8)  # A store of two fields at once makes a struct unsafe.
        options += ["-g"] * (self.chance(0.2) and "heavy" not in tags)
        options += ["-DHEAVY"] * ("heavy" in tags) + ["-Xclang", "-disable-O0-optnone"] * self.chance(0.5)
        text = "\n".join([(FOLDER / "prelude.h").read_text(), *self.chunks, main])
        allocators, deallocators = ([f"{name}_{number}" for number in self.named] for name in ("get", "drop"))
        names = tuple(part.name for part in self.parts)
        return Program(text, tuple(options), names, tuple(allocators), tuple(deallocators))

    def pick(self, kind, traps=0.0, without=None):
        if self.wanted is not None and self.wanted.kind == kind:
            part, self.wanted = self.wanted, None
            return part
        if self.alone or (kind == "route" and self.chance(0.6)):
            return PARTS[PLAINEST[kind]]
        is_trap = self.chance(traps)
        unfit = {without, None if self.cxx else "c++"}
        fit = [
            each for each in PARTS.values() if (each.kind, each.is_trap) == (kind, is_trap) and not each.tags & unfit
        ]
        return self.random.choices(fit, [prod(WEIGHTS.get(tag, 1) for tag in each.tags) for each in fit])[0]

    def shared(self, kind, traps=0.0, without=None):
        """An allocator or a route, and its number. It may be one that an earlier scene has."""
        earlier = [each for each in self.placed[kind] if without not in each[0].tags]
        if earlier and self.chance(0.8 if kind == "allocator" else 0.4):
            return self.random.choice(earlier)
        part, number = self.pick(kind, traps, without), next(self.numbers)
        named = "nameable" in part.tags and self.chance(0.7)
        self.named += [number] * named
        self.placed[kind].append((part, number))
        # Optimised code keeps the name and the parameters of a function only if other code could call it.
        self.add([part], number, {"named": 'extern "C" ' * self.cxx + NOINLINE} if named else {})
        return part, number

    def scene(self):
        stands_alone = self.wanted.kind == "scene" if self.wanted else self.chance(0.7 if self.cxx else 0.35)
        parts = [self.pick("scene", 0.3)] if stands_alone else [self.pick("use", 0.35), self.pick("holder")]
        tags = {tag for part in parts for tag in part.tags}
        # A second trap would hide the first.
        traps = 0 if parts[0].is_trap else 0.2
        allocator, source = self.shared("allocator", traps, "bytes" if "pointers" in tags else None)
        route = self.shared("route")[1]
        operators = "".join(
            f"static void *operator new{form}(size_t n) {{ return get_{source}(n); }} "
            f"static void operator delete{form}(void *p, size_t n) {{ put_{source}(p, n); }} "
            for form in ("", "[]")
        )
        names = {
            "get": f"get_{source}",
            "put": f"put_{source}",
            "via": f"via_{route}",
            "clear": "CLEAR" if "bytes" in tags | allocator.tags or self.chance(0.2) else "LEAVE",
            "NEW": operators if self.chance(0.35) else "",
        }
        number = next(self.numbers)
        self.add(parts, number, names)
        return number

    def add(self, parts, number, names):
        self.parts += parts
        text = "".join(f"// {part.kind}: {part.name}\n{part.text}" for part in parts)
        text = re.sub(r"`([^`]*)`", lambda found: self.random.choice(found[1].split("@")), text)
        for struct, fields, suffix in (("S", "A", ""), ("T", "B", "_t")):
            if re.search(rf"\${struct}\b", text):
                text = (
                    f"typedef struct ${struct.lower()} {{ ${fields} }} ${struct};\n"
                    f"$fn void $fill{suffix}(${struct} *p, int k) {{ ${fields}_fill(p, k); }}\n"
                    f"$fn void $show{suffix}(const ${struct} *p) {{ ${fields}_show(p); }}\n{text}"
                )
        text = "".join(self.fields(group) for group in "ABC" if f"${group}" in text) + text

        def expand(found):
            if found[1] in ("fn", "named") and found[1] not in names:
                return self.random.choice(("static", f"static {NOINLINE}", f"static {NOINLINE}", NOINLINE))
            return names.get(found[1], f"{found[1]}_{number}")

        self.chunks.append(re.sub(r"\$(\w+)", expand, text))

    def fields(self, group):
        """Macros that declare, fill and show some fields. Nearly always, there is padding to lose."""
        letter, choice = group.lower(), self.random.choice
        types = [choice(("char", "short", "int")), choice(("long", "long", "int")), choice(INTEGERS)]
        if self.chance(0.25):
            types[:2] = types[1::-1]
        rows = [(f"{type} {letter}{at};", [f"{letter}{at}"], True) for at, type in enumerate(types, 1)]
        before = ""
        for at in range(4, 4 + choice((1, 1, 2, 3))):
            name, type = f"{letter}{at}", choice(INTEGERS)
            declaration, leaves = self.random.choices(
                [
                    (f"{type} {name};", [name]),
                    (f"{choice(('float', 'double'))} {name};", [name]),
                    (f"{type} {name}[3];", [f"{name}[{index}]" for index in range(3)]),
                    (f"struct $inner_{name} {name};", [f"{name}.{each}" for each in "xyz"]),
                    (f"unsigned {name} : 7, {name}_too : 9;", [name, f"{name}_too"]),
                ],
                (8, 2, 3, 2, 1),
            )[0]
            if "$inner" in declaration:
                before += f"struct $inner_{name} {{ char x; {type} y; short z; }};\n"
            rows.insert(self.random.randrange(len(rows) + 1), (declaration, leaves, self.chance(0.5)))
        if self.cxx and self.chance(0.5):  # No derived class can then use padding at the end.
            rows.append((f"long {letter}9;", [f"{letter}9"], True))
        leaves = [leaf for _, each, _ in rows for leaf in each]
        stores = " ".join(f"(p)->{leaf} = k_ + {5 * at + 4};" for at, leaf in enumerate(leaves))
        shown = [f"(long)(p)->{leaf}" for _, each, is_read in rows if is_read for leaf in each]
        format = '"' + "%ld " * len(shown) + '"'
        return (
            f"{before}#define ${group} {' '.join(row[0] for row in rows)}\n"
            f"#define ${group}_fill(p, k) do {{ int k_ = (k) + one; {stores} }} while (0)\n"
            f"#define ${group}_show(p) printf({', '.join([format, *shown])})\n"
        )
