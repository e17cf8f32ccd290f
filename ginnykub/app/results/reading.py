"""What a front end needs to ask the user about a file, and to decode piped text."""

from ginnykub.progress import Progress
from ginnykub.records.source import (
    COLUMN_ROLES,
    ROW_KINDS,
    Answers,
    ColumnChoice,
    Question,
    TablePreview,
)
from ginnykub.records.text_encoding import decode_text, stream_encoding

__all__ = [
    "COLUMN_ROLES",
    "ROW_KINDS",
    "Answers",
    "ColumnChoice",
    "Progress",
    "Question",
    "TablePreview",
    "decode_text",
    "stream_encoding",
]
