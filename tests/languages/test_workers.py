import os
import sys
import time

import pytest

import vulnagent
from vulnagent.languages import workers

PARENT = os.getpid()
PATHS = [f"file{number}" for number in range(250)]
VIEW = "import os\nfrom flask import request\n\n\ndef view():\n    os.system({})\n"


def named_by_process(path):
    time.sleep(0.002)  # else one process could do it all before the other wakes
    return path, os.getpid()


def fatal_in_a_worker(path):
    time.sleep(0.001)
    if os.getpid() != PARENT:
        os._exit(1)
    return path


@pytest.mark.skipif(sys.platform != "linux", reason="workers are used on Linux only")
def test_many_files_are_shared_among_processes_and_come_back_in_order():
    paths, processes = zip(*workers.in_order(named_by_process, PATHS, jobs=2), strict=True)
    assert list(paths) == PATHS
    assert len(set(processes)) == 2


def test_a_worker_that_dies_loses_no_file():
    assert list(workers.in_order(fatal_in_a_worker, PATHS, jobs=2)) == PATHS


def test_findings_are_the_same_for_any_number_of_jobs(tmp_path):
    for number, name in enumerate(PATHS):
        (tmp_path / f"{name}.py").write_text(VIEW.format("request.args['tool']" if number % 50 == 0 else "'date'"))
    alone, shared = (vulnagent.scan(tmp_path, settings=vulnagent.Settings(jobs=jobs)).findings for jobs in (1, 2))
    assert len(alone) == 5
    assert shared == alone
