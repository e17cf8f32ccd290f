"""Slow libraries are loaded only by the work that needs them."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        (
            "from ginnykub_cli.dispatch import build; build()",
            {"ginnykub.rules", "fastapi", "jinja2", "prompt_toolkit"},
        ),
        (
            "import ginnykub; ginnykub.parse_record('North ? = 5\\nSouth ? = 9').audit()",
            {"numba", "plotly", "openskill"},
        ),
    ],
    ids=["every command's help", "an audit from Python"],
)
def test_only_what_is_needed_is_loaded(code, unwanted):
    program = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert unwanted & set(loaded) == set()
