"""The real clock and the system's randomness, which the pure layer is handed."""

import io
import os
from datetime import UTC, datetime
from typing import Any

from tablewire.table.context import Context


class _SystemEntropy(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        buffer[:] = os.urandom(len(buffer))
        return len(buffer)


# Unbuffered, each roll would cost three system calls. No hub process forks, which would copy it.
_entropy = io.BufferedReader(_SystemEntropy()).read


def new_context() -> Context:
    return Context(datetime.now(UTC), _entropy)


def new_head() -> bytes:
    return _entropy(8)
