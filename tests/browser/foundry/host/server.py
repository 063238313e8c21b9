"""A Foundry world's server: it keeps the documents, checks permissions and relays the socket."""

import io
import json
import mimetypes
import re
import secrets
import zipfile
from collections import Counter
from itertools import zip_longest
from pathlib import Path

import aiohttp
from aiohttp import web

HERE = Path(__file__).parent
PLAYER, GAMEMASTER = 1, 4
OWNER = 3


class Denied(Exception):
    """What Foundry's server answers with an error."""


def merge(source, changes):
    """Apply an update: objects merge, dotted keys reach inside, and `-=key` deletes."""
    for path, value in changes.items():
        key, _, rest = path.partition(".")
        if rest:
            merge(source.setdefault(key, {}), {rest: value})
        elif key.startswith("-="):
            source.pop(key.removeprefix("-="), None)
        elif isinstance(value, dict):
            merge(source.setdefault(key, {}), value)
        else:
            source[key] = value


async def install(manifest_url):
    """Install a module from its manifest's address, and return its files by name."""
    async with aiohttp.ClientSession(raise_for_status=True) as http:
        manifest = await (await http.get(manifest_url)).json()
        archive = zipfile.ZipFile(io.BytesIO(await (await http.get(manifest["download"])).read()))
    return {name: archive.read(name) for name in archive.namelist()}


def is_newer_version(offered, installed):
    """Whether Foundry offers an update: part by part, as numbers where both parts are."""
    for new, old in zip_longest(offered.split("."), installed.split(".")):
        if new is None or old is None:
            return old is None
        if new != old:
            return int(new) > int(old) if new.isdigit() and old.isdigit() else new > old
    return False


class Server:
    """No source says what creating a taken id does, so `overwrites` picks either behaviour."""

    def __init__(self, files, *, overwrites=True, **world):
        self.files = files
        self.overwrites = overwrites
        self.world = {"manifest": json.loads(files["module.json"]), **world}
        self.documents = {kind: {} for kind in ("User", "Actor", "Macro", "ChatMessage", "Setting")}
        self.frames_sent = {}
        """Every frame that each user's tabs were sent, by user id."""
        self.creations = Counter()
        """The requests to create each kind of document, whether or not their id was taken."""
        self._tabs = {}

    def app(self):
        app = web.Application()
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/modules/{module}/{name:.+}", self._module_file)
        app.router.add_static("/host", HERE)
        return app

    async def create(self, kind, source, user=None):
        source = {"_id": secrets.token_hex(8), **source}
        if kind != "Setting" and not re.fullmatch(r"[a-zA-Z0-9]{16}", source["_id"]):
            raise Denied(f"{source['_id']} is not a valid 16-character alphanumeric id")
        self.creations[kind] += 1
        if source["_id"] in self.documents[kind] and not self.overwrites:
            raise Denied(f"The _id [{source['_id']}] already exists")
        self.documents[kind][source["_id"]] = source
        await self._send(self._tabs, "create", kind, source, user)
        return source["_id"]

    async def update(self, kind, document_id, changes, user=None):
        source = self.documents[kind][document_id]
        merge(source, changes)
        await self._send(self._tabs, "update", kind, source, changes, user)

    async def delete(self, kind, document_id):
        del self.documents[kind][document_id]
        await self._send(self._tabs, "delete", kind, document_id, None)

    async def _module_file(self, request):
        name = request.match_info["name"]
        return web.Response(body=self.files[name], content_type=mimetypes.guess_type(name)[0])

    async def _socket(self, request):
        tab, user = web.WebSocketResponse(), request.query["user"]
        await tab.prepare(request)
        others = [other for other, owner in self._tabs.items() if owner != user]
        first = user not in self._tabs.values()
        self._tabs[tab] = user
        documents = {kind: list(each.values()) for kind, each in self.documents.items()}
        active = list(self._tabs.values())
        await self._send([tab], "world", {**self.world, "documents": documents, "active": active})
        if first:
            await self._send(others, "userConnected", user, True)
        try:
            async for frame in tab:
                message = frame.json()
                try:
                    reply = [await self._handle(tab, user, message)]
                except Denied as denied:
                    reply = [None, str(denied)]
                await self._send([tab], "reply", message["request"], *reply)
        finally:
            del self._tabs[tab]
            if user not in self._tabs.values():
                await self._send(self._tabs, "userConnected", user, False)
        return tab

    async def _handle(self, tab, user, message):
        is_gm = self.documents["User"][user]["role"] == GAMEMASTER
        match message:
            case {"action": "relay", "name": name, "data": data}:
                # Never back to the tab that sent it. The server adds who did.
                recipients = message.get("recipients", self.documents["User"])
                tabs = [each for each, owner in self._tabs.items() if owner in recipients]
                await self._send([each for each in tabs if each is not tab], name, data, user)
            case {"action": "create", "type": kind, "source": source}:
                if not is_gm and source.get("author") != user:
                    raise Denied(f"You lack permission to create this {kind}")
                return await self.create(kind, source, user)
            case {"action": "update", "type": kind, "id": document_id, "changes": changes}:
                source = self.documents[kind][document_id]
                owns = source.get("ownership", {}).get(user) == OWNER
                if not (is_gm or owns or user in (document_id, source.get("author"))):
                    raise Denied(f"You lack permission to update this {kind}")
                await self.update(kind, document_id, changes, user)
            case {"action": "set", "id": key, "value": value}:
                if not is_gm:
                    raise Denied("You lack permission to update a Setting")
                if key in self.documents["Setting"]:
                    await self.update("Setting", key, {"value": value}, user)
                else:
                    await self.create("Setting", {"_id": key, "value": value}, user)
        return None

    async def _send(self, tabs, name, *args):
        frame = json.dumps({"name": name, "args": args})
        for tab in list(tabs):
            if tab in self._tabs and not tab.closed:
                self.frames_sent.setdefault(self._tabs[tab], []).append(frame)
                try:
                    await tab.send_str(frame)
                except ConnectionError:
                    continue
