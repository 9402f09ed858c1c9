"""Runs one job in a process of its own and prints its CPU time: `worker.py JOB INPUT WARM_UP`.

The job first runs on a tiny input, so that imports are not timed.
"""

import gc
import os
import sys
import time
from pathlib import Path


def load(path):
    import pyir

    return pyir.load(path)


def load_one_function(path):
    import pyir

    module = pyir.load(path, lazy=True)
    defined = [function for function in module.functions if not function.is_declaration]
    return list(defined[len(defined) // 2].instructions)


JOBS = {"load": load, "lazy": load_one_function}

if __name__ == "__main__":
    job, (path, warm_up) = JOBS[sys.argv[1]], map(Path, sys.argv[2:])
    job(warm_up)
    gc.collect()
    start = time.process_time()
    kept = job(path)
    gc.collect(1)  # What the job put off, the next allocations would pay for.
    print(time.process_time() - start, flush=True)
    os._exit(0)  # Freeing the module is not part of any job.
