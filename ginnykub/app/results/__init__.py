"""Types from the layers below that `app` passes on, grouped by what importing them loads."""
