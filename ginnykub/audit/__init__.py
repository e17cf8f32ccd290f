"""Findings explained: score sheets, case files, other readings, history and verification."""
