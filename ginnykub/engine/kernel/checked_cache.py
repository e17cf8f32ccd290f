"""A checksum on cached machine code. Numba itself would fail on a damaged file, or run it."""

import pickle
from contextlib import suppress
from hashlib import sha256
from typing import Any

from numba.core.serialize import dumps


def check_cache_of(compiled: Any) -> None:
    """From now on, a function whose cache is damaged is compiled again."""
    cache: Any = getattr(compiled, "_cache", None)  # Numba has no public way to its files
    if hasattr(cache, "_cache_file"):
        cache._cache_file = _CheckedFiles(cache._cache_file)


class _CheckedFiles:
    """Stands in for Numba's `IndexDataCacheFile`."""

    def __init__(self, files: Any) -> None:
        self._files = files

    def load(self, key: object) -> object:
        """None if there is nothing sound to load."""
        try:
            if (saved := self._files.load(key)) is None:
                return None
            checksum, code = saved
            return pickle.loads(code) if sha256(code).digest() == checksum else None
        except Exception:  # a damaged pickle can raise anything
            self.flush()
            return None

    def save(self, key: object, data: object) -> None:
        code = dumps(data)
        with suppress(Exception):  # a cache that cannot be written or mended costs only time
            self._files.save(key, (sha256(code).digest(), code))

    def flush(self) -> None:
        with suppress(OSError):
            self._files.flush()
