"""A Foundry world with the built module installed, and the people who open it."""

import pytest
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from tests.browser.foundry.host.server import GAMEMASTER, OWNER, PLAYER, Server, install

USERS = {"Gail": GAMEMASTER, "Gus": GAMEMASTER, "Pat": PLAYER, "Quinn": PLAYER}
API = 'game.modules.get("tablewire").api'


def user_id(name):
    return name.ljust(16, "0")


def faces(roll):
    """A roll event's dice, as `Tab.thrown` gives them."""
    return [[die["sides"], die["face"]] for die in roll["dice"]]


@pytest.fixture
async def open_world(new_context, page_faults):
    """Installs the module from a hub into a new world. A test fails on an unmodelled API."""
    worlds = []

    async def make(hub_url, generation=13, **options):
        usual = {"id": "harbour", "system": "dnd5e", "canvas": True, "diceSoNice": True}
        files = await install(f"{hub_url}/foundry/module.json")
        server = Server(files, generation=generation, **usual | options)
        for name, role in USERS.items():
            user = {"_id": user_id(name), "name": name, "role": role, "hotbar": {}, "scripts": True}
            await server.create("User", user)
        worlds.append(World(server, new_context, page_faults))
        await worlds[-1].site.start_server()
        return worlds[-1]

    yield make
    for world in worlds:
        await world.close()


class World:
    def __init__(self, server, new_context, faults):
        self.server = server
        self.site = TestServer(server.app())
        self._new_context = new_context
        self._faults = faults
        self._browsers = {}

    async def enter(self, name, *, browser=None, meanwhile=None):
        """Opens a tab as this user. Each user has a browser of their own, unless one is named.

        `meanwhile` is awaited after the tab has been sent the world, and before it is ready.
        """
        browser = browser or name
        if browser not in self._browsers:
            self._browsers[browser] = await self._new_context()
            self._browsers[browser].on("console", self._note_misuse)
        page = await self._browsers[browser].new_page()
        if meanwhile:

            async def delay_load(route):
                await meanwhile()
                await route.continue_()

            await page.route("**/host/v*.js", delay_load, times=1)
        # Not localhost: a world on a LAN is no secure context.
        address = f"http://foundry.test:{self.site.port}/host/index.html?user={user_id(name)}"
        await page.goto(address)
        await page.wait_for_function("globalThis.game?.ready")
        return Tab(page)

    async def add_actor(self, name, owner=None, **source):
        ownership = {user_id(owner): OWNER} if owner else {}
        blank = {"name": name, "type": "character", "system": {}, "items": []}
        actor = await self.server.create("Actor", blank | {"ownership": ownership} | source)
        for browser in self._browsers.values():
            for page in browser.pages:
                await page.wait_for_function("(id) => game.actors.has(id)", arg=actor)
        return actor

    @property
    def messages(self):
        return list(self.server.documents["ChatMessage"].values())

    @property
    def rolls(self):
        return [message for message in self.messages if message["rolls"]]

    @property
    def attempts(self):
        """How often a tab asked to create a chat message, even with an id that was taken."""
        return self.server.creations["ChatMessage"]

    def traffic_to(self, name):
        """All that Foundry's server has sent to this user."""
        return "\n".join(self.server.frames_sent[user_id(name)])

    async def close(self):
        for browser in self._browsers.values():
            await browser.close()
        await self.site.close()

    def _note_misuse(self, message):
        if message.text.startswith("Foundry test host"):
            self._faults.append(message.text)


class Tab:
    def __init__(self, page):
        self.page = page
        self.dock = page.locator("#tablewire-dock")
        self.connection = page.locator("#tablewire-connection")
        self.cards = page.locator(".chat-message")
        self.titles = page.locator(".message-sender")
        self.prompts = self.dock.get_by_label("Your call")
        self.rolls = self.cards.filter(has=page.locator(".tablewire-dice"))

    async def click(self, name, within=None):
        await (within or self.dock).get_by_role("button", name=name, exact=True).click()

    async def open_connection(self):
        await self._press_in_host("#settings button")

    async def close_window(self):
        await self._press_in_host(".window-header button")

    async def _press_in_host(self, selector):
        """The host's own buttons are not under test, and a full click is slow."""
        await self.page.evaluate("(selector) => document.querySelector(selector).click()", selector)

    async def paste(self, link):
        field = self.connection.get_by_label("GM link")
        await field.fill(link)
        await field.press("Enter")

    async def pair(self, link):
        await self.open_connection()
        await self.paste(link)
        await self.seated()
        await self.close_window()

    async def has_status(self, status):
        shown = "document.querySelector('#tablewire-dock')?.dataset.status"
        await self.page.wait_for_function(f"{shown} === '{status}'")

    async def seated(self):
        """Waits for the hub, and returns this user's member id."""
        await self.has_status("live")
        return await self.api("member")

    async def macro(self, script):
        return await self.page.evaluate("(script) => host.runScript(script)", script)

    async def api(self, expression):
        return await self.macro(f"return {API}.{expression}")

    async def say(self, line):
        await self.page.locator("#chat-message").fill(line)
        await self.page.locator("#chat-message").press("Enter")

    async def select(self, *tokens):
        await self.page.evaluate("(names) => host.select(names)", list(tokens))

    async def set_mode(self, mode):
        await self.page.evaluate("(mode) => host.setMode(mode)", mode)

    async def link(self, actor, choice):
        await self.page.locator("#actors").get_by_text(actor).click(button="right")
        await self.click("Link to Tablewire", self.page.locator("#context-menu"))
        window = self.page.locator("[id^=tablewire-link]")
        await self.click(choice, window)
        await expect(window).to_have_count(0)

    async def token(self):
        key = "`tablewire:foundry:${game.world.id}:${game.user.id}`"
        return await self.macro(f"return JSON.parse(localStorage[{key}]).token")

    async def thrown(self):
        """What Dice So Nice threw on this screen: for each roll, its [sides, face] pairs."""
        return await self.page.evaluate("host.thrown")

    async def throwers(self):
        """For each of those rolls, the user in whose dice it was thrown."""
        return await self.page.evaluate("host.throwers")

    async def set_streaming(self, on):
        await self.page.evaluate('(on) => game.settings.set("tablewire", "streamer", on)', on)

    def seat_of(self, user):
        return self.connection.get_by_role("combobox", name=user)

    def notices(self, text):
        return self.page.locator("#notifications li").filter(has_text=text)
