"""Figures, board drawings and HTML pages."""
