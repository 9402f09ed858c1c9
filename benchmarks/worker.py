"""Runs one job in a process of its own and prints its CPU time: `worker.py JOB INPUT WARM_UP SCRATCH`.

The job first runs on a tiny input, so that imports are not timed.
"""

import gc
import os
import sys
import time
from pathlib import Path


def load(path, scratch):
    import pyir

    return pyir.load(path)


def load_ten_times(path, scratch):
    return [load(path, scratch) for _ in range(10)]


def load_and_save(suffix):
    def job(path, scratch):
        import pyir

        module = pyir.load(path)
        pyir.save(module, scratch / f"out{suffix}")
        return module

    return job


def walk(module):
    count = 0
    for function in module.functions:
        for block in function.blocks:
            for instruction in block.instructions:
                for _ in instruction.operands:
                    count += 1
    return module, count


def visit(path, scratch):
    return walk(load(path, scratch))


def visit_with_llvmlite(path, scratch):
    import llvmlite.binding

    return walk(llvmlite.binding.parse_bitcode(path.read_bytes()))


def rename(path, scratch):
    from pyir.tools.rewrite_symbols import rewrite_file

    return rewrite_file(path, scratch / "out.bc", [scratch / "map.yaml"])


def load_one_function(path, scratch):
    import pyir

    module = pyir.load(path, lazy=True)
    defined = [function for function in module.functions if not function.is_declaration]
    return list(defined[len(defined) // 2].instructions)


JOBS = {
    "load": load,
    "ten": load_ten_times,
    "print": load_and_save(".ll"),
    "write": load_and_save(".bc"),
    "visit": visit,
    "llvmlite": visit_with_llvmlite,
    "rename": rename,
    "lazy": load_one_function,
}

if __name__ == "__main__":
    job, (path, warm_up, scratch) = JOBS[sys.argv[1]], map(Path, sys.argv[2:])
    job(warm_up, scratch)
    gc.collect()
    start = time.process_time()
    kept = job(path, scratch)
    gc.collect(1)  # What the job put off, the next allocations would pay for.
    print(time.process_time() - start, flush=True)
    os._exit(0)  # Freeing the module is not part of any job.
