"""Our own formats: the text record, the CSV sheet of plays, and the JSON Lines event file."""
