"""Deciding whether each incoming game is new, already stored or changed, and storing it."""
