"""How the kernel is compiled, and where the machine code is kept."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.types.misc import unliteral

from ginnykub.archive.settings import cache_folder
from ginnykub.engine.kernel.checked_cache import check_cache_of

F = TypeVar("F", bound=Callable[..., Any])


@cache
def _folder() -> Path | None:
    """Where machine code is cached, or None if that place cannot be written.

    Numba notices a change only in a function's own file, so the name is a hash of all the sources.
    """
    package = Path(__file__).parent.parent.parent
    patterns = ("engine/kernel/*.py", "reconstruction/kernel.py", "rules/*.py")
    sources = sorted(path for pattern in patterns for path in package.glob(pattern))
    digest = sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    folder = cache_folder() / f"{numba.__version__}-{digest}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def _compile(function: F, **options: Any) -> F:
    # Nothing here allocates, so Numba's reference counting (_nrt) would be pure cost.
    compiled = numba.njit(function, _nrt=False, error_model="numpy", **options)
    if usual := getattr(compiled, "get_call_template", None):
        # Numba would compile a function again for each constant that it is called with.
        compiled.get_call_template = lambda arguments, named: usual(
            tuple(map(unliteral, arguments)), {key: unliteral(each) for key, each in named.items()}
        )
    return cast(F, compiled)


def inner(function: F) -> F:
    """A function that only compiled code calls."""
    return _compile(function, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def inline(function: F) -> F:
    """An inner function in a hot loop."""
    return _compile(function, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)


def merged(function: F) -> F:
    """An inner function that only passes on to the search, and is compiled as part of its caller.

    Each function that is compiled alone has all that it calls optimised again, which is slow.
    """
    return _compile(function, inline="always")


def entry(function: F) -> F:
    """A function that Python calls. It frees the interpreter for other threads, and is cached."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_folder())
    try:
        compiled = _compile(function, nogil=True, cache=_folder() is not None)
    finally:
        numba.config.CACHE_DIR = usual
    check_cache_of(compiled)
    return compiled


@contextmanager
def on_compiling(notify: Callable[[], None]) -> Iterator[None]:
    """Calls `notify` once, if something is compiled and not loaded from the cache."""
    notified = False

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            nonlocal notified
            if not notified:
                notified = True
                notify()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
