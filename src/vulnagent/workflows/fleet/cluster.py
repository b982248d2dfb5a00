"""Starts a Dask cluster in this process, or joins one."""

from __future__ import annotations

import logging
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import dask.config
import distributed
from distributed.comm import inproc

from vulnagent.core.errors import UsageError
from vulnagent.workflows.fleet import job
from vulnagent.workflows.fleet.job import Job, Outcome

_CONNECTION_SECONDS = 10
_LOOPBACK = "127.0.0.1"


class Tls(NamedTuple):
    ca_file: Path
    certificate: Path
    key: Path | None


@contextmanager
def connect(scheduler: str | None, workers: int, tls: Tls | None, tell: Callable[[str], None]) -> Iterator[Any]:
    logging.disable()  # Dask logs tracebacks, and what goes wrong is in the overview
    try:
        with _join(scheduler, tls) if scheduler else _local(workers) as client:
            if not client.nthreads():
                tell(f"{scheduler} has no worker yet; waiting for one")
            yield client
    finally:
        logging.disable(logging.NOTSET)


@contextmanager
def _local(workers: int) -> Iterator[Any]:
    """Scans are processes of their own, so workers can be threads. Then no port takes tasks from other users.

    Dask opens an HTTP port for each node, dashboard or not. Those are on loopback, and serve nothing.
    """
    inproc.global_manager._ip = _LOOPBACK  # else it looks for a route to a public address, only to name itself
    quiet = {"protocol": "inproc://", "dashboard": False, "dashboard_address": f"{_LOOPBACK}:0"}
    worker = {"cls": distributed.Worker, "options": {**quiet, "nthreads": 1, "memory_limit": 0}}
    with (
        dask.config.set({f"distributed.{node}.http.routes": [] for node in ("scheduler", "worker")}),
        distributed.SpecCluster(
            dict.fromkeys(range(workers), worker), {"cls": distributed.Scheduler, "options": quiet}
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def _join(scheduler: str, tls: Tls | None) -> Any:
    try:
        security = tls and distributed.Security(
            require_encryption=True,
            tls_ca_file=str(tls.ca_file),
            tls_client_cert=str(tls.certificate),
            tls_client_key=tls.key and str(tls.key),
        )
        return distributed.Client(scheduler, security=security, timeout=_CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise UsageError(f"--scheduler {scheduler}: cannot join it: {str(error.__cause__ or '') or error}") from error


def outcomes(client: Any, jobs: Sequence[Job]) -> Generator[tuple[int, Outcome], None, None]:
    """Each with its job's position, as it ends.

    The scheduler gives a lost worker's job to another. If it is lost itself, the remaining jobs have no outcome.
    """
    waiting = {client.submit(job.run, each, pure=False): position for position, each in enumerate(jobs)}
    try:
        for future in distributed.as_completed(waiting, loop=client.loop):
            try:
                outcome = future.result()
            except CancelledError:
                return
            except Exception as error:
                outcome = Outcome(error=f"the cluster failed: {type(error).__name__}: {' '.join(str(error).split())}")
            yield waiting.pop(future), outcome
            future.release()
    finally:
        if waiting and client.status == "running":
            client.cancel(list(waiting))
        job.end_all()
