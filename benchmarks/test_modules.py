"""Whole jobs under pytest-benchmark. The times shown are for a round of both sides; the ratios follow them."""

import pytest

from .builds import search_paths
from .jobs import JOBS, measure


@pytest.mark.parametrize("job, module", [(job, module) for job in JOBS for module in JOBS[job].modules])
def test_beside_peer(benchmark, record_property, inputs, tmp_path, job, module):
    arguments = (JOBS[job], inputs / module, tmp_path, search_paths(tmp_path), 1)
    benchmark.group = job
    ratios = benchmark.pedantic(measure, arguments)
    benchmark.extra_info.update(ratios)
    for build, ratio in ratios.items():
        record_property(f"{build} / {JOBS[job].peer_title}", ratio)
    assert set(ratios) <= set(JOBS[job].targets)
