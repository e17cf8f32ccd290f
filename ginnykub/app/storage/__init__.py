"""Getting games into and out of the archive, querying it, and the user's saved boards."""
