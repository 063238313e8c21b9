"""The hubs that can be raced: this checkout's, and an earlier commit's."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

_ROOT = Path(__file__).parent.parent
_PACKAGES = ("server", "schemas", "clients/python")


class Build(NamedTuple):
    name: str
    command: tuple[str, ...]


THIS = Build("Tablewire", (sys.executable, "-m", "tablewire"))


def build_at(commit: str, scratch: Path) -> Build:
    """It runs on this checkout's libraries, so that only the hub's own code differs."""
    folder = scratch / "commits" / commit
    folder.mkdir(parents=True)
    archive = subprocess.run(
        ["git", "archive", commit, "--", *_PACKAGES], cwd=_ROOT, stdout=subprocess.PIPE
    )
    if archive.returncode:
        raise SystemExit(f"There is no hub at “{commit}”. Name a commit of this repository.")
    subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    path = ":".join(str(folder / package) for package in _PACKAGES)
    return Build(commit, ("env", f"PYTHONPATH={path}", *THIS.command))
