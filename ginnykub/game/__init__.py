"""A game as a list of events, and the code that judges, corrects and deals it, with no I/O."""
