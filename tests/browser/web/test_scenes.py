"""A GM, two players and a spectator play through the pages alone, across a `kill -9`."""

import re
from typing import Any, NamedTuple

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
    reveal,
    rolls,
    shows_track,
    tile,
    type_line,
    unfold,
)

LEAVES_UNASKED = "dispatchEvent(new Event('beforeunload', {cancelable: true}))"


class Group(NamedTuple):
    gm: Any
    ana: Any
    ben: Any
    spectator: Any


async def enter_lobby(hub, new_page, game):
    gm = await new_page(f"{hub.url}/#admin={hub.admin_key}", **LAPTOP)
    await gm.get_by_label("Table name").fill("Friday night")
    await gm.get_by_role("radio", name=game).check()
    await unfold(gm, "House rules")
    return gm


async def seat_group(gm, new_page):
    await press(gm, "Create table")
    invite, watch = [await reveal(dialog(gm), link) for link in ("Invite link", "Watch link")]
    await gm.get_by_role("link", name="Open the GM screen").click()
    players = []
    for name in ("Ana", "Ben"):
        players.append(page := await new_page(invite, **PHONE))
        await page.get_by_label("Your name").fill(name)
        await press(page, "Take a seat")
    group = Group(gm, *players, await new_page(watch, **LAPTOP))
    for page in group:
        await live(page)
        await page.evaluate("window.neverReloaded = true")
    return group


async def create(player, fields, picks):
    await fill(player, fields)
    for name, value in picks.items():
        await player.get_by_role("radiogroup", name=name).get_by_label(value, exact=True).check()
    await press(player, "Create character")
    await expect(region(player, f"{fields['Character name']}'s sheet")).to_be_visible()


async def crash(hub, group, tapped_meanwhile):
    await expect(tapped_meanwhile).to_be_enabled()
    await hub.kill()
    for page in group:
        await expect(page.get_by_text("Reconnecting…")).to_be_visible()
    await tapped_meanwhile.click()
    await expect(tapped_meanwhile.page.get_by_text("1 action will be sent.")).to_be_visible()
    assert not await tapped_meanwhile.page.evaluate(LEAVES_UNASKED)
    for _ in ("once", "and again, since nothing seemed to happen"):
        await press(group.gm, "Roll in secret")
        await press(dialog(group.gm), "Roll")
        await press(dialog(group.gm), "Close")
    await hub.start()
    for page in group:
        # What a browser says when the network is back. It saves waiting out the backoff.
        await page.evaluate("dispatchEvent(new Event('online'))")
        await live(page)
        assert await page.evaluate("window.neverReloaded")
    await expect(rolls(group.gm).filter(has_text="Secret")).to_have_count(1)
    assert await group.gm.evaluate(LEAVES_UNASKED)


async def all_agree(group, count):
    for player in (group.ana, group.ben):
        await open_tab(player, "Feed")
    stories = set()
    for page in group:
        public = rolls(page).filter(has_not_text="Secret")
        await expect(public.filter(has_text="Verified")).to_have_count(count)
        stories.add(tuple(await public.locator(".words").all_text_contents()))
    assert len(stories) == 1
    await expect(rolls(group.gm)).to_have_count(count + 1)


