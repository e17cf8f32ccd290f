"""The compiled kernel. docs/search.md explains it; the referee is its specification."""
