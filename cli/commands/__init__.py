"""The commands. Each imports the library in its body, so that `--help` loads none of it."""
