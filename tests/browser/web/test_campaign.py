"""Sessions, clocks, notes, talk and the recap, through the pages."""

import re
from datetime import datetime, timedelta

from playwright.async_api import expect

from tests.browser.web.screens import (
    LAPTOP,
    PHONE,
    answer,
    button,
    dialog,
    feed,
    fill,
    live,
    open_tab,
    press,
    region,
    seat,
    shows_track,
    tile,
    type_line,
)
from tests.support.wire import MARA

NASTY = "<b>Keys</b> *in* [the](cellar) | www.a.test &amp; \\"


async def through_campaign(page, section, fields, action, opener="Campaign"):
    await press(page, opener)
    await dialog(page).get_by_text(section).click()
    await answer(page, fields, action)


async def open_recap(page):
    async with page.expect_popup() as opened:
        await press(page, "Read the recap")
    recap = await opened.value
    await expect(recap.get_by_role("article")).to_be_visible()
    return recap


async def test_an_evening_and_its_recap(table, new_page):
    _, link = await seat(table)
    await table.send(table.gm, {**MARA, "name": "Joe"})
    gm = await live(await new_page(table.links["gm"], **LAPTOP))
    ana = await live(await new_page(link, **PHONE))

    name = {"Session's name": "The Flood"}
    await through_campaign(gm, "Begin a new session", name, "Begin the session")
    await expect(feed(gm).locator("[data-type=session]")).to_contain_text("The Flood")
    secret = {"Clock's name": "Doom", "Segments": "2", "Only you see this clock": True}
    await through_campaign(gm, "Start a clock", secret, "Start the clock")
    for line in ("clock Alarm 4", "secret note Joe lies"):
        await type_line(gm, line)
    await press(gm, "Tick Alarm")
    await shows_track(ana, "Alarm", 1)
    await expect(ana.locator("body")).not_to_contain_text(re.compile("Doom|lies"))
    await press(gm, "Change Doom")
    await press(dialog(gm), "Reveal")
    await shows_track(ana, "Doom", 0)

    await press(gm, "Everyone")
    await answer(gm, {"What could go wrong?": "The floor gives"}, "Ask everyone")
    await expect(region(ana, "The GM asks for a check")).to_be_visible()
    await tile(ana, "Sneak").click()
    await expect(feed(gm).locator("[data-type=roll]")).to_have_count(1)
    await press(gm, "Everyone")
    await answer(gm, {"Amount": "2"}, "Give it to everyone")
    await shows_track(gm, "Joe: Stress", 2)
    await press(ana, "Notes and recap")
    await dialog(ana).get_by_text("Write a note").click()
    await fill(dialog(ana), {"Note": NASTY})
    await ana.keyboard.press("Escape")
    await through_campaign(ana, "Write a note", {}, "Keep the note", "Notes and recap")
    await expect(region(gm, "Notes")).to_contain_text(NASTY)
    await type_line(ana, "say Ouch")
    await expect(feed(gm)).to_contain_text("Ana says: Ouch")
    await type_line(gm, "undo")
    for name in ("Mara", "Joe"):
        await shows_track(ana, f"{name}: Stress", 0)
    await expect(button(ana, "Remove this note")).to_have_count(1)

    await table.send(table.gm, "session")
    await press(gm, "Campaign")
    recap = await open_recap(gm)
    assert table.gm not in recap.url
    await fill(recap, {"Session": "The Flood"})
    story = recap.get_by_role("article")
    for words in (NASTY, "Note (secret): Joe lies", "Joe faces a check: The floor gives"):
        await expect(story).to_contain_text(words)
    await expect(story.get_by_role("row").last).to_contain_text("Mara")
    await expect(story.locator("a, b, em")).to_have_count(0)
    await fill(recap, {"Leave out secrets": True})
    await expect(story).not_to_contain_text("lies")
    await recap.reload()
    await recap.set_viewport_size({"width": 320, "height": 600})
    await expect(story).to_contain_text(NASTY)
    assert await recap.evaluate("document.documentElement.scrollWidth") == 320
    async with recap.expect_download() as saving:
        await press(recap, "Save as Markdown")
    assert (await saving.value).suggested_filename == "The Last Mall · The Flood.md"
    await recap.emulate_media(media="print")
    await expect(button(recap, "Print")).to_be_hidden()

    await ana.clock.set_fixed_time(datetime.now() + timedelta(days=7))
    await open_tab(ana, "Feed")
    await expect(feed(ana).locator(".day").first).to_be_visible()
    await ana.goto(table.hub.url)
    await expect(ana.get_by_text("Last played")).to_be_visible()


async def test_streamer_mode_shows_only_what_is_public(table, new_page):
    long = "Reinforcements arrive"
    for line in ("clock Alarm 4", f"clock {long} 6", "secret clock Doom 4", "secret note Joe lies"):
        await table.send(table.gm, line)
    screen = await live(await new_page(table.links["gm"].replace("#", "?streamer=on#"), **PHONE))
    name = screen.locator(".clocks.grid").get_by_text(long, exact=True)
    assert await name.evaluate("name => name.getClientRects().length") == 1
    await screen.set_viewport_size(LAPTOP["viewport"])
    for line in ("say Welcome back", "secret say psst", "tick Alarm"):
        await table.send(table.gm, line)
    await shows_track(screen, "Alarm", 1)
    await expect(feed(screen)).to_contain_text("Welcome back")
    await press(screen, "Campaign")
    for label in ("Note", "Clock's name"):
        field = dialog(screen).get_by_label(label, exact=True)
        await expect(field).to_have_css("-webkit-text-security", "disc")
    for page in (screen, await open_recap(screen)):
        assert not re.search("Doom|lies|psst", await page.content())
