"""Cleaning typed text, so that it means the same however it was typed and harms no display."""

import re
import unicodedata

from .names import fold

# Control characters, and the marks that would reorder the text around a name.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]")
# A browser leaves half an emoji behind when it cuts text to length.
_HALVES = re.compile("[\ud800-\udfff]")
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def sanitize(text: str) -> str:
    """Made safe with every character left in its place, for errors that point at one."""
    return text if text.isprintable() else _UNSAFE.sub(" ", _HALVES.sub("\ufffd", text))


def one_line(text: str) -> str:
    if text.isascii():
        return " ".join((text if text.isprintable() else sanitize(text)).split())
    line = " ".join(unicodedata.normalize("NFC", sanitize(_HALVES.sub("", text))).split())
    return line if fold(line) else ""


def paragraphs(text: str) -> str:
    return "\n".join(map(one_line, text.splitlines())).strip()


def printable(text: str) -> str:
    """One line, in which nothing can steer a terminal."""
    return _STEERING.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def printable_json(line: str) -> str:
    """The same line of JSON, with what could steer a terminal written as an escape."""
    return _STEERING.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
