"""The single-file adapter that docs/adapters.md describes."""

import re
from pathlib import Path

from playwright.async_api import expect

from tests.support.wire import MARA

from .steps import button, member_names, rolls

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples" / "adapter.html"


async def connect(page, link):
    await page.get_by_label("Link").fill(link)
    await button(page, "Connect").click()


async def run(page, line):
    await page.get_by_label("Macro line").fill(line)
    await page.keyboard.press("Enter")


async def test_the_example_plays_both_games_from_a_file(hub, table, new_page):
    page = await new_page(EXAMPLE.as_uri())
    feed = page.get_by_role("log").get_by_role("listitem")
    await connect(page, "my table")
    await expect(page.get_by_role("alert")).to_contain_text("not a link")
    await connect(page, table.links["invite"])
    await expect(page.get_by_role("heading")).to_have_text("The Last Mall (live)")

    await table.send(table.gm, MARA | {"owner": "Player"})
    await table.send(table.gm, "request Mara sneak: <i>dust</i>")
    await page.get_by_role("button", name="Sneak").click()
    await expect(feed).to_have_count(3)
    await expect(feed.nth(1)).to_contain_text("<i>dust</i>")
    await expect(feed.last).to_have_text((await rolls(table))[0]["text"])
    await table.send(table.gm, "undo")
    await expect(feed.nth(2)).to_have_class("undone")
    await run(page, "check snaek")
    await expect(page.get_by_role("alert")).to_contain_text("sneak")

    await table.send(table.gm, "stress Mara")
    await expect(page.get_by_label("Party")).to_have_text("Mara: Stress 1/4")
    await button(page, "Pause").click()
    await expect(page.get_by_role("heading")).to_have_text("The Last Mall (paused)")

    async with page.expect_event("load"):
        await button(page, "Leave").click()
    await connect(page, (await hub.create("2d6")).links["gm"])
    await run(page, "create Kim: psyche shivers motorics intellect physique")
    await expect(page.get_by_label("Party")).to_have_text("Kim: Body 2/2, Mind 5/5")


async def test_the_example_keeps_its_seat_across_a_reload(hub, table, new_page):
    """On a site, since a browser promises nothing of what a file keeps in `localStorage`."""
    page = await new_page(f"http://another-vtt.test:{hub.port}/healthz")
    await page.set_content(EXAMPLE.read_text())
    await connect(page, table.links["invite"])
    await expect(page.get_by_role("heading")).to_have_text("The Last Mall (live)")
    await page.reload()
    await page.set_content(EXAMPLE.read_text())
    await expect(page.get_by_role("heading")).to_have_text("The Last Mall (live)")
    assert await member_names(table) == ["Player"]


async def test_the_manuals_snippets_roll_and_frame_a_sheet(hub, table, new_page):
    manual = (ROOT / "docs" / "adapters.md").read_text()
    snippets = "".join(re.findall(r"```js\n(.*?)```", manual, re.DOTALL))
    page = await new_page(f"http://another-vtt.test:{hub.port}/healthz")
    shown = await page.evaluate(
        """async ([hub, link]) => {
            const frame = document.body.appendChild(document.createElement("iframe"));
            const shown = [], show = (text) => shown.push(text);
        """
        + snippets
        + "return shown; }",
        [hub.url, table.links["gm"]],
    )
    assert shown == [(await rolls(table))[0]["text"]]
    await expect(button(page.frame_locator("iframe"), "Pause")).to_be_visible()
