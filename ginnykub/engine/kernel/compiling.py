"""The decorators that compile the kernel's functions with Numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.types.misc import unliteral

from ginnykub.engine.kernel.checked_cache import with_checked_cache

F = TypeVar("F", bound=Callable[..., Any])


def _compile(function: F, **options: Any) -> F:
    """Return a function as Numba compiles it for the kernel.

    This uses two hooks that Numba does not document, because it has no public way to do either
    job. Both affect only speed, and never a result.
    """
    # The kernel never allocates, so Numba's reference counting (`_nrt`) would only slow it down.
    compiled = numba.njit(function, _nrt=False, error_model="numpy", **options)
    if usual := getattr(compiled, "get_call_template", None):
        # Numba would compile a function again for each constant that it is called with, which
        # makes the first run much longer. So pass on only the constants' types.
        compiled.get_call_template = lambda arguments, named: usual(
            tuple(map(unliteral, arguments)), {key: unliteral(each) for key, each in named.items()}
        )
    return cast(F, compiled)


def inner(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return _compile(function, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def inline(function: F) -> F:
    """Compile a small function that only compiled code calls, and inline it there for speed."""
    return _compile(function, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)


def merged(function: F) -> F:
    """Compile a function as part of each of its callers, to shorten the time spent compiling.

    Use it for a function that does little besides calling the search. Numba optimises everything
    that a function calls once more for each function that is compiled on its own, which is slow.
    """
    return _compile(function, inline="always")


def entry(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    if numba.config.DISABLE_JIT:  # set by NUMBA_DISABLE_JIT, to debug the kernel as plain Python
        return function
    return cast(F, with_checked_cache(_compile(function, nogil=True)))


@contextmanager
def on_compiling(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` once if, within the block, Numba has to compile code that is not cached."""
    notified = False

    class CompileListener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            nonlocal notified
            if not notified:
                notified = True
                notify()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", CompileListener()):
        yield
