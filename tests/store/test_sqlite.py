"""What is SQLite's own: shared flushes, threads, a full or locked file, and giving room back."""

import asyncio
import contextlib
import os
import sqlite3
import sys
import threading

import pytest

from tablewire.store import open_store
from tablewire.store.interface import Commit, Duplicates, IdempotencyKey, StoredEvent, StoreError
from tablewire.store.sqlite import commits, file, history, staging
from tablewire.store.urls import sqlite_url
from tablewire_schemas.errors import Refusal
from tests.support.waiting import PATIENCE, until

from .test_contract import FIRST, whole_history, write

KEY = IdempotencyKey("id", "body")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
async def store(path, monkeypatch):
    monkeypatch.setattr(file, "BUSY_SECONDS", 0.05)
    async with await open_store(sqlite_url(path)) as store:
        await store.create("t", 1.0, FIRST)
        yield store


@contextlib.asynccontextmanager
async def stalled(store, lane):
    """As if the disk were slow to answer that lane's thread."""
    began, release = threading.Event(), threading.Event()
    waiting = asyncio.create_task(
        store.database.run(lane, lambda db: (began.set(), release.wait(PATIENCE)))
    )
    await until(began.is_set)
    try:
        yield
    finally:
        release.set()
        await waiting


def noise(count):
    return [StoredEvent(f"tag{n}", os.urandom(1000)) for n in range(count)]


async def test_every_commit_is_flushed_to_a_write_ahead_log(store):
    names = "journal_mode", "synchronous", "fullfsync"
    found = await store.database.write(
        lambda db: [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names]
    )
    assert found == ["wal", 2, 1]


async def test_waiting_writes_share_a_flush_and_one_that_fails_spoils_no_other(store):
    ids, statements = [f"t{n}" for n in range(100)], []
    await asyncio.gather(*(store.create(id, 2.0, FIRST) for id in ids))
    await store.database.write(lambda db: db.set_trace_callback(statements.append))
    statements.clear()

    def half_a_write(db):
        db.execute("DELETE FROM tables")
        raise ZeroDivisionError

    writes = [store.commit(write(FIRST.head, 0, b"a")._replace(table=id)) for id in ids]
    writes.insert(50, store.database.write(half_a_write))
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert (type(outcomes.pop(50)), outcomes) == (ZeroDivisionError, [None] * 100)
    assert statements.count("COMMIT") == 1
    assert [await store.records(id, 1, 9) for id in ids] == [[b"a"]] * 100


async def test_a_slow_disk_stops_neither_the_loop_nor_the_other_kinds_of_work(store):
    first = write(FIRST.head, 0, b"a")
    async with stalled(store, "writes"):
        writing = asyncio.create_task(store.commit(first))
        assert await store.commit(Commit("t", FIRST.head, 0)) is None
        assert (await store.records("t", 1, 9), writing.done()) == ([], False)
    assert await writing is None
    async with stalled(store, "history"):
        assert await store.commit(write(first.new.head, 1, b"b")) is None
        assert await store.records("t", 1, 9, urgent=True) == [b"a", b"b"]


async def test_a_caller_who_leaves_and_a_store_that_closes_strand_nobody(store, path):
    async with stalled(store, "writes"):
        left, stayed = (asyncio.create_task(store.create(id, 2.0, FIRST)) for id in "ab")
        closing = asyncio.create_task(store.close())
        await asyncio.sleep(0)
        left.cancel()
    assert await asyncio.gather(stayed, closing) == [True, None]
    with pytest.raises(Refusal, match="can't reach its storage"):
        await store.load("b")
    assert [each.name for each in path.parent.iterdir()] == [path.name]


async def test_a_locked_file_can_be_read_and_a_resend_is_then_stored_once(store, path, caplog):
    commit = write(FIRST.head, 0, b"a", key=KEY)
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        for _ in range(2):
            with pytest.raises(Refusal, match="can't reach its storage"):
                await store.commit(commit)
        assert await store.commit(Commit("t", FIRST.head, 0)) is None
    assert (store.failures, caplog.text.count("Close the other program")) == (2, 1)
    assert await store.commit(commit) is None
    assert type(await store.commit(write(commit.new.head, 1, b"a", key=KEY))) is Duplicates
    assert await whole_history(store) == [b"a"]


async def test_a_write_that_fills_the_file_takes_back_all_that_were_not_told(store):
    async def limit_pages(count):
        await store.database.write(
            lambda db: db.execute(f"PRAGMA max_page_count = {count}").close()
        )

    await store.create("small", 2.0, FIRST)
    small, large = write(FIRST.head, 0, b"a")._replace(table="small"), write(FIRST.head, 0, b"b")
    large = large._replace(events=noise(50))
    await limit_pages(1)
    outcomes = await asyncio.gather(*map(store.commit, (small, large)), return_exceptions=True)
    assert outcomes[1].code == "unavailable"
    assert (await store.load("t"), await whole_history(store)) == (FIRST, [])
    assert await store.load("small") == (FIRST if outcomes[0] else small.new)
    await limit_pages(10**6)
    assert await store.commit(large) is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
