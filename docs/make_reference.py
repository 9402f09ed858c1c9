"""Writes reference.md from the docstrings of pyir's public names: `python docs/make_reference.py`.

It reads the sources and imports none of them, so the page is the same whichever build is installed.
"""

import ast
import inspect
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "reference.md"
PACKAGES = [
    "pyir",
    *(f"pyir.{name}" for name in ("ir", "analysis", "transform", "reduction", "containers", "bitstream", "running")),
    *sorted(f"pyir.tools.{path.parent.name}" for path in ROOT.glob("pyir/tools/*/__init__.py")),
]
# `pyir.ir` is too large for one section. Each subject lists the modules that define its names.
IR_SUBJECTS = {
    "Modules and globals": "module module_flags module_asm globals function block",
    "Values and constants": "values python_values constants",
    "Types": "type_table types datalayout",
    "Instructions": "instruction opcodes instructions control",
    "Building": "builder conditionals",
    "Attributes": "attributes",
    "Metadata and debug info": "metadata debug_builder",
}
OTHER_SUBJECT = "Copying and editing"
INTRODUCTION = """\
# Reference

This page lists every public name with the text that `help()` shows for it. [The Python API](api.md) explains them by
topic. A class also has the members of its base class. A member without parentheses is a property, and "assignable"
marks those that you can set.

The page is generated. To change it, edit the docstring and run `python docs/make_reference.py`.
"""


class Definition(NamedTuple):
    """A class, function or assignment. `doc` is its docstring, or for an assignment the string that follows it."""

    module: str
    name: str
    node: ast.stmt
    doc: str


def path_of(module):
    path = ROOT.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def tree_of(module):
    return ast.parse(path_of(module).read_text(encoding="utf-8"))


def decorators(node):
    return [ast.unparse(each) for each in getattr(node, "decorator_list", ())]


def definitions(module, body):
    """What a module or class defines, by name. A setter belongs to its property. Of overloads, the last counts."""
    found = {}
    for node, after in zip(body, [*body[1:], None]):
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            if not any(each.endswith((".setter", ".deleter")) for each in decorators(node)):
                found[node.name] = Definition(module, node.name, node, ast.get_docstring(node) or "")
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            has_doc = isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
            doc = inspect.cleandoc(after.value.value) if has_doc else ""
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            for each in getattr(target, "elts", [target]):
                found[ast.unparse(each)] = Definition(module, ast.unparse(each), node, doc)
    return found


@cache
def resolve(module, name):
    """Follows imports to a name's definition. It is None for a module, and for what pyir does not define."""
    body = tree_of(module).body
    if found := definitions(module, body).get(name):
        return found
    package = module.split(".") if path_of(module).stem == "__init__" else module.split(".")[:-1]
    for node in (each for top in body for each in (top.body if isinstance(top, ast.If) else [top])):
        if isinstance(node, ast.ImportFrom) and node.level and node.module:
            for alias in node.names:
                if (alias.asname or alias.name) == name:
                    return resolve(".".join([*package[: len(package) + 1 - node.level], node.module]), alias.name)
    return None


@cache
def exports(package):
    names = ast.literal_eval(resolve(package, "__all__").node.value)
    return {name: resolve(package, name) for name in names if resolve(package, name)}


@cache
def homes():
    """The full name of each public definition. One that `pyir` repeats from `pyir.ir` is listed under the latter."""
    order = sorted(PACKAGES, key=lambda package: package != "pyir.ir")
    return {each: f"{package}.{name}" for package in reversed(order) for name, each in exports(package).items()}


def bases(owner):
    return [base for each in owner.node.bases if (base := resolve(owner.module, ast.unparse(each)))]


def public_bases(owner):
    return [each for base in bases(owner) for each in ([base] if base in homes() else public_bases(base))]


def members(owner):
    """A class's own members, and those that it inherits from classes with no entry of their own."""
    found = {}
    for base in bases(owner):
        if base not in homes():
            found |= members(base)
    return found | definitions(owner.module, owner.node.body)


