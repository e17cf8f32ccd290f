"""Gives `App` its groups of jobs, loading each on first use. `lazy.pyi` lists them.

A command needs only one or two groups, and some of the others load Numba or Plotly.
"""

import lazy_loader

# The stub's imports are relative to the package, so it is attached under the package's name.
__getattr__, _, _ = lazy_loader.attach_stub("ginnykub.app", __file__)
