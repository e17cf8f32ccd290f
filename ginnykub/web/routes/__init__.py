"""The server's routes. Those under `/api` send JSON to the scripts, and the rest send pages."""
