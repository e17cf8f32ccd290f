"""The script, the style sheet and the copy of Plotly that every report uses."""

import gzip
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

# Each module comes after those that it imports.
_MODULES = ("elements", "tiles", "board", "variations", "charts", "replay", "report")
_STYLES = ("theme", "board", "report")
_IMPORT_OR_EXPORT = re.compile(r"^(import [^;]*;\n|export )", re.MULTILINE)
SCRIPT, STYLES, PLOTLY = "report.js", "report.css", "plotly.js"


def asset(name: str) -> str:
    """Return the text of an asset. `name` is `SCRIPT`, `STYLES` or `PLOTLY`."""
    return {SCRIPT: _script, STYLES: _styles, PLOTLY: _plotly}[name]()


@cache
def version_of(name: str) -> str:
    """Return a short hash of an asset for its URL, so that no browser uses an outdated copy."""
    return sha256(asset(name).encode()).hexdigest()[:8]


@cache
def gzipped_plotly() -> bytes:
    return gzip.compress(_plotly().encode(), compresslevel=6, mtime=0)


def packed_plotly() -> str:
    """Return Plotly gzipped and in Base64, for a page that embeds it.

    That is two fifths of its full size. The page's script unpacks it.
    """
    return b64encode(gzipped_plotly()).decode()


@cache
def map_styles_id() -> str:
    """Return the id that an element must have to stop Plotly from adding its styles for maps.

    We draw no maps, and the server's content security policy forbids inline styles.
    """
    found = re.search(r'getElementById\("([0-9a-f]{64})"\)', _plotly())
    return found[1] if found else "no-map-styles"


@cache
def _script() -> str:
    """Join the modules into one plain script, because a browser loads no module from a disk."""
    joined = "\n".join(_IMPORT_OR_EXPORT.sub("", _static(f"{name}.js")) for name in _MODULES)
    return f'(() => {{\n"use strict";\n{joined}}})();\n'


@cache
def _styles() -> str:
    return "\n".join(_static(f"{name}.css") for name in _STYLES)


@cache
def _plotly() -> str:
    from plotly.offline import get_plotlyjs  # here, so that the server starts without Plotly

    return str(get_plotlyjs())


def _static(name: str) -> str:
    return files("ginnykub.reporting").joinpath("static", name).read_text(encoding="utf-8")
