"""The command line, whose commands parse their arguments, call the app and show the result."""
