import os
import signal
import socket

import pytest
from distributed import Client, LocalCluster

import papereval as pe
from papereval.fixtures import sample_papers
from papereval.project.batch import Batch
from tests.support.jobs import OBEY, write_papers


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as running:
        yield running


def test_the_cluster_scores_as_this_machine_does(cluster, tmp_path):
    remote = pe.Project(tmp_path / "remote").score_hype(sample_papers(), scheduler=cluster.scheduler_address)
    assert remote.equals(pe.Project(tmp_path / "local").score_hype(sample_papers()))


def test_a_killed_worker_loses_no_paper_and_a_crashing_paper_no_worker(cluster, tmp_path):
    papers = write_papers(tmp_path, *(f"A slow paper, number {n}." for n in range(16)), "A crash.")
    with Client(cluster, set_as_default=False) as client:
        victim = next(iter(client.run(os.getpid).values()))
    outcomes = []
    for outcome in Batch(papers, OBEY, scheduler=cluster.scheduler_address):
        outcomes.append(outcome)
        if len(outcomes) == 4:
            os.kill(victim, signal.SIGKILL)
    assert [o.result.text for o in outcomes[:-1]] == [paper.read_text() for paper in papers[:-1]]
    assert len({o.result.process for o in outcomes[:-1]}) >= 2
    assert "crashed the PDF reader" in outcomes[-1].error


def test_an_address_with_no_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("papereval.project.crews.CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(pe.PaperEvalError, match="No Dask scheduler answers"):
            list(Batch(sample_papers(), OBEY, scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}"))
