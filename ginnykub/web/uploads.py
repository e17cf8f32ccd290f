"""Reading an uploaded file in another process, which can be stopped at any moment.

That process never opens the archive, so stopping it cannot leave anything half stored.
"""

import asyncio
import multiprocessing
from collections.abc import Awaitable, Callable

from pebble import ProcessExpired, ProcessPool

from ginnykub.app import ReadUpload, UploadToRead, read_upload
from ginnykub.errors import BusyError, RecordError
from ginnykub.web.background import starting_workers
from ginnykub.worker_process import begin

TIME_LIMIT = 60.0  # seconds for one file
_PROCESSES = 2  # so that one slow file does not hold up every other phone
_FILES_PER_PROCESS = 20  # after which it is replaced, and so gives its memory back
_CHECK_EVERY = 0.1  # seconds


class UploadReader:
    """A pool of processes that read uploads. It starts them when the first upload comes."""

    def __init__(self, time_limit: float = TIME_LIMIT) -> None:
        self._time_limit = time_limit
        self._pool = ProcessPool(
            _PROCESSES, _FILES_PER_PROCESS, begin, context=multiprocessing.get_context("spawn")
        )

    async def read(
        self, asked: UploadToRead, is_abandoned: Callable[[], Awaitable[bool]]
    ) -> ReadUpload:
        """Read an upload, and stop its process if it takes too long or nobody waits any more."""
        with starting_workers():  # the pool's threads, and so its processes, inherit this
            job = self._pool.schedule(read_upload, [asked], timeout=self._time_limit)
        result: asyncio.Future[ReadUpload] = asyncio.wrap_future(job)
        try:
            while not result.done():
                if await is_abandoned():
                    raise BusyError("The reading was stopped, and nothing was stored.", "stopped")
                await asyncio.wait([result], timeout=_CHECK_EVERY)
            return result.result()
        except TimeoutError:
            raise RecordError(
                f"{asked.upload.name}: reading this file took over {self._time_limit:g} seconds, "
                "so it was stopped. Split it into smaller files.",
                "too-slow",
            ) from None
        except ProcessExpired:
            raise RecordError(
                f"{asked.upload.name}: reading this file was cut short, perhaps for lack of "
                "memory. Split it into smaller files."
            ) from None
        finally:
            if not result.cancel():  # cancelling ends the process if it is still reading
                result.exception()  # this keeps asyncio from logging an error that nobody awaits

    def close(self) -> None:
        """Stop all reading, and end the processes."""
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()