async def test_a_scene_of_breathless(spawn_hub, new_page):
    hub = await spawn_hub()
    gm = await enter_lobby(hub, new_page, "Breathless")
    await unfold(gm, "Harm and rest", "Items and loot")
    await fill(gm, {"Stress boxes": "5"})
    for _ in range(2):  # With no rows of trouble, every search finds something.
        await press(gm, "Remove row 1")
    gm, ana, ben, spectator = group = await seat_group(gm, new_page)
    carries = "One thing they carry"
    await create(ana, {"Character name": "Mara", carries: "Crowbar"}, {"Sneak": "d10"})
    await create(ben, {"Character name": "Jonah", carries: "Axe"}, {"Sway": "d8", "Think": "d6"})
    await expect(tile(ana, "Sneak")).to_contain_text("Success 60%")
    await expect(region(gm, "Mara").get_by_role("img", name="Connected")).to_be_visible()

    await press(region(gm, "Mara"), "Request check")
    await answer(gm, {"What could go wrong?": "The guard turns", "Dangerous": True}, "Ask")
    risk = region(ana, "The GM asks for a check")
    await expect(risk).to_contain_text("The guard turns")
    await press(region(ben, "A chance to help"), "Axe d10")
    await expect(button(risk, re.compile("^Sneak"))).to_contain_text("Success 84%")
    await press(risk, re.compile("^Sneak"))
    await expect(rolls(spectator).get_by_role("img", name="d10")).to_have_count(2)
    await expect(rolls(spectator).get_by_role("img", name="dropped")).to_have_count(1)
    await expect(tile(ana, "Sneak")).to_contain_text("d8, from d10")
    await expect(region(ana, "Latest roll")).to_contain_text("Mara")
    await press(gm, "Raise Mara's Stress")
    for page in group:
        await shows_track(page, "Mara: Stress", 1)
    await expect(region(spectator, "Mara")).to_contain_text("1/5")

    await crash(hub, group, tapped_meanwhile=tile(ben, "Loot"))

    await press(region(ben, "A find"), "Take the item")
    await answer(ben, {"Name": "Rope"}, "Done")
    await expect(region(spectator, "Jonah")).to_contain_text("Rope")
    await press(ana, "Catch your breath")
    await press(region(gm, "Complication owed"), "Describe it")
    await answer(gm, {"Text": "The lights go out"}, "Done")
    await expect(feed(spectator)).to_contain_text("The lights go out")
    await expect(tile(ana, "Sneak")).not_to_contain_text("from")

    await press(ben, "Pause")
    for page in group:
        await expect(page.get_by_text("The game is paused.").first).to_be_visible()
    await tile(ana, "Dash").click()
    await expect(ana.locator(".toast")).to_contain_text("paused")
    await press(gm, "Resume")
    for page in group:
        await expect(page.locator(".banner.paused")).to_have_count(0)
    await press(gm, "Test luck")
    await press(dialog(gm), "d8")
    await type_line(ana, "check dash")
    await all_agree(group, 4)


async def test_a_scene_of_the_2d6_game(spawn_hub, new_page):
    hub = await spawn_hub()
    gm = await enter_lobby(hub, new_page, "2d6")
    await press(gm, "Add an archetype")
    await fill(gm, {"Name": "Docker", "Body": "1"})
    gm, ana, ben, spectator = group = await seat_group(gm, new_page)
    ilse = {"Character name": "Ilse", "Archetype": "Docker", "Proficiencies": "locks，boats"}
    await create(ana, ilse, {"Psyche": "+2"})
    await create(ben, {"Character name": "Ödön"}, {"Physique": "−1"})
    await shows_track(spectator, "Ilse: Body", 5)
    await expect(tile(ana, "Psyche")).to_contain_text("Success 42%")

    await press(region(gm, "Ilse"), "Modify")
    await answer(gm, {"Value": "-1", "Lasts": "ongoing", "Status": "drunk"}, "Add modifier")
    await expect(tile(ana, "Psyche")).to_contain_text("Success 28%")
    await fill(ana, {"Skill": "locks"})
    await expect(tile(ana, "Psyche")).to_contain_text("Success 42%")
    await tile(ana, "Psyche").click()
    await expect(rolls(spectator).get_by_role("list", name="Modifiers")).to_contain_text(
        "−1 ongoing (drunk) ignored"
    )
    await expect(ana.get_by_label("Skill", exact=True)).to_have_value("")

    await press(region(gm, "Ödön"), "Request check")
    await answer(gm, {"Stat": "shivers", "Mode": "broken"}, "Ask")
    asked = region(ben, "The GM asks for a check")
    await crash(hub, group, tapped_meanwhile=button(asked, re.compile("^Shivers")))

    await expect(rolls(spectator).first.get_by_role("img", name="d6")).to_have_count(3)
    await expect(rolls(spectator).first.get_by_role("img", name="dropped")).to_have_count(1)
    for left in (1, 0):
        await press(gm, "Lower Ödön's Body")
        await shows_track(ben, "Ödön: Body", left)
    await press(region(gm, "Down to nothing"), "Heal 1")
    for page in (gm, spectator):
        await shows_track(page, "Ödön: Body", 1)
    await press(gm, "Undo")
    await answer(gm, {}, "Undo")
    await shows_track(spectator, "Ödön: Body", 0)
    await expect(feed(spectator).locator(".undone")).to_have_count(1)
    await press(gm, "Remove −1 while drunk")
    await expect(region(ana, "Ilse's sheet")).not_to_contain_text("drunk")
    await all_agree(group, 2)
