"""Everyone can play: by keyboard, with a screen reader, on a small screen, under any name."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.web.screens import (
    ILSE,
    LAPTOP,
    PHONE,
    button,
    dialog,
    feed,
    live,
    open_tab,
    press,
    region,
    rolls,
    seat,
    tile,
)
from tests.support.wire import MARA

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
HOSTILE = "<img src=x onerror=alert(1)></p>${1}"
SPILLS = """() => [...document.querySelectorAll("html, .table, .pane, .feed, .card, dialog")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.className || box.tagName)"""


async def inspect(page):
    """Nothing serious for axe, and nothing that spills sideways."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    report = await page.evaluate("axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
    serious = [fault for fault in report if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []
    assert await page.evaluate(SPILLS) == []


@pytest.mark.parametrize(
    ("system", "character", "device", "scheme"),
    [("breathless", MARA, PHONE, "light"), ("2d6", ILSE, LAPTOP, "dark")],
    ids=["breathless-phone-light", "2d6-laptop-dark"],
)
async def test_every_page_passes_axe(hub, new_page, system, character, device, scheme):
    table = await hub.create(system)
    ana, sheet = await seat(table, character=character)
    _, creator = await seat(table, "Ben", None)
    name = "Mara" if system == "breathless" else "Ilse"
    check = "check sneak" if system == "breathless" else "check psyche empowered"
    for token, line in ((ana, check), (ana, check), (table.gm, "undo")):
        await table.send(token, line)
    await table.send(table.gm, f"request {name}: the floor gives way")
    page = await new_page(color_scheme=scheme, reduced_motion="reduce", **device)

    async def visit(url, text):
        await page.goto("about:blank")
        await page.goto(url)
        await expect(page.get_by_text(text).first).to_be_visible()
        await inspect(page)

    await visit(f"{hub.url}/#admin={hub.admin_key}", "New GM link")
    await visit(table.links["invite"], "Played here before?")
    await visit(creator, "Make your character")
    await visit(sheet, "%")
    await visit(table.links["watch"], "Undone")
    await expect(page.locator("html")).to_have_attribute("data-theme", scheme)
    await open_tab(page, "Fairness")
    await expect(page.get_by_role("figure").first).to_be_visible()
    await inspect(page)
    await visit(table.links["overlay"], name)
    await table.send(ana, "pause")
    await visit(table.links["gm"], "Resume")
    await press(page, "Correct")
    await inspect(page)
    await press(dialog(page), "Close")
    await open_tab(page, "Setup")
    await expect(page.get_by_text("Overlay link")).to_be_visible()
    await inspect(page)


async def test_a_player_needs_only_a_keyboard(table, new_page):
    page = await new_page(table.links["invite"], **PHONE)
    keys = page.keyboard

    async def tab_to(control, key="Tab"):
        await expect(control).to_be_enabled()
        for _ in range(40):
            if await control.evaluate("control => control === document.activeElement"):
                return
            await keys.press(key)
        pytest.fail(f"The keyboard never reaches {control}.")

    await tab_to(page.get_by_label("Your name"))
    await keys.type("Ana\n")
    await tab_to(page.get_by_label("Character name"))
    await keys.type("Mara")
    await tab_to(page.get_by_role("radiogroup", name="Dash").get_by_label("d8"))
    await keys.press("ArrowLeft")
    await tab_to(page.get_by_label("One thing they carry"))
    await keys.type("Crowbar\n")
    await tab_to(tile(page, "Dash"))
    await keys.press("Space")
    await expect(page.locator("[data-announcer][aria-live=polite]")).to_contain_text(
        "Mara rolls dash d10"
    )
    await expect(tile(page, "Dash")).to_be_focused()

    await tab_to(page.get_by_role("tab", name="Sheet"))
    await keys.press("ArrowRight")
    outcomes = re.compile("^(Success|At a cost|Failure)$")
    await expect(rolls(page).locator(".outcome")).to_have_text(outcomes, use_inner_text=True)
    await expect(rolls(page).locator(".die")).to_have_css("animation-name", "tumble")
    await page.emulate_media(reduced_motion="reduce")
    await expect(rolls(page).locator(".die")).to_have_css("animation-name", "none")

    await tab_to(button(page, "Lines & veils"), "Shift+Tab")
    await keys.press("Enter")
    await expect(page.get_by_label("Subject")).to_be_focused()
    await keys.press("Escape")
    await expect(button(page, "Lines & veils")).to_be_focused()
    await keys.press("Enter")
    await tab_to(button(dialog(page), "Pause"), "Shift+Tab")
    await keys.press("Enter")
    await expect(button(dialog(page), "Paused")).to_be_visible()
    assert (await table.state())["paused"]


@pytest.mark.parametrize("shut", ["requestClose()", "querySelector('[aria-label=Close]').click()"])
async def test_a_dialog_can_be_reopened_the_moment_it_is_shut(table, new_page, shut):
    page = await new_page(table.links["gm"])
    opener = button(page, "Lines & veils")
    await opener.click()
    await opener.evaluate(f"""async (opener) => {{
        const old = document.querySelector("dialog");
        const told = new Promise((resolve) => (old.onclose = (e) => e.isTrusted && resolve()));
        old.{shut};
        await null;
        opener.click();
        await told;
    }}""")
    await expect(page.get_by_label("Subject")).to_be_focused()


async def test_what_people_type_stays_text_and_fits(hub, new_page):
    long = "W" * 80
    table = await hub.create(name=HOSTILE, skills=["__proto__", "constructor", HOSTILE])
    skills = {"__proto__": 10, "constructor": 8, HOSTILE: 6}
    ana, sheet = await seat(table, long, {**MARA, "name": HOSTILE, "skills": skills, "item": long})
    await seat(table, HOSTILE, {**MARA, "name": long, "skills": skills, "pronouns": long * 2})
    page = await new_page(viewport={"width": 320, "height": 640})
    await page.goto(table.links["overlay"])
    await live(page)
    await table.send(ana, {"type": "check", "skill": "__proto__", "label": HOSTILE + long})
    await table.send(ana, "roll 100d1000*1000000")
    await table.send(table.gm, {"type": "check.request", "character": long, "risk": HOSTILE + long})

    for url in (
        None,
        table.links["invite"],
        sheet,
        table.links["gm"],
        hub.url,
        table.links["watch"],
    ):
        if url:
            await page.goto(url)
        await expect(page.get_by_text(HOSTILE).first).to_be_visible()
        if url == sheet:
            await expect(tile(page, "Constructor")).to_contain_text("Success 50%")
            await expect(region(page, "Latest roll")).to_be_visible()
        assert await page.locator("img").count() == 0
        assert await page.evaluate(SPILLS) == [], url
    await expect(feed(page)).to_contain_text(HOSTILE + long)
    assert await page.evaluate(SPILLS) == []
    await expect(page).to_have_title(f"{HOSTILE} · Tablewire")
