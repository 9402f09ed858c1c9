"""A text of a linked module in which pyir and llvm-link have no freedom."""

import re

import pyir
from pyir.ir.moving import move_to_end


def canonical(data):
    """Globals are sorted, and the numbers after the names of local ones are given afresh."""
    module = pyir.loads(data, name="linked")
    module.source_filename, module.metadata_kinds = "", []

    def bare(text):
        return re.sub(r"(\.\d+)+\b", "", text)

    symbols = sorted(module.globals, key=lambda each: (bare(each.name), re.sub(r"[!#@]\d+", "", bare(str(each)))))
    local = [each for each in symbols if each.is_local or each.linkage == "available_externally"]
    module.rename({each: f"{bare(each.name)}.local{number}" for number, each in enumerate(local)})
    for symbol in symbols:
        move_to_end(symbol)
    for name in sorted(module.named_metadata):
        module.named_metadata[name] = module.named_metadata.pop(name)
    return str(module)
