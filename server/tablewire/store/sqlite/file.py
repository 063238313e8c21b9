"""Opening the file: how it is flushed, and its schema."""

import contextlib
import os
import sqlite3
from importlib.resources import files
from pathlib import Path

from tablewire.store.interface import StoreError

SCHEMA_VERSION = 1
BUSY_SECONDS = 5.0
"""How long a write waits for another process's."""

_PRAGMAS = """
    PRAGMA synchronous = FULL;
    -- On macOS, a plain fsync leaves the data in the drive's cache.
    PRAGMA fullfsync = ON;
    PRAGMA journal_size_limit = 4194304;
    -- Or a savepoint could need a file in the system's temporary folder.
    PRAGMA temp_store = MEMORY;
"""


def connect(path: Path) -> sqlite3.Connection:
    """A connection that starts no transaction by itself, for one thread at a time."""
    _require_writable(path)
    # SQLite makes a new file empty. The marker tells a killed first start from a truncated file.
    creating = Path(f"{path}-creating")
    if not path.exists():
        # If nothing can be made there, SQLite says so next.
        with contextlib.suppress(OSError):
            creating.touch()
    elif not creating.exists():
        _require_content(path)
    db = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        db.executescript(_PRAGMAS)
        _prepare(db, path)
        creating.unlink(missing_ok=True)
    except BaseException:
        db.close()
        raise
    return db


def checkpoint(db: sqlite3.Connection) -> None:
    """Flush the log and copy it into the file, which then shrinks by what was deleted."""
    # On a full disk there is still everything to read.
    with contextlib.suppress(sqlite3.OperationalError):
        db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _require_writable(path: Path) -> None:
    """SQLite would open it to read, and leave read-only files that outlast the cure."""
    for each in (path.parent, path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        if not os.access(each, os.W_OK) and os.access(each, os.F_OK):
            raise StoreError(
                f"{each} is read-only. Allow writing to it, or use a copy of the data directory."
            )


def _require_content(path: Path) -> None:
    """SQLite would take a file of one byte or none for a new one, and delete its log."""
    if path.stat().st_size <= 1:
        raise StoreError(
            f"{path} is empty, so the games that it held are missing. Restore a backup into "
            "another --data-dir, or delete the file to start with no tables."
        )


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    [(version,)] = db.execute("PRAGMA user_version")
    if version > SCHEMA_VERSION:
        raise StoreError(f"{path} is from a newer Tablewire. Upgrade this one to open it.")
    if version < SCHEMA_VERSION:
        schema = (files(__package__) / "schema.sql").read_text("utf-8")
        db.executescript(f"""
            PRAGMA auto_vacuum = FULL;
            PRAGMA journal_mode = WAL;
            BEGIN IMMEDIATE;
            {schema}
            PRAGMA user_version = {SCHEMA_VERSION};
            COMMIT;
        """)
