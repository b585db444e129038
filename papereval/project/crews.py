"""Where a batch's papers are read: on this machine's cores, or on a Dask cluster."""

import os
import queue
import threading
import time
import warnings
from typing import Protocol

from ..errors import PaperEvalError, require_extra
from ..papers.paper import Progress
from .worker import Delivery, Order, Worker

CONNECT_SECONDS = 10
CLUSTER_PATIENCE_SECONDS = 60


class Crew(Protocol):
    size: int
    """How many papers to have under way at once."""

    def run(self, order: Order, progress: Progress) -> Delivery: ...

    def close(self) -> None:
        """Stop at once. Whatever `run` returns afterwards is to be ignored."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalCrew:
    def __init__(self, size: int) -> None:
        self.size = size
        self._closed = False
        self._workers = [Worker() for _ in range(size)]
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()  # the last used is the one already started
        for worker in self._workers:
            self._idle.put(worker)

    def run(self, order: Order, progress: Progress) -> Delivery:
        worker = self._idle.get()
        try:
            return Delivery() if self._closed else worker.run(order, progress)
        finally:
            if self._closed:
                worker.stop()
            self._idle.put(worker)

    def close(self) -> None:
        self._closed = True
        for worker in self._workers:
            worker.stop()


class ClusterCrew:
    """Papers travel as bytes and results come back to be stored here, so the nodes share no disk."""

    def __init__(self, address: str) -> None:
        require_extra("cluster", "Running on a Dask cluster", "distributed")
        from distributed import Client

        self._address, self._closed = address, False
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise PaperEvalError(
                f"No Dask scheduler answers at {address} ({error}). Start one, or check the address."
            ) from error
        warnings.filterwarnings("ignore", "Sending large graph")  # it is the PDF, which has to be sent
        self.size = 2 * max(1, sum(self._client.nthreads().values()))

    def run(self, order: Order, progress: Progress) -> Delivery:
        try:
            return self._await(order)
        except Exception as error:  # Dask passes on whatever a node raised, and has several errors of its own
            return Delivery(
                error=f"{order.file.name}: the cluster at {self._address} failed ({type(error).__name__}: {error}). "
                "Check that its workers run and have this version of papereval, then run again to resume."
            )

    def _await(self, order: Order) -> Delivery:
        future = self._client.submit(_on_node, order, pure=False)
        staffed = time.monotonic()
        while not self._closed:
            try:
                delivery: Delivery = future.result(timeout=2)
            except TimeoutError:
                if self._client.nthreads():
                    staffed = time.monotonic()
                elif time.monotonic() - staffed > CLUSTER_PATIENCE_SECONDS:
                    raise TimeoutError(f"no workers for {CLUSTER_PATIENCE_SECONDS} s") from None
            else:
                return delivery
        return Delivery()

    def close(self) -> None:
        self._closed = True
        self._client.close()


_NODE_WORKERS: dict[int, Worker] = {}


def _on_node(order: Order) -> Delivery:
    """Each of a node's threads has its own reading process, so a bad PDF does not take the node down."""
    return _NODE_WORKERS.setdefault(threading.get_ident(), Worker()).run(order)
