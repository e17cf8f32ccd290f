"""Every job that a front end can ask for, and the plain results that it returns.

Start from `App`. Front ends import only the names that `__init__.pyi` lists. Each is loaded when it
is first used, so that a command does not wait for DuckDB's views, Plotly or Numba without need.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
