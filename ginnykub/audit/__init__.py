"""Explanations of a game: score sheets, case files, alternative rules, history and verification."""
