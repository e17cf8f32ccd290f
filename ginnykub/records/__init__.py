"""Reading and writing games as text records, score sheets and event files."""
