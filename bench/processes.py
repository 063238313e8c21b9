"""Processes on loopback: the server under test on one core, and all else on the others."""

import contextlib
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from tablewire.store.redis.engines import server_for

SERVER_CORE, *OTHER_CORES = sorted(os.sched_getaffinity(0))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def listening(
    command: list[str], port: int, cwd: Path, cores: list[int]
) -> Iterator[psutil.Process]:
    process = psutil.Popen(
        command,
        cwd=cwd,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
    )
    try:
        await_port(process, port)
        yield process
    finally:
        # Redis may have a child that is rewriting its log.
        with contextlib.suppress(psutil.NoSuchProcess):
            for child in process.children():
                child.kill()
        process.kill()
        process.wait()


def await_port(process: psutil.Popen, port: int) -> None:
    while not _accepts(port):
        if process.poll() is not None:
            raise SystemExit(f"{process.args[0]} would not start.")
        time.sleep(0.02)


@contextlib.contextmanager
def redis(folder: Path, *, durable: bool) -> Iterator[tuple[str, psutil.Process]]:
    folder.mkdir(exist_ok=True)
    port = free_port()
    command = [server_for(folder), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    if durable:
        command += ["--appendonly", "yes", "--appendfsync", "always"]
    with listening(command, port, folder, OTHER_CORES) as process:
        yield f"redis://127.0.0.1:{port}", process


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


def _accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
