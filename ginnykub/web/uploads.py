"""Reads an uploaded file in another process, which can be stopped at any moment.

That process never opens the archive, so stopping it cannot leave anything half stored.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from functools import partial

from pebble import ProcessExpired

from ginnykub.app import ReadUpload, UploadToRead, read_upload
from ginnykub.errors import BusyError, RecordError
from ginnykub.web.process_pool import ServerPool

TIME_LIMIT = 60.0  # seconds for one file
_PROCESSES = 2  # so that one slow file does not hold up every other phone
_FILES_PER_PROCESS = 20  # a process is then replaced, which gives its memory back
_CHECK_EVERY = 0.1  # seconds


class UploadReader:
    """A pool of processes that read uploads. It starts them when the first upload comes."""

    def __init__(self, time_limit: float = TIME_LIMIT) -> None:
        self._time_limit = time_limit
        self._pool = ServerPool(_PROCESSES, _FILES_PER_PROCESS)

    async def read(
        self, asked: UploadToRead, is_abandoned: Callable[[], Awaitable[bool]]
    ) -> ReadUpload:
        """Read an upload, and stop its process if it takes too long or nobody waits any more."""
        job = self._pool.submit(partial(read_upload, asked), self._time_limit)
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
        except (ProcessExpired, BrokenExecutor):
            raise RecordError(
                f"{asked.upload.name}: reading this file was cut short, perhaps for lack of "
                "memory. Split it into smaller files."
            ) from None
        finally:
            if not result.cancel():  # cancelling ends the process if it is still reading
                result.exception()  # this keeps asyncio from logging an error that nobody awaits

    def close(self) -> None:
        """Stop all reading, and end the processes."""
        self._pool.close()
