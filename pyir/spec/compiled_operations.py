"""Which operations a release can turn into a program that links and runs on the usual 64-bit targets."""

from __future__ import annotations

import re
from functools import cache

from . import code_generators, opcodes
from .availability import intrinsic_spans
from .code_generators import _FAILS, _OVER_64, _OVER_128, Change
from .intrinsic_changes import VECTOR_FORMS
from .releases import STILL

_TRIPLES = ("x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu")

# Beside `code_generators.OPERATIONS`, and in its form.
_GAPS = (
    # No target has the saturating forms, and PowerPC and SystemZ lack the plain ones too.
    Change("", STILL, _FAILS, rf"(fpto[su]i|[su]itofp)\b.*{_OVER_128}"),
    Change("", 9, _FAILS, r"masked\.(expandload|compressstore)\."),  # Unless the processor has them.
    Change("", 12, "takes its second argument for the last lane's number", r"get\.active\.lane\.mask\."),
    # Narrower integers are widened to `i128`, and wider ones crashed the code generator before 14.
    code_generators.OVERFLOW_RUNTIME._replace(touches=rf"smul\.(with\.overflow|fix\.sat)\.(v\d+)?{_OVER_64}"),
)


@cache
def is_compiled(operation: str, result: str, source: str, release: int) -> bool:
    """`operation` is an opcode, or an intrinsic's name with `llvm.` and no suffix. Types are spelled as suffixes."""
    name = operation.removeprefix("llvm.")
    if name == operation:
        exists = opcodes.OPERATIONS[name].exists_in(release)
    else:
        name, forms = f"{name}.{source}", VECTOR_FORMS.items() if source[0] == "v" else ()
        exists = any(span.has(release) for span in intrinsic_spans(f"llvm.{name}", release)) and all(
            form.exists_in(release) for pattern, form in forms if re.match(pattern, name)
        )
    return exists and not any(re.match(pattern, f"{name} {result} {source}") for pattern in _lacking(release))


@cache
def _lacking(release: int) -> list[str]:
    rows = (*code_generators.OPERATIONS, *_GAPS)
    return [row.touches for row in rows if any(row.is_undone(triple, STILL, release) for triple in _TRIPLES)]
