"""Events, the fold that judges them, corrections and the dealer. No files and no database."""