def methods(owner):
    """The public methods and properties of a class."""
    return [each for name, each in members(owner).items() if name[0] != "_" and isinstance(each.node, ast.FunctionDef)]


def parameters(function):
    text = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(function.args))
    return re.sub(r"(: [^=:]+)=", r"\1 = ", text)


def signature(name, function):
    result = re.sub(r"\b(data|control|builtins)\.", "", ast.unparse(function.returns))
    if any(each.endswith("property") for each in decorators(function)):
        return f"{name}: {result}"
    return f"{name}({parameters(function).replace('builtins.', '')}) -> {result}"


def link(definition):
    return f"[`{definition.name}`](#{homes()[definition].replace('.', '').lower()})"


def markdown(doc):
    """A docstring is Markdown already, but for angle brackets outside code."""
    return re.sub(r"(`[^`]*`|^    .*$)|<", lambda match: match[1] or "&lt;", doc, flags=re.M)


def is_assignable(method):
    return any(
        f"{method.name}.setter" in decorators(node)
        for owner in tree_of(method.module).body
        if isinstance(owner, ast.ClassDef) and method.node in owner.body
        for node in owner.body
    )


def describe_class(owner):
    inside = members(owner)
    public = {name: each.node for name, each in inside.items() if name[0] != "_"}
    outside = [ast.unparse(each) for each in owner.node.bases if not resolve(owner.module, ast.unparse(each))]
    above = [*map(link, public_bases(owner)), *(f"`{each}`" for each in outside if not each.startswith("Generic"))]
    call = f"({parameters(inside['__init__'].node)})" if "__init__" in inside else ""
    yield f"`class {owner.name}{call}`" + (f", a subclass of {' and '.join(above)}" if above else "")
    yield markdown(owner.doc)
    fields = [
        f"`{name}: {ast.unparse(each.annotation)}`" for name, each in public.items() if isinstance(each, ast.AnnAssign)
    ]
    if fields:
        yield f"Fields: {', '.join(fields)}."
    if assigned := [f"`{name}`" for name, each in public.items() if isinstance(each, ast.Assign)]:
        yield f"Members: {', '.join(assigned)}."
    items = []
    for method in methods(owner):
        notes = ["assignable"] * is_assignable(method)
        notes += ["called on the class"] * bool({"classmethod", "staticmethod"} & {*decorators(method.node)})
        doc = re.sub(r"\n(?=.)", "\n  ", markdown(method.doc))
        items.append(f"- `{signature(method.name, method.node)}`{''.join(f' ({each})' for each in notes)}\\\n  {doc}")
    if items:
        yield "\n".join(items)


def describe(definition):
    """The paragraphs of one entry."""
    yield f"### {homes()[definition]}"
    if isinstance(definition.node, ast.ClassDef):
        yield from describe_class(definition)
        return
    if isinstance(definition.node, ast.FunctionDef):
        yield f"`{signature(definition.name, definition.node)}`"
    yield markdown(definition.doc)


def sections():
    """Each section's title, with its definitions."""
    found = {}
    for package in PACKAGES:
        own = [each for name, each in exports(package).items() if homes()[each] == f"{package}.{name}"]
        if package != "pyir.ir":
            found[f"Package {package}"] = own
            continue
        own.sort(key=lambda each: each.node.lineno)
        for subject, modules in IR_SUBJECTS.items():
            chosen = [each for module in modules.split() for each in own if each.module.endswith(f".{module}")]
            found[f"IR: {subject}"] = chosen
            own = [each for each in own if each not in chosen]
        found[f"IR: {OTHER_SUBJECT}"] = sorted(own, key=lambda each: each.name)
    return found


def page():
    index, entries = ["| Section | Names |", "|---|---|"], []
    for title, listed in sections().items():
        anchor = re.sub(r"[.:]", "", title).lower().replace(" ", "-")
        index.append(f"| [{title}](#{anchor}) | {', '.join(map(link, listed))} |")
        entries += [f"## {title}", *(paragraph for each in listed for paragraph in describe(each))]
    return "\n\n".join([INTRODUCTION.strip(), "\n".join(index), *entries]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
