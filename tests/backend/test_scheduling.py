"""Chunks over workers, and time limits."""

import itertools
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import map_chunks


@pytest.mark.parametrize("jobs", [1, 3])
def test_order(jobs):
    chunks = [0, None, 1, 2, None, None, *range(3, 100)]
    assert list(map_chunks(str, chunks, jobs)) == list(map(str, range(100)))


def test_work_in_flight_is_bounded():
    source = itertools.count()
    with ThreadPoolExecutor(2) as pool:
        assert next(map_chunks(str, source, 2, pool)) == "0"
    assert next(source) <= 8


def test_results_come_out_before_a_wait():
    seen = []

    def typed():
        yield from (1, 2, 3, None)
        assert seen == ["1", "2", "3"]
        yield 4

    for result in map_chunks(str, typed(), 2):
        seen.append(result)
    assert len(seen) == 4


@pytest.mark.parametrize("good", [1, 5])
def test_input_that_breaks_off_loses_no_result(good):
    def broken():
        yield from range(good)
        raise EOFError

    results = map_chunks(str, broken(), 2)
    assert len(list(itertools.islice(results, good))) == good
    with pytest.raises(EOFError):
        next(results)


def test_leaving_early_ends_endless_workers():
    def search(chunk):
        while chunk:
            Deadline().check()

    before = threading.active_count()
    results = map_chunks(search, [0, 1, 1], 2)
    next(results)
    results.close()
    assert threading.active_count() == before


def test_shared_work_is_done_once():
    done = []
    list(map_chunks(done.append, range(1000), 4, streaming=False))
    assert sorted(done) == list(range(1000))


@pytest.mark.parametrize("failing", ["caller", "assistant"])
def test_a_failure_in_shared_work_is_raised_and_leaves_no_thread(failing):
    caller, before, both = (
        threading.current_thread(),
        threading.active_count(),
        threading.Barrier(2),
    )

    def work(_):
        both.wait()
        if (threading.current_thread() is caller) == (failing == "caller"):
            raise KeyError
        while failing == "caller":
            Deadline().check()

    with pytest.raises(KeyError):
        list(map_chunks(work, range(2), 2, streaming=False))
    assert threading.active_count() == before


def test_a_deadline_travels():
    assert 0 < pickle.loads(pickle.dumps(Deadline(3600))).remaining() <= 3600
    with pytest.raises(TimeoutError):
        pickle.loads(pickle.dumps(Deadline(1e-9))).check()
