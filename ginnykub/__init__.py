"""Record, replay, analyse and audit games of Ginnykub.

The names in `__all__` are the public API, and every submodule is private. `__init__.pyi` lists the
names. Each is loaded when it is first used, so that commands start quickly.
"""

import lazy_loader

__version__ = "1.2.0"
__getattr__, _, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
