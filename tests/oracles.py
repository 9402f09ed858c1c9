"""Where each release's own tools are."""

import os
import shutil


def find_tool(tool):
    """`llvm-as-17` is on the path, or is `17/bin/llvm-as` in ORACLES, the folder that `shared/oracles` fills."""
    name, _, release = tool.rpartition("-")
    folder = os.path.join(os.environ.get("ORACLES", ""), release, "bin")
    return shutil.which(tool) or shutil.which(tool, path=folder) or shutil.which(name, path=folder)
