"""A GM who can't program builds a game."""

from playwright.async_api import expect

from tests.browser.web.screens import (
    PHONE,
    answer,
    button,
    dialog,
    fill,
    open_tab,
    press,
    region,
    tile,
    unfold,
)
from tests.browser.web.test_access import inspect

FILE = "Use-Pools = FALSE\nstats = “grit, café”\nstarting_stats = [1, 0]\ntracks = ['Wounds 6']\n"


async def pick(page, content):
    async with page.expect_file_chooser() as chooser:
        await press(page, "From a file")
    file = {"name": "rules.txt", "mimeType": "text/plain", "buffer": content}
    await (await chooser.value).set_files(file)


async def test_a_game_is_built_in_the_form_and_previewed(hub, new_page):
    page = await new_page(f"{hub.url}/#admin={hub.admin_key}", **PHONE)
    await fill(page, {"Table name": "Deep"})
    await page.get_by_role("radio", name="Renegades").check()
    await expect(page.get_by_text("Adapted from the Renegades SRD")).to_be_visible()
    await unfold(page, "House rules", "Characters")
    await unfold(page, "More on the sheet", "Random tables")
    tracks, tables = (page.get_by_role("group", name=name) for name in ("Tracks", "Tables and"))
    await press(tracks, "Add a track")
    await fill(tracks, {"Name": "Truth", "Boxes": "6"})
    await unfold(tracks, "More options")
    await fill(tracks, {"Starts": "full"})
    await press(tables, "Add a table")
    pasted = "2-6\tRain, <b>hard</b>\r\n\r\n7\t3 suns\n8–11\tFog\n"
    await fill(tables, {"Name": "Weather", "Results": pasted, "Dice": "2d6"})

    await press(page, "Preview the sheet")
    abilities = page.get_by_role("group", name="Abilities")
    await expect(abilities.get_by_role("alert")).to_contain_text("can't have “Truth”")
    await fill(tracks, {"Name": "Oxygen"})
    await press(page, "Preview the sheet")
    await expect(tables.get_by_role("alert")).to_contain_text("the rows stop at 11")
    await fill(tables, {"Results": pasted + "12+ Snow"})
    await press(page, "Preview the sheet")
    preview = region(dialog(page), "Your character's sheet")
    await expect(preview.get_by_role("meter", name="Oxygen")).to_have_attribute(
        "aria-valuenow", "6"
    )
    await expect(tile(preview, "Focus")).to_be_disabled()
    await expect(button(preview, "Roll 2d6 on Weather")).to_be_disabled()
    await inspect(page)
    await press(dialog(page), "Close")

    await press(page, "Create table")
    await page.get_by_role("link", name="Open the GM screen").click()
    await open_tab(page, "Setup")
    await expect(page.locator(".credits p")).to_contain_text(["Renegades SRD", "free software"])
    await press(page, "House rules")
    await unfold(dialog(page), "Random tables")
    rows = "2-6: Rain, <b>hard</b>\n7: 3 suns\n8-11: Fog\n12+: Snow"
    await expect(page.get_by_label("Results")).to_have_value(rows)
    await answer(page, {"Results": rows.replace("Fog", "Mist")}, "Save the rules")


async def test_a_file_fills_in_the_form_and_an_unreadable_one_changes_nothing(hub, new_page):
    table = await hub.create("2d6")
    gm = await new_page(table.links["gm"], **PHONE)
    await open_tab(gm, "Setup")
    await press(gm, "House rules")
    # Body's stat goes with the rename, though the form still has its old name.
    await answer(gm, {"Stats": "brawn, motorics, psyche, intellect, shivers"}, "Save the rules")
    assert (await table.state())["settings"]["body_stat"] == "brawn"
    await press(gm, "House rules")
    await press(gm, "Add an archetype")
    await fill(dialog(gm), {"Name": "Docker"})
    await gm.keyboard.press("Escape")
    await press(gm, "House rules")
    await expect(dialog(gm).get_by_label("Name", exact=True)).to_have_value("Docker")
    await pick(gm, b"stats = [grit")
    await expect(dialog(gm).get_by_role("alert")).to_contain_text("That file is not valid TOML")
    await pick(gm, FILE.encode("cp1252"))
    await expect(dialog(gm).get_by_role("status")).to_contain_text("read as Western European")
    await expect(gm.get_by_label("Stats", exact=True)).to_have_value("grit, café")
    await press(gm, "Preview the sheet")
    await expect(tile(dialog(gm), "Café")).to_be_visible()
    await press(dialog(gm), "Close")
    assert (await table.state())["settings"]["use_pools"]

    await answer(gm, {}, "Save the rules")
    settings = (await table.state())["settings"]
    saved = [settings[key] for key in ("archetypes", "use_pools", "tracks")]
    assert saved == [[{"name": "Docker"}], False, [{"name": "Wounds", "max": 6}]]
