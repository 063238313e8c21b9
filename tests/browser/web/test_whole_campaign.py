"""A published game from first sheet to next table, through the pages alone."""

import json
import re

from playwright.async_api import expect

from tests.browser.web.screens import (
    PHONE,
    answer,
    button,
    dialog,
    fill,
    live,
    press,
    region,
    reveal,
    shows_track,
    tile,
)
from tests.browser.web.test_campaign import open_recap, through_campaign
from tests.browser.web.test_characters import upload
from tests.portable.samples import block, fari

SKILLS = {"MUSCLE": 4, "SKULK": 6, "DASH": 4, "LEARN": 10, "TINKER": 8, "FINESSE": 4}
ROSA = fari(
    block("JOB", "Surveyor"),
    skills=[block(skill, f"Initial: d{die}<br>Current: d{die}") for skill, die in SKILLS.items()],
)


async def start_nomadic(hub, gm, player, name):
    await gm.goto(f"{hub.url}/#admin={hub.admin_key}")
    await fill(gm, {"Table name": name})
    await gm.get_by_role("radio", name="Nomadic").check()
    await press(gm, "Create table")
    await player.goto(await reveal(dialog(gm), "Invite link"))
    await gm.get_by_role("link", name="Open the GM screen").click()
    await fill(player, {"Your name": "Ana"})
    await press(player, "Take a seat")
    await live(player)


async def begin_session(gm, name):
    await through_campaign(gm, "Begin a new session", {"Session's name": name}, "Begin the session")


async def test_two_sessions_of_nomadic_from_a_fari_sheet_to_a_new_table(hub, new_page):
    gm, ana = await new_page(**PHONE), await new_page(**PHONE)
    await start_nomadic(hub, gm, ana, "Deep space")
    first_table = ana.url
    await upload(ana, json.dumps(ROSA).encode())
    await expect(region(ana, "What was read")).to_contain_text("Job: Surveyor")
    await press(ana, "Import")
    await expect(tile(ana, "Learn")).to_contain_text("d10")
    switched_off = re.compile("Stress|Backpack|Loot|Lay low|Med kit")
    await expect(region(ana, "Rosa's sheet")).not_to_contain_text(switched_off)

    await expect(region(gm, "Rosa")).to_be_visible()
    await begin_session(gm, "Landfall")
    clock = {"Clock's name": "Storm", "Segments": "2"}
    await through_campaign(gm, "Start a clock", clock, "Start the clock")
    await press(gm, "Request check")
    await answer(gm, {"What could go wrong?": "The ridge crumbles"}, "Ask")
    await button(region(ana, "The GM asks for a check"), re.compile("^Learn")).click()
    await expect(tile(ana, "Learn")).to_contain_text("d8, from d10")
    await press(ana, "Raise Rosa's Gear")
    await press(ana, "Roll d10 on Question")
    await expect(region(gm, "Latest roll")).to_contain_text(re.compile("Question.*(Yes|No), "))
    await press(gm, "Tick Storm")
    await shows_track(ana, "Storm", 1)

    await begin_session(gm, "The wreck")
    await ana.reload()
    await press(ana, "Roll d12 on Resource check")
    await press(ana, "Raise Rosa's Resources")
    await press(ana, "Focus")
    await press(region(gm, "Complication owed"), "Describe it")
    await dialog(gm).get_by_role("textbox").fill("The hull groans")
    await gm.keyboard.press("Enter")
    await press(gm, "Tick Storm")
    await shows_track(ana, "Storm", 2)

    await press(ana, "Notes and recap")
    recap = await open_recap(ana)
    story = recap.get_by_role("article")
    await expect(story).to_contain_text(re.compile("The wreck.*The hull groans.*Storm", re.DOTALL))
    await fill(recap, {"Session": "Landfall"})
    await expect(story).to_contain_text(re.compile("ridge crumbles.*learn d10.*on Question"))
    await expect(story).not_to_contain_text("The hull groans")
    await recap.close()

    await start_nomadic(hub, gm, ana, "Deeper space")
    next_table = ana.url
    await ana.goto(first_table)
    await press(ana, "Save, print or copy")
    await dialog(ana).get_by_label("Copy to another table").select_option(index=1)
    await press(dialog(ana), "Ask the GM")
    await press(region(gm, "A character to approve"), "Approve")
    await ana.goto(next_table)
    await expect(ana.get_by_role("heading", name="Deeper space")).to_be_visible()
    await shows_track(ana, "Rosa: Gear", 1)
    await expect(ana.get_by_role("group", name="Rosa: Resources")).to_contain_text("1")
    await expect(ana.locator(".texts")).to_contain_text("Surveyor")
