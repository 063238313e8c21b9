"""The pages, as a person uses them: by what they say, and through no route of the hub's."""

import re

from playwright.async_api import expect

from tests.support.wire import MARA

PHONE = {"viewport": {"width": 390, "height": 844}}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}
ILSE = "create Ilse: psyche shivers motorics intellect physique with athletics"


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=isinstance(name, str))


def region(scope, name):
    return scope.get_by_role("region", name=name, exact=True)


def tile(page, name):
    return page.locator(".tile").filter(has_text=re.compile(f"^{name}"))


def feed(page):
    return page.get_by_role("log", name="Feed")


def rolls(page):
    return feed(page).locator("[data-type=roll]")


def dialog(page):
    return page.get_by_role("dialog").last


async def press(scope, name):
    await button(scope, name).click()


async def open_tab(page, name):
    await page.get_by_role("tab", name=name).click()


async def fill(scope, fields):
    for label, value in fields.items():
        control = scope.get_by_label(label, exact=value is not True)
        if value is True:
            await control.check()
        elif await control.evaluate("control => control.tagName") == "SELECT":
            await control.select_option(value)
        else:
            await control.fill(value)


async def unfold(scope, *titles):
    for title in titles:
        await scope.locator("summary").get_by_text(title, exact=True).click()


async def answer(page, fields, action):
    """Fill in the open dialog, and see it accepted."""
    await fill(dialog(page), fields)
    await press(dialog(page), action)
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def type_line(page, line):
    await page.get_by_label("Macro line").fill(line)
    await press(page, "Run")
    await expect(page.get_by_label("Macro line")).to_have_value("")


async def reveal(scope, label):
    """The text of a masked link."""
    group = scope.get_by_role("group", name=label)
    await press(group, "Show")
    await expect(group.locator("code")).not_to_contain_text("•")
    return await group.locator("code").inner_text()


async def live(page):
    await expect(page.locator("[data-status=live]")).to_be_attached()
    return page


async def stop_clock(page):
    await page.clock.pause_at(await page.evaluate("Date.now()") / 1000 + 20)


async def shows_track(page, name, value):
    meter = page.get_by_role("meter", name=name).first
    await expect(meter).to_have_attribute("aria-valuenow", str(value))


async def seat(table, name="Ana", character=MARA):
    """A member with a character: their token, and the link to their sheet."""
    token = await table.join(name)
    if character:
        await table.send(token, character)
    return token, f"{table.hub.url}/play/{table.id}#{token}"


async def sheet_of(table, name):
    """A character as the hub has them."""
    sheets = (await table.state())["characters"].values()
    return next(sheet for sheet in sheets if sheet["name"] == name)


async def stored_rolls(table):
    return [event for event in await table.events() if event["type"] == "roll"]