async def test_a_disk_that_refuses_a_write_loses_nothing_and_play_resumes(spawn_hub):
    import resource

    flags = "--embedded", "sqlite", "--rate-limit", "0"
    hub = await spawn_hub(*flags, env={"PYTHONDONTWRITEBYTECODE": "1"})
    table, told = await hub.create(), []

    async def roll():
        command = {"type": "macro", "text": "roll 20d6", "id": f"roll-{len(told)}"}
        reply = await table.attempt(table.gm, command)
        told.extend(reply.json.get("events", ()))
        return reply.status

    assert await roll() == 200
    _, unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    # Not a whole number of pages, so a commit is cut off part of the way through.
    room = (hub.data_dir / "sqlite" / "tablewire.db-wal").stat().st_size + 6000
    resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, (room, unlimited))
    while await roll() == 200:
        pass
    assert await roll() == 503
    assert await table.events() == told
    assert hub.output.count("Check that its disk has room") == 1

    resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert await roll() == 200
    assert await table.events() == told


async def test_a_deleted_or_replaced_table_gives_its_room_back(store, path):
    await store.database.checkpoint()
    empty = path.stat().st_size
    for _ in range(2):
        incoming = store.stage("t", seal=True)
        await incoming.add(noise(3000))
        assert await incoming.put_in_place(FIRST, 1.0, overwrite=True) == "restored"
        await incoming.discard()
    await store.commit(write(FIRST.head, 3000, b"a", mode="reseeding")._replace(events=noise(600)))
    assert 3_600_000 < (await store.registry.usage("t")).total_bytes < await store.registry.size()
    assert await store.registry.size() < 4_500_000
    assert await store.delete("t")
    assert path.stat().st_size == empty


async def test_sealing_is_counted_in_a_tables_size(store):
    await store.commit(write(FIRST.head, 0, *(b"%-1000d" % n for n in range(100))))
    assert [await store.seal("t", 1, keep) for keep in (50, 1)] == [50, 49]
    sealed = await store.database.value("SELECT sum(length(data)) FROM segments")
    usage = await store.registry.usage("t")
    assert usage.total_bytes == usage.state_bytes + sealed + 1000 < 5000


async def test_the_sweep_frees_old_ids_and_what_a_killed_restore_left(store, monkeypatch):
    monkeypatch.setattr(commits, "ID_SECONDS", -1)
    monkeypatch.setattr(staging, "STAGING_SECONDS", -1)
    await store.commit(first := write(FIRST.head, 0, b"a", key=KEY))
    assert await store.commit(write(first.new.head, 1, b"b", key=KEY)) is None
    stalled_restore = store.stage("t")
    await stalled_restore.add(noise(300))

    # It may wake at any moment of the deleting.
    await store.database.write(history._delete_some)
    assert await stalled_restore.put_in_place(FIRST, 1.0, overwrite=True) == "incomplete"
    await store.drop_expired_ids("t")
    names = "idempotency_keys", "histories", "events"
    assert [await store.database.value(f"SELECT count(*) FROM {n}") for n in names] == [0, 1, 2]


async def test_a_read_only_file_is_named_and_gets_no_read_only_log(store, path, monkeypatch):
    await store.close()
    # Not by its mode, which means nothing to root.
    monkeypatch.setattr(os, "access", lambda each, mode: (each, mode) != (path, os.W_OK))
    with pytest.raises(StoreError, match=r"games\.db is read-only"):
        await open_store(sqlite_url(path))
    assert list(path.parent.glob("games.db*")) == [path]


async def test_a_file_that_is_damaged_or_too_new_is_named_and_left_alone(store, path):
    await store.database.change(f"PRAGMA user_version = {file.SCHEMA_VERSION + 1}")
    await store.close()
    newer = path.read_bytes()
    for content, advice in ((newer, "newer Tablewire"), (b"garbage" + newer, "Restore a backup")):
        path.write_bytes(content)
        with pytest.raises(StoreError, match=f"games.db.*{advice}"):
            await open_store(sqlite_url(path))
        assert path.read_bytes() == content


@pytest.mark.parametrize("left", [b"", b"S"])
async def test_a_truncated_file_is_refused_and_keeps_its_log(store, path, left):
    await store.close()
    path.write_bytes(left)
    log = path.with_name("games.db-wal")
    log.write_bytes(b"the newest rolls")
    with pytest.raises(StoreError, match=r"games\.db is empty.*Restore a backup"):
        await open_store(sqlite_url(path))
    assert (path.read_bytes(), log.read_bytes()) == (left, b"the newest rolls")


def test_a_first_start_that_was_cut_short_can_be_repeated(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(file, "_prepare", lambda db, path: sys.exit())
        with pytest.raises(SystemExit):
            file.connect(path)
    assert path.read_bytes() == b""
    file.connect(path).close()
    assert list(path.parent.iterdir()) == [path]
