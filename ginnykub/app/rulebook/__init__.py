"""The rules as a player reads them, and the ways to look one up."""
