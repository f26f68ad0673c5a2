"""The process that stays alive, under whatever a Python program may do to it."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from triplescore import Error, Model

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and fork")

TEXT = "Ann Roe was a poet."


def process(model: Model) -> subprocess.Popen[bytes]:
    assert echoes(model, 0)
    assert model._client._process is not None
    return model._client._process.popen


def echoes(model: Model, number: int) -> bool:
    """Tells whether an answer is the one to its own request."""
    return model.score(TEXT, ["poet"], subject=f"Ann {number}")[0].subject == f"Ann {number}"


def many_rows() -> list[tuple[str, str, str]]:
    """Far more than a pipe holds, both as requests and as answers."""
    return [(f"Ann {number}", "poet", TEXT) for number in range(10_000)]


def test_one_process_serves_until_the_model_is_closed_or_dropped() -> None:
    with Model() as model:
        first = process(model)
        assert process(model) is first
    assert first.poll() is not None
    second = process(model)
    del model
    assert second.poll() is not None


def test_a_large_table_does_not_fill_the_pipes() -> None:
    rows = many_rows()
    assert [s.subject for s in Model().predict(rows)] == [row[0] for row in rows]


def test_threads_get_their_own_answers() -> None:
    model = Model()
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda number: echoes(model, number), range(400)))


def test_a_dead_process_is_replaced() -> None:
    model = Model()
    first = process(model)
    first.kill()
    first.wait()
    assert process(model) is not first


def test_death_during_a_call_is_an_error() -> None:
    model, rows = Model(), many_rows()
    first = process(model)
    first.send_signal(signal.SIGSTOP)
    threading.Timer(0.3, first.kill).start()
    with pytest.raises(Error, match="ended with status -9"):
        model.predict(rows)
    assert echoes(model, 1)


@pytest.mark.parametrize("count", [1, 10_000])
def test_an_interrupt_leaves_no_stale_answer(count: int) -> None:
    model, rows = Model(), many_rows()[:count]
    first = process(model)
    first.send_signal(signal.SIGSTOP)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        model.predict(rows)
    signal.signal(signal.SIGALRM, previous)
    assert first.poll() is not None
    assert echoes(model, -1)


def test_a_fork_gets_its_own_process_even_during_a_call() -> None:
    model = Model()
    first = process(model)

    def child() -> None:
        sys.exit(0 if echoes(model, 2) and process(model).pid != first.pid else 1)

    first.send_signal(signal.SIGSTOP)
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(echoes, model, 1)
        while not model._client._lock.locked():
            pass
        forked = multiprocessing.get_context("fork").Process(target=child, daemon=True)
        forked.start()
        forked.join(60)
        first.send_signal(signal.SIGCONT)
        assert forked.exitcode == 0
        assert call.result()
    assert process(model) is first


def test_a_pickle_finds_its_model_from_any_folder(model: Model, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    assert model.path is not None
    monkeypatch.chdir(model.path.parent)
    original = Model(model.path.name, clip="3-4")
    monkeypatch.chdir(tmp_path)
    copy = pickle.loads(pickle.dumps(original))
    assert copy.rank("Ada Lovelace", "profession") == original.rank("Ada Lovelace", "profession")
