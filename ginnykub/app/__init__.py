"""Every job that a front end can ask for, and the plain results that it returns.

Start from `App`. Front ends import this package, `reporting` and the errors, and nothing else.
"""

from ginnykub.app.access import GameRef, Snapshot, Upload
from ginnykub.app.application import App
from ginnykub.records.source import (
    COLUMN_ROLES,
    ROW_KINDS,
    Answers,
    ColumnChoice,
    Question,
    TablePreview,
)

__all__ = [
    "COLUMN_ROLES",
    "ROW_KINDS",
    "Answers",
    "App",
    "ColumnChoice",
    "GameRef",
    "Question",
    "Snapshot",
    "TablePreview",
    "Upload",
]
