"""The user's stored data: the DuckDB archive, and the settings in their data folder.

`log` stores and reads events, `importing` decides what to do with incoming games, and `derived`
keeps the tables that are worked out from the log.
"""
