"""An editable install finds every file, so no other test would notice one that the wheel leaves out."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_file_of_the_packages_goes_into_the_wheel():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
    folders, shipped = settings["package-dir"], set()
    for package in settings["packages"]:
        top, *inner = package.split(".")
        for pattern in ("*.py", *settings["package-data"].get(package, ())):
            shipped.update(ROOT.joinpath(folders[top], *inner).glob(pattern))
    present = {path for folder in folders.values() for path in (ROOT / folder).rglob("[!.]*") if path.is_file()}
    assert {path for path in present - shipped if "__pycache__" not in path.parts} == set()
