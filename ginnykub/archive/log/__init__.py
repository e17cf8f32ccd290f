"""The log of events in DuckDB, which is the only source of truth."""
