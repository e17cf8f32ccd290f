"""The DuckDB log: append, read, verify and query."""
