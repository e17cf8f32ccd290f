"""Showing things in a terminal."""
