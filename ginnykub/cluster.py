"""Runs tasks on a Dask cluster, whose workers may leave at any time or run another release."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from ginnykub.errors import GinnykubError

FIRST_WORKER_WAIT = 60.0  # seconds to wait for a cluster's first worker
NEW_WORKER_WAIT = 20.0  # seconds to wait after the last worker has gone, so Dask can restart it
_CHECK_EVERY = 1.0


@contextmanager
def connected_to(address: str) -> Iterator["Cluster"]:
    """Connect to the Dask scheduler at this address, and wait until it has a worker.

    Raise `GinnykubError` if Dask is not installed, nothing answers, or no worker comes.
    """
    try:
        from distributed import Client  # an optional extra, and slow to load
    except ImportError:
        raise GinnykubError(
            "A cluster needs Dask. Install Ginnykub with its extra: pip install '.[cluster]'"
        ) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise GinnykubError(
            f"No Dask scheduler answers at {address}. Start one with 'dask scheduler'."
        ) from None
    try:
        yield Cluster(client, address)
    finally:
        client.close()


class Cluster:
    """A connection to a Dask cluster that accepts results only from workers with our own code."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        release_here, self._run = _for_any_worker()
        self._release = release_here()
        self.threads = self._wait_for_threads(FIRST_WORKER_WAIT)

    def submit(self, work: Callable[[Any], Any], task: object) -> Callable[[], Any]:
        """Send a task to the cluster, and return a function that waits for its result."""
        import cloudpickle  # an optional extra

        pickled = cloudpickle.dumps((work, task))
        if self._client.status != "running":
            raise self._stopped()
        future = self._client.submit(self._run, self._release, pickled, pure=False)
        return lambda: self._result(future)

    def _result(self, future: Any) -> Any:
        from distributed import KilledWorker  # an optional extra, and slow to load

        while True:
            try:
                release, worker, result = future.result(timeout=_CHECK_EVERY)
                break
            except TimeoutError:
                if future.status == "error":  # the task itself raised the `TimeoutError`
                    raise future.exception() from None
                self._wait_for_threads(NEW_WORKER_WAIT)
            except (CancelledError, KilledWorker):
                raise self._stopped() from None
        if release != self._release:
            raise GinnykubError(
                f"The Dask worker at {worker} has {release}, but this is {self._release}. Install "
                "the same release there, restart the worker, and try again: whatever was stored "
                "is kept, and none of it came from that worker."
            )
        return result

    def _wait_for_threads(self, seconds: float) -> int:
        """Wait until the cluster has a worker, and return the total number of worker threads.

        Raise `GinnykubError` if none comes in time, or the cluster has stopped.
        """
        deadline = time.monotonic() + seconds
        while self._client.status == "running":
            try:
                if threads := sum(self._client.nthreads().values()):
                    return int(threads)
            except (OSError, CancelledError):
                break
            if time.monotonic() > deadline:
                break
            time.sleep(_CHECK_EVERY / 4)
        raise self._stopped()

    def _stopped(self) -> GinnykubError:
        return GinnykubError(
            f"The cluster at {self._address} has no worker, or has stopped. Start one with "
            "'dask worker', and try again: whatever was stored is kept."
        )


def _for_any_worker() -> tuple[Callable[[], str], Callable[[str, bytes], tuple[str, str, Any]]]:
    """Return a function that names the installed release, and one that runs a task.

    They are nested and do their own imports because Dask then sends their code, so they run on a
    worker with any release of Ginnykub, or none. The release is checked with every task, because a
    worker can join at any time.
    """

    def release_here() -> str:
        from hashlib import sha256
        from importlib import import_module
        from pathlib import Path

        try:
            package: Any = import_module("ginnykub")
        except ImportError:
            return "no Ginnykub"
        if not hasattr(package, "_build"):  # two checkouts can differ under one version number
            sources = Path(package.__path__[0]).rglob("*.py")
            texts = sorted(path.read_bytes().replace(b"\r\n", b"\n") for path in sources)
            package._build = sha256(b"".join(texts)).hexdigest()[:8]
        return f"Ginnykub {getattr(package, '__version__', '?')} (build {package._build})"

    def run(wanted: str, pickled: bytes) -> tuple[str, str, Any]:
        """Return the worker's release, its address, and the task's result.

        The task is run only if the release is the `wanted` one. Otherwise the result is None.
        """
        import pickle

        from distributed import get_worker

        release, result = release_here(), None
        if release == wanted:
            work, task = pickle.loads(pickled)
            result = work(task)
        return release, get_worker().address, result

    return release_here, run
