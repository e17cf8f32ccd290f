"""The prompts at which people record, play and answer questions in a terminal."""
