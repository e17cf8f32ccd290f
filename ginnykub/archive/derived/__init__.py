"""Tables that are worked out from the log. Any of them can be thrown away and made again."""
