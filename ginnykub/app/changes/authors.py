"""Finds the name with which a change is signed when nobody is named."""

import getpass


def login_name() -> str:
    """Return the user's login name, or "unknown" if the system does not give one."""
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):
        return "unknown"
