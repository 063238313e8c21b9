"""How soon a hub with a Redis of its own is ready, and what it weighs while nobody plays."""

import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from urllib.request import urlopen

import psutil

from . import processes
from .builds import Build

_STARTS = 10


def run_start(folder: Path, builds: Sequence[Build]) -> None:
    starts: dict[str, list[tuple[float, float, float]]] = {build.name: [] for build in builds}
    for number, build in enumerate([*builds] * _STARTS):
        starts[build.name].append(_start(build, folder / f"data-{number}"))
    print(f"\nFrom a new data directory, median of {_STARTS}")
    for name, results in starts.items():
        seconds, hubs, stores = zip(*results, strict=True)
        print(
            f"  {name:16} ready in {median(seconds):.2f} s"
            f" ({min(seconds):.2f} to {max(seconds):.2f});"
            f" the hub takes {median(hubs):.0f} MB, and its Redis {median(stores):.0f} MB",
            flush=True,
        )


def _start(build: Build, data: Path) -> tuple[float, float, float]:
    port = processes.free_port()
    command = [*build.command, "serve", "--port", str(port)]
    command += ["--data-dir", str(data), "--log-level", "error"]
    began = time.perf_counter()
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as hub:
        try:
            processes.await_port(hub, port)
            urlopen(f"http://127.0.0.1:{port}/readyz").close()
            seconds = time.perf_counter() - began
            return seconds, processes.megabytes(hub), sum(map(processes.megabytes, hub.children()))
        finally:
            # A hub that is killed would leave its Redis running.
            hub.terminate()
