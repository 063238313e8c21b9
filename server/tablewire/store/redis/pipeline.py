"""One round trip to a Redis server for all the commands that are waiting.

A round trip costs one `fsync`, so sharing it is what makes durable commits cheap. Nothing is
ever sent twice from here: a command whose reply was lost may have run.
"""

import asyncio
import contextlib
from typing import Any, Literal, TypeAlias, get_args

import hiredis
from redis.asyncio import ConnectionPool
from redis.exceptions import RedisError, ResponseError

TIMEOUT_SECONDS = 3
REPLICA_SECONDS = 1.0

Command: TypeAlias = tuple[Any, ...]
_Call: TypeAlias = tuple[Command, "asyncio.Future[Any]"]

Lane: TypeAlias = Literal["commits", "urgent reads", "history"]
"""Each has its own connection to a server, and so its own queue and its own deadline."""
LANES: tuple[Lane, ...] = get_args(Lane)


class Pipeline:
    def __init__(self, pool: ConnectionPool) -> None:
        self.pool = pool
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Call] = []
        self._sender: asyncio.Task[None] | None = None

    def call(self, command: Command) -> "asyncio.Future[Any]":
        """The reply, or a `RedisError`. Commands run in the order of these calls."""
        reply = self._loop.create_future()
        self._waiting.append((command, reply))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())
        return reply

    async def close(self) -> None:
        if self._sender:
            await asyncio.shield(self._sender)
        with contextlib.suppress(RedisError):
            await self.pool.disconnect()

    async def _send_all(self) -> None:
        while self._waiting:
            calls, self._waiting = self._waiting, []
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await self._round_trip(calls)
            except Exception as fault:
                # Those who came meanwhile would only wait as long again.
                calls, self._waiting = calls + self._waiting, []
                for _, reply in calls:
                    _settle(reply, RedisError(str(fault) or "Redis did not answer in time"))
        self._sender = None

    async def _round_trip(self, calls: list[_Call]) -> None:
        connection = await self.pool.get_connection()  # type: ignore[no-untyped-call]
        try:
            packed = b"".join([hiredis.pack_command(command) for command, _ in calls])
            await connection.send_packed_command(packed, check_health=False)
            for _, reply in calls:
                try:
                    _settle(reply, await connection.read_response())
                except ResponseError as refusal:
                    _settle(reply, refusal)
        except BaseException:
            # Replies still on their way must not be taken for the next round's.
            await connection.disconnect(nowait=True)
            raise
        finally:
            await self.pool.release(connection)


class _Replicated(Pipeline):
    """Holds every reply back until replicas have all that this connection has written."""

    def __init__(self, pool: ConnectionPool, replicas: int) -> None:
        super().__init__(pool)
        self._replicas = replicas

    async def _round_trip(self, calls: list[_Call]) -> None:
        commands = [command for command, _ in calls]
        commands.append(("WAIT", self._replicas, int(REPLICA_SECONDS * 1000)))
        held = [asyncio.get_running_loop().create_future() for _ in commands]
        gathered = asyncio.gather(*held, return_exceptions=True)
        try:
            await super()._round_trip(list(zip(commands, held, strict=True)))
        except BaseException:
            for each in held:
                each.cancel()
            raise
        *outcomes, count = await gathered
        # WAIT does not fail when it times out: it answers with too small a number.
        confirmed = isinstance(count, int) and count >= self._replicas
        for (_, reply), outcome in zip(calls, outcomes, strict=True):
            if not (confirmed or isinstance(outcome, ResponseError)):
                outcome = RedisError(f"fewer than {self._replicas} of its replicas answered")
            _settle(reply, outcome)


def pipeline_for(pool: ConnectionPool, replicas: int, lane: Lane) -> Pipeline:
    # History is read only up to an event that a commit has confirmed, so replicas have it.
    return _Replicated(pool, replicas) if replicas and lane == "commits" else Pipeline(pool)


def _settle(reply: "asyncio.Future[Any]", outcome: Any) -> None:
    if reply.done():
        return
    if isinstance(outcome, RedisError):
        reply.set_exception(outcome)
    else:
        reply.set_result(outcome)
