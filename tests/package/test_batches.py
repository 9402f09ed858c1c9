import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest

import pyir


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "corpus"
    (folder / "deep").mkdir(parents=True)
    for n in range(30):
        (folder / f"{n:02}.ll").write_text("garbage" if n == 7 else f"declare void @f{n}()")
    pyir.save(pyir.loads("declare void @last()"), folder / "deep" / "last.bc")
    (folder / "notes.txt").write_text("not IR")
    return folder


def first_name(module):
    return module.functions[0].name


def fragile(module):
    if first_name(module) in ("f3", "f4"):
        os._exit(3)
    return 1 // (first_name(module) != "f9") and first_name(module)


def check(outcomes, failed=(7,)):
    assert [each.value for each in outcomes] == [None if n in failed else f"f{n}" for n in range(30)] + ["last"]
    assert [n for n, each in enumerate(outcomes) if not each.ok] == list(failed)
    assert isinstance(outcomes[7].error, pyir.ParseError) and outcomes[7].error.line == 1


@pytest.mark.parametrize("jobs", [1, 3])
def test_outcomes_come_in_input_order(corpus, jobs):
    check(list(pyir.batch(first_name, corpus, jobs=jobs)))


def test_a_dead_worker_fails_only_its_own_file(corpus):
    outcomes = list(pyir.batch(fragile, [corpus], jobs=2))
    check(outcomes, failed=(3, 4, 7, 9))
    assert "exit code 3" in str(outcomes[3].error) and isinstance(outcomes[9].error, ZeroDivisionError)


def test_any_executor(corpus):
    with ThreadPoolExecutor(4) as executor:
        check(list(pyir.batch(first_name, corpus, executor=executor)))


def test_a_local_dask_cluster(corpus, require):
    require(find_spec("distributed"), "Dask")
    from distributed import Client, LocalCluster

    with LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None) as cluster, Client(cluster) as client:
        check(list(pyir.batch(lambda module: module.functions[0].name, corpus, executor=client.get_executor())))


def test_the_command_counts_and_goes_on(corpus, cli, tmp_path):
    done = cli("dis", "corpus", "missing.bc", "-j", 2)
    assert done.returncode == 1
    names = [line.split("@")[1] for line in done.stdout.decode().splitlines() if line.startswith("declare")]
    assert names == [f"f{n}()" for n in range(30) if n != 7] + ["last()"]
    assert b"07.ll:1:1: error:" in done.stderr and b"missing.bc: error:" in done.stderr
    assert done.stderr.splitlines()[-1] == b"32 files: 30 succeeded, 2 failed"
    cli("dis", "corpus", "-o", "text")
    assert "@last" in (tmp_path / "text" / "deep" / "last.ll").read_text()


def test_files_may_stand_on_both_sides_of_an_option(corpus, cli):
    done = cli("verify", "corpus/00.ll", "-j", 2, "corpus/01.ll")
    assert done.stderr.splitlines()[-1] == b"2 files: 2 succeeded, 0 failed"


def test_one_file_goes_into_a_folder_that_exists(corpus, cli, tmp_path):
    (tmp_path / "text").mkdir()
    assert cli("dis", "corpus/00.ll", "-o", "text").returncode == 0
    assert "@f0" in (tmp_path / "text" / "00.ll").read_text()


TALKER = """
import pyir

def talk(module):
    print(module.functions[0].name)

if __name__ == "__main__":
    list(pyir.batch(talk, ["corpus/00.ll", "corpus/01.ll"], jobs=2))
"""


def test_what_a_worker_prints_is_not_lost(corpus, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (tmp_path / "talker.py").write_text(TALKER)
    done = subprocess.run([sys.executable, "talker.py"], cwd=tmp_path, capture_output=True, check=True)
    assert sorted(done.stdout.split()) == [b"f0", b"f1"]


def test_no_number_of_jobs_means_one_for_each_core(corpus, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    workers = {outcome.value for outcome in pyir.batch(process_id, corpus, jobs=0) if outcome.ok}
    assert len(workers) == 2 and os.getpid() not in workers


def process_id(module):
    return os.getpid()
