"""Reads an uploaded file without opening the archive, so that it is safe to stop midway."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ginnykub.app.access import Upload, tracking_remembered_columns
from ginnykub.archive.importing.importer import ReadFile, read_whole
from ginnykub.archive.settings import RuleNames, read_options
from ginnykub.records.files import read_source
from ginnykub.records.source import Answers, ColumnChoice, Source, TablePreview


@dataclass(frozen=True)
class UploadToRead:
    """An upload and how to read it. The board and rules apply to records that name none."""

    upload: Upload
    answers: Answers
    board: str | None = None
    rules: RuleNames | None = None


class ReadUpload(NamedTuple):
    """The games of an upload, and how its first table was read if it has one."""

    file: ReadFile
    table: TablePreview | None
    is_remembered: bool  # Whether it was read with columns that were confirmed earlier.


def read_upload(asked: UploadToRead) -> ReadUpload:
    """Return the games of an upload, or raise `RecordError` if it cannot be read."""
    recalled: list[ColumnChoice] = []
    options = tracking_remembered_columns(
        read_options(asked.answers, asked.board, asked.rules), recalled
    )
    source = Source(asked.upload.name, options)
    file = read_whole(read_source(asked.upload.data, source))
    return ReadUpload(replace(file, games=list(file.games)), source.first_table, bool(recalled))
