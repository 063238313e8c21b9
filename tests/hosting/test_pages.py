"""The pages on hosting and on guarantees are true to the code."""

import ast
import asyncio
import dataclasses
import os
import re
import sys
from functools import cache
from pathlib import Path

from tablewire.cli.serve import serve
from tablewire.games.two_d6.lookup import MOST_HELD
from tablewire.hub import quotas
from tablewire.hub.limits import Limits
from tablewire.store.redis.address import read_address
from tablewire.store.registry import LAST_BACKUP
from tablewire.table import limits
from tablewire.table.decoding import MAX_NESTING
from tablewire_schemas.frames import MAX_FRAME_BYTES

from .test_workers import scrape

TESTS = Path(__file__).parents[1]
HOSTING = (TESTS.parent / "docs/hosting.md").read_text()
GUARANTEES = (TESTS.parent / "docs/guarantees.md").read_text()


@cache
def names_in(file):
    return {getattr(node, "name", "") for node in ast.parse(file.read_text()).body}


def test_every_test_that_a_guarantee_names_exists():
    named = re.findall(r"`([\w/]+\.py)::(\w+)`", GUARANTEES)
    assert len(named) == GUARANTEES.count("::") > 0
    assert [test for file, test in named if test not in names_in(TESTS / file)] == []


def test_every_twin_stands_beside_its_guarantee():
    names = {name for file in TESTS.glob("faults/test_*.py") for name in names_in(file)}
    assert set(re.findall(r"Twin: `.*?::(\w+)", GUARANTEES)) == {n for n in names if "twin" in n}


def test_every_flag_and_limit_is_listed_with_its_default():
    for flag in serve.params:
        default = f" `{flag.default}` |" if type(flag.default) in (int, str) else ""
        assert f"| `{flag.opts[0]}` |{default}" in HOSTING
    for limit in dataclasses.fields(Limits):
        assert f"| `{limit.name}` | {limit.default:,} |" in HOSTING
    for words, most in {
        "request's body": MAX_FRAME_BYTES,
        "in a message": MAX_NESTING,
        "on a character": MOST_HELD,
        "Members at a table": limits.MEMBERS.most,
        "at a table at once": limits.CHARACTERS.most,
        "whole life": limits.CHARACTERS_EVER.most,
        "veils at a table": limits.LINES.most,
        "veils added freely": limits.USUAL_LINES,
        "player's sheets": quotas.SHEET_BYTES_PER_SEAT,
        "table's state": quotas.STATE_BYTES,
        "Devices on a seat": limits.TOKENS_PER_SEAT.most,
        "codes for a seat": limits.CODES_PER_SEAT,
        "for the GM": limits.CLAIMS.most,
        "goes back": limits.REWIND_EVENTS,
    }.items():
        assert re.search(rf"{words}[^|\n]* \| {most:,} \|", HOSTING), words


def test_every_example_of_a_redis_url_can_be_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ca.pem").touch()
    urls = re.findall(r"`((?:redis|unix)[\w+]*://[^`]+)`", HOSTING)
    assert {read_address(url).kind for url in urls} == {"server", "sentinel", "cluster"}


async def test_every_metric_is_listed(hub, table):
    await table.attempt(table.gm, "nonsense")
    await hub.site.hub.store.registry.set_time(LAST_BACKUP, 0)
    served = {name for name in await scrape(hub) if name.startswith("tablewire")}
    assert served == set(re.findall(r"^\| `(tablewire_\w+)`", HOSTING, re.MULTILINE))


async def test_the_backup_example_runs(start_redis, start_hub, tmp_path):
    hub = await start_hub(start_redis().url)
    await hub.create()
    backup, restore = re.search(r"## Backups\s+```sh\n(.*?)```", HOSTING, re.DOTALL)[1].splitlines()
    shell = await asyncio.create_subprocess_shell(
        f"TABLEWIRE_REDIS_URL={hub.redis_url} {backup} && {restore}",
        env={**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"},
        cwd=tmp_path,
        stderr=asyncio.subprocess.PIPE,
    )
    assert b"Restored 1 table to new-home" in (await shell.communicate())[1]
