"""The referee: pure functions and immutable types for tiles, boards, plays and scoring."""
