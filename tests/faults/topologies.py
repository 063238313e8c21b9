"""Several real Redis processes on loopback: replicas, a sentinel, a cluster."""

import contextlib
import subprocess

from redis import Connection, RedisError

from tablewire.store.redis.engines import server_for
from tests.support.servers import RedisServer, free_port
from tests.support.waiting import until

SLOTS = 16384
# A server is taken for dead quickly only once a test has killed it, or a busy machine would
# bring on failovers of its own.
SLOW_FAILOVER_MS, FAST_FAILOVER_MS = 60_000, 1000
REPLICATION = ("--repl-diskless-sync-delay", "0", "--hz", "50")


def redis_call(server, *command):
    login = {"password": getattr(server, "password", None)}
    connection = Connection("127.0.0.1", server.port, protocol=2, decode_responses=True, **login)
    try:
        connection.send_command(*command)
        return connection.read_response()
    finally:
        connection.disconnect()


def is_synced(replica):
    return "master_link_status:up" in redis_call(replica, "INFO", "replication")


class Replicas:
    """A primary, and replicas that follow it."""

    def __init__(self, primary, replicas):
        self.primary, self.replicas = primary, replicas

    @classmethod
    async def start(cls, start_redis, count):
        primary = start_redis(*REPLICATION)
        follow = ("--replicaof", "127.0.0.1", str(primary.port))
        return await cls(
            primary, [start_redis(*REPLICATION, *follow) for _ in range(count)]
        ).ready()

    async def ready(self):
        await until(lambda: all(map(is_synced, self.replicas)))
        # A replica that has just synced may be sent nothing for a second. This changes no key.
        redis_call(self.primary, "PUBLISH", "ready", "")
        await self.caught_up()
        return self

    async def caught_up(self):
        """Until the replicas have all that the primary has now."""
        goal = redis_call(self.primary, "ROLE")[1]
        await until(
            lambda: all(redis_call(replica, "ROLE")[4] >= goal for replica in self.replicas)
        )
        online = len(self.replicas)
        await until(lambda: redis_call(self.primary, "WAIT", online, 1) == online)

    def cut_off(self):
        """From now on, whatever the primary takes is what a failover will lose."""
        for replica in self.replicas:
            redis_call(replica, "CONFIG", "SET", "masterauth", "wrong")
        redis_call(self.primary, "CLIENT", "KILL", "TYPE", "replica")

    def reconnect(self):
        for replica in self.replicas:
            redis_call(replica, "CONFIG", "SET", "masterauth", "")

    async def promotion(self):
        def promoted():
            # A sentinel closes every connection to the replica that it promotes.
            with contextlib.suppress(RedisError):
                return any(redis_call(replica, "ROLE")[0] == "master" for replica in self.replicas)

        await until(promoted)


class Sentinel(RedisServer):
    """Watches the primary on `port`, under the name `games`."""

    def __init__(self, folder, port, *settings):
        super().__init__(folder)
        lines = (
            *("bind 127.0.0.1", f"port {self.port}", f"sentinel monitor games 127.0.0.1 {port} 1"),
            f"sentinel down-after-milliseconds games {SLOW_FAILOVER_MS}",
            *("sentinel failover-timeout games 3000", "logfile sentinel.log", *settings),
        )
        (folder / "sentinel.conf").write_text("\n".join(lines) + "\n")
        # The first of the two is down.
        self.url = f"redis+sentinel://127.0.0.1:{free_port()},127.0.0.1:{self.port}/games"

    async def __aenter__(self):
        command = (server_for(self.folder), "sentinel.conf", "--sentinel")
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)  # noqa: ASYNC220
        await until(self._answers)
        return self

    async def __aexit__(self, *fault):
        self.kill()

    async def knows(self, replicas):
        # Or it would sit out a stall of this machine, and pass over a replica for stale news.
        redis_call(self, "SENTINEL", "DEBUG", "TILT-TRIGGER", SLOW_FAILOVER_MS, "INFO-PERIOD", 2000)

        def heard_from():
            found = redis_call(self, "SENTINEL", "REPLICAS", "games")
            return sum(fields[fields.index("runid") + 1] != "" for fields in found)

        await until(lambda: heard_from() == len(replicas.replicas))

    async def fail_over(self, replicas):
        redis_call(self, "SENTINEL", "SET", "games", "down-after-milliseconds", FAST_FAILOVER_MS)
        await replicas.promotion()
        redis_call(self, "SENTINEL", "SET", "games", "down-after-milliseconds", SLOW_FAILOVER_MS)


class Cluster:
    def __init__(self, start_redis):
        self._start_redis, self.nodes = start_redis, []

    async def start(self, *shares, replica=False):
        """Primaries with these numbers of slots, and perhaps a replica of the first."""
        first = 0
        for epoch, share in enumerate(shares, start=1):
            redis_call(node := self._add(), "CLUSTER", "ADDSLOTSRANGE", first, first + share - 1)
            redis_call(node, "CLUSTER", "SET-CONFIG-EPOCH", epoch)
            first += share
        if replica:
            self._add()
        for number, node in enumerate(self.nodes):
            for other in self.nodes[:number]:
                redis_call(node, "CLUSTER", "MEET", "127.0.0.1", other.port, other.bus)
        await until(lambda: all("state:ok" in redis_call(n, "CLUSTER", "INFO") for n in self.nodes))
        if replica:
            await self._replicate(self.nodes[0], self.nodes[-1])
        self.url = "redis+cluster://" + ",".join(f"127.0.0.1:{n.port}" for n in self.nodes[:2])
        return self

    async def fail_over(self):
        for node in self.nodes[1:]:
            redis_call(node, "CONFIG", "SET", "cluster-node-timeout", FAST_FAILOVER_MS)
        await self.replicas.promotion()
        for node in self.nodes[1:]:
            redis_call(node, "CONFIG", "SET", "cluster-node-timeout", SLOW_FAILOVER_MS)

    def owner(self, slot):
        ranges = redis_call(self.nodes[0], "CLUSTER", "SLOTS")
        port = next(owner[1] for first, last, owner, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    @contextlib.contextmanager
    def moving(self, slot):
        """Gives a function that moves some of the slot's keys. The rest follow at the end."""
        source = self.owner(slot)
        target = next(node for node in self.nodes if node is not source)

        def move(count):
            if keys := redis_call(source, "CLUSTER", "GETKEYSINSLOT", slot, count):
                redis_call(
                    source, "MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, "KEYS", *keys
                )
            return keys

        redis_call(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        redis_call(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
        yield move
        while move(1000):
            pass
        for node in (target, source):
            redis_call(node, "CLUSTER", "SETSLOT", slot, "NODE", target.id)

    def _add(self):
        bus = free_port()
        node = self._start_redis(
            *("--cluster-enabled", "yes", "--cluster-port", str(bus), *REPLICATION),
            *(
                "--cluster-node-timeout",
                str(SLOW_FAILOVER_MS),
                "--cluster-replica-validity-factor",
                "0",
            ),
        )
        node.bus, node.id = bus, redis_call(node, "CLUSTER", "MYID")
        self.nodes.append(node)
        return node

    async def _replicate(self, primary, replica):
        def follows():
            with contextlib.suppress(RedisError):
                return redis_call(replica, "CLUSTER", "REPLICATE", primary.id)

        await until(follows)
        self.replicas = await Replicas(primary, [replica]).ready()
