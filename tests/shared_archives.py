"""Archives that are built once, and then copied for each test that needs them."""

_built = {}


def built_once(log, build):
    """Give a test the archive that `build()` makes in `log`, and return what `build` returned.

    Only the first test in a process to pass that function runs it. The others get a copy of the
    database file, so the function must change nothing else, and always do the same.
    """
    if build.__code__ not in _built:
        result = build()
        _built[build.__code__] = log.path.read_bytes(), result
    data, result = _built[build.__code__]
    log.path.write_bytes(data)
    return result
