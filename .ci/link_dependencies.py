"""Link the installed packages that a wheel depends on into a folder, and no others.

Run: .venv/bin/python .ci/link_dependencies.py WHEEL SITE_PACKAGES

This takes a moment, where installing them again takes most of a minute. The development tools and
the extras are left out, so code that needs an undeclared package still fails to import it.
"""

import sys
import zipfile
from importlib.metadata import Distribution, PathDistribution, distribution
from pathlib import Path

from packaging.requirements import Requirement


def dependencies(package: Distribution, extras: set[str]) -> list[Distribution]:
    """Return every installed package that this one needs, directly or through another."""
    found = []
    for wanted in map(Requirement, package.requires or []):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": e}) for e in {"", *extras}):
            installed = distribution(wanted.name)
            found += [installed, *dependencies(installed, wanted.extras)]
    return found


def main(wheel: str, site_packages: str) -> None:
    (metadata,) = (path for path in zipfile.Path(wheel).iterdir() if ".dist-info" in path.name)
    sources = {
        Path(str(package.locate_file(file.parts[0])))
        for package in dependencies(PathDistribution(metadata), set())
        for file in package.files or []
        if file.parts[0] not in ("..", "__pycache__")
    }
    for source in sources:
        Path(site_packages, source.name).symlink_to(source)


if __name__ == "__main__":
    main(*sys.argv[1:])
