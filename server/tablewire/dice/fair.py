"""Dice that anyone can check: faces follow from a committed seed and the roller's nonce."""

import hashlib
import hmac
import struct
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import TypeAlias

SEED_BYTES = 32
# Given the name instead, `hmac` has OpenSSL look the algorithm up, which is most of its cost.
_sha256 = partial(hashlib.sha256)

Draw: TypeAlias = Callable[[int], int]
"""Rolls one die with that many sides."""


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def following_seed(seed: bytes) -> bytes:
    """The seed of the next roll on the same line. No block of dice has this message."""
    return hmac.digest(seed, b"next", _sha256)


def fair_dice(seed: bytes, nonce: str) -> Draw:
    words = _words(seed, nonce)

    def draw(sides: int) -> int:
        # Words past the last whole multiple of `sides` would favour the low faces.
        limit = 2**32 - 2**32 % sides
        while (word := next(words)) >= limit:
            pass
        return word % sides + 1

    return draw


def _words(seed: bytes, nonce: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(seed, f"{nonce}:{block}".encode(), _sha256))
