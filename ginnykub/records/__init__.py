"""Text records, score sheets and event files: to games and back."""
