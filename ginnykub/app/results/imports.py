"""The results of an import, which the layers below define."""

from ginnykub.archive.importing.importer import ImportResult, ReadFile
from ginnykub.archive.log.store import ImportOutcome

__all__ = ["ImportOutcome", "ImportResult", "ReadFile"]
