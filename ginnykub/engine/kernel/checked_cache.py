"""The cache of the kernel's machine code on disk, with a checksum for each file.

Numba's own cache has three faults that matter here. It fails on a damaged file, or runs it. It does
not notice a change in a function that is called from another file. And its place depends on the
path of the source, so identical copies of the package would each compile the kernel.

Numba lets us choose the place with a *locator* class. Each function gets a folder that is named
after the content of the sources. For every file that Numba writes there, we add an empty file whose
name is its checksum, and a file that lacks one is deleted before anything is loaded. Numba writes
its files atomically and checksums are only ever added, so processes need no lock. At worst, one
deletes a file that another has only just written, and the function is compiled once more.
"""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock
from typing import Any

import numba
from numba.core.caching import InTreeCacheLocator

from ginnykub.archive.settings import cache_folder

_config_lock = Lock()


def with_checked_cache(compiled: Any) -> Callable[..., Any]:
    """Wrap a Numba function so that its machine code is cached, and is checked before it is loaded.

    A cache that is damaged or cannot be written costs only the time to compile the function again.
    """
    folder = _folder_of(compiled.py_func)  # found now, as the source may be replaced later

    @wraps(compiled.py_func)
    def call(*arguments: Any, **named: Any) -> Any:
        loaded = len(compiled.overloads)
        if not loaded:
            _enable_cache(compiled)
        try:
            return compiled(*arguments, **named)
        except OSError:  # Numba has compiled the function but could not save it, and has not run it
            return compiled(*arguments, **named)
        finally:
            if len(compiled.overloads) > loaded and compiled.stats.cache_misses:
                folder.add_checksums()

    return call


def _enable_cache(compiled: Any) -> None:
    """Turn on Numba's cache with our locator, which no other Numba function in the process gets."""
    with _config_lock:
        if compiled.stats.cache_path:  # another thread has just done it
            return
        usual = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{CheckedLocator.__name__}"
        try:
            with suppress(RuntimeError):  # the folder is unusable, so the function is not cached
                compiled.enable_caching()
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = usual


class _CheckedFolder:
    """The folder that holds one function's cached files and their checksums."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._passed_check = False

    def prepare(self) -> None:
        """Create the folder, and delete Numba's files in it if any lacks its checksum.

        Raise `OSError` if that fails or the folder cannot be written.
        """
        self._passed_check = False
        self.path.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=self.path).close()
        files = self._cached_files()
        if not all(_checksum_file(file).exists() for file in files):
            for file in files:  # all of them, because the index refers to the others
                file.unlink(missing_ok=True)
        self._passed_check = True

    def add_checksums(self) -> None:
        """Record the checksums of what Numba has just saved, unless damaged files may remain."""
        if self._passed_check:
            with suppress(OSError):
                for file in self._cached_files():
                    _checksum_file(file).touch()

    def _cached_files(self) -> list[Path]:
        return list(self.path.glob("*.nb[ic]"))


class CheckedLocator(InTreeCacheLocator):  # type: ignore[misc]
    """Tells Numba where to cache a kernel function."""

    def __init__(self, py_func: Callable[..., Any], py_file: str) -> None:
        super().__init__(py_func, py_file)
        self._checked_folder = _folder_of(py_func)

    def get_cache_path(self) -> str:
        return str(self._checked_folder.path)

    def ensure_cache_path(self) -> None:
        """Check the folder. Numba calls this when caching is turned on, and before each save."""
        self._checked_folder.prepare()

    def get_source_stamp(self) -> None:
        """Return no time stamp, because the folder's path already identifies the sources."""


def _checksum_file(file: Path) -> Path:
    return file.with_name(f"{_digest(file.name.encode() + file.read_bytes())}.checksum")


@cache
def _folder_of(function: Callable[..., Any]) -> _CheckedFolder:
    """Return a function's cache folder, whose path changes with any source that it may use."""
    name = f"{function.__name__}-{_digest_of_folder(Path(inspect.getfile(function)).parent)}"
    return _CheckedFolder(cache_folder() / f"{numba.__version__}-{_SOURCES_DIGEST}" / name)


@cache
def _digest_of_folder(folder: Path) -> str:
    return _digest(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _shared_sources() -> bytes:
    """Return the content of every file whose functions or constants compiled code may use."""
    package, patterns = Path(__file__).parents[2], ("engine/kernel/*.py", "rules/*.py")
    paths = sorted(path for pattern in patterns for path in package.glob(pattern))
    return b"".join(path.read_bytes() for path in paths)


_SOURCES_DIGEST = _digest(_shared_sources())
