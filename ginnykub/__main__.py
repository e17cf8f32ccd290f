"""Runs the command line as `python -m ginnykub`."""

from importlib import import_module

if __name__ == "__main__":
    import_module("ginnykub_cli.main").main()
