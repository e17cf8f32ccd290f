"""Who signs a change when nobody is named."""

import getpass


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):
        return "unknown"
