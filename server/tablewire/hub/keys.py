"""Organisers' keys. Only a key's digest is kept, and its id is the start of that."""

import hmac
import logging
import re
from datetime import UTC, datetime

from msgspec import Struct, msgpack

from tablewire.store.registry import Registry
from tablewire.table.access.keyring import digest
from tablewire.table.context import timestamp
from tablewire_schemas.bodies import KeySummary, NewKey
from tablewire_schemas.errors import Code, Refusal

from .context import new_context

log = logging.getLogger(__name__)

PREFIX = "organiser_"

_ID_LENGTH = 12
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class OrganiserKey(Struct, frozen=True, omit_defaults=True):
    digest: str
    name: str
    tables: int
    created: datetime
    expires: datetime | None = None

    @property
    def id(self) -> str:
        return self.digest[:_ID_LENGTH]


unpack_key = msgpack.Decoder(OrganiserKey).decode


def no_such_key() -> Refusal:
    return Refusal(
        Code.UNAUTHORIZED, "That organiser's key is wrong, or was deleted. Ask the host for a link."
    )


async def create_key(registry: Registry, wanted: NewKey) -> tuple[OrganiserKey, str]:
    """What is stored, and the key itself."""
    context = new_context()
    expires = None if wanted.expires is None else _future_moment(wanted.expires, context.now)
    while True:
        secret = PREFIX + context.random_id(26)
        key = OrganiserKey(digest(secret), wanted.name, wanted.tables, context.now, expires)
        if await registry.add_key(key.id, msgpack.encode(key)):
            log.info("An organiser's key was created", extra={"key_id": key.id})
            return key, secret


async def check_key(registry: Registry, secret: str) -> OrganiserKey:
    presented = digest(secret)
    record = await registry.key(presented[:_ID_LENGTH])
    key = unpack_key(record) if record else None
    if key is None or not hmac.compare_digest(key.digest, presented):
        raise no_such_key()
    if key.expires and key.expires <= datetime.now(UTC):
        raise Refusal(
            Code.UNAUTHORIZED,
            "That organiser's key has expired. Its tables still work. Ask the host for a new link.",
        )
    return key


async def list_keys(registry: Registry) -> list[KeySummary]:
    keys = sorted(map(unpack_key, await registry.keys()), key=lambda key: key.created, reverse=True)
    return [await describe_key(registry, key) for key in keys]


async def describe_key(registry: Registry, key: OrganiserKey) -> KeySummary:
    return KeySummary(
        key_id=key.id,
        name=key.name,
        tables=key.tables,
        used=await registry.count_of(key.id),
        created=timestamp(key.created),
        expires=timestamp(key.expires) if key.expires else None,
    )


async def delete_key(registry: Registry, id: str) -> None:
    if not await registry.delete_key(id):
        raise Refusal(Code.NOT_FOUND, "There is no such key. It may have been deleted already.")
    log.info("An organiser's key was deleted", extra={"key_id": id})


def _future_moment(text: str, now: datetime) -> datetime:
    try:
        moment = datetime.fromisoformat(
            f"{text}T23:59:59Z" if _DATE.fullmatch(text) else text.upper()
        )
        if moment.tzinfo is None:
            raise ValueError(text)
        moment = moment.astimezone(UTC)
    except (ValueError, OverflowError):
        raise Refusal(
            Code.INVALID, "Write the expiry like 2030-12-31, or like 2030-12-31T18:00:00Z."
        ) from None
    if moment <= now:
        raise Refusal(Code.INVALID, "That expiry has already passed. Choose a later one.")
    return moment
