import json
import re

from playwright.async_api import expect

from tests.browser.web.screens import (
    LAPTOP,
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
    seat,
    shows_track,
    tile,
    type_line,
    unfold,
)
from tests.support.wire import MARA


async def test_corrections_peril_and_export(hub, new_page, tmp_path):
    table = await hub.create(bands={"cost": 50, "success": 50})
    ana, _ = await seat(table)
    gm = await new_page(table.links["gm"], **LAPTOP)
    await press(gm, "Correct")
    await fill(dialog(gm), {"Stress": "4", "Sway now": "8", "Sway when rested": "8"})
    await table.send(ana, "check sneak")  # The open form must not put this die back.
    await answer(gm, {}, "Save corrections")
    (mara,) = (await table.state())["characters"].values()
    assert [mara["skills"][skill]["current"] for skill in ("sway", "sneak")] == [8, 8]

    await table.send(ana, "check dash dangerous")
    await press(region(gm, "Peril"), "Taken out")
    await expect(region(gm, "Mara")).to_contain_text("Taken out")

    await open_tab(gm, "Setup")
    await press(gm, "House rules")
    await unfold(gm, "Harm and rest")
    await answer(gm, {"Stress boxes": "6"}, "Save the rules")
    assert (await table.state())["settings"]["stress_max"] == 6
    invite = await reveal(gm, "Invite link")
    await press(gm.get_by_role("group", name="Invite link"), "Replace")
    await answer(gm, {}, "Replace it")
    await expect(gm.get_by_text(invite)).to_have_count(0)
    assert await reveal(gm, "Invite link") != invite

    async with gm.expect_download() as download:
        await press(gm, "Export the history")
    await (await download.value).save_as(file := tmp_path / "export")
    saved = file.read_text()
    assert [json.loads(line) for line in saved.splitlines()[1:]] == await table.events()


async def test_a_rewind_strikes_events_out_and_can_erase_their_words(table, new_page):
    await seat(table)
    before = (await table.snapshot())["seq"]
    gm = await live(await new_page(table.links["gm"], **LAPTOP))
    spectator = await live(await new_page(table.links["watch"], **LAPTOP))
    for line in ("stress Mara 2", "roll d6 # spiders"):
        await type_line(gm, line)
    await expect(region(spectator, "Latest roll")).to_contain_text("spiders")

    await table.send(table.gm, f"rewind {before}")
    await expect(feed(spectator).locator(".undone")).to_have_count(2)
    await table.send(table.gm, f"rewind {before + 1}")
    for _ in ("live", "from history"):
        await expect(feed(spectator).locator(".undone")).to_have_text([re.compile("spiders")])
        await expect(feed(spectator).locator("[data-type=stress]:not(.undone)")).to_be_visible()
        await spectator.reload()

    await expect(rolls(spectator)).to_contain_text("spiders")
    await expect(feed(gm).locator("[data-type=rewind]")).to_have_count(2)
    await press(gm, f"Rewind to event {before}")
    await answer(gm, {"Also erase": True}, "Rewind")
    await shows_track(spectator, "Mara: Stress", 0)
    for page in (gm, spectator):
        await expect(feed(page).locator("[data-type=rewind]")).to_have_count(3)
        await expect(feed(page).locator(".undone")).to_have_count(2)
        await expect(rolls(page)).to_contain_text("Verified")
        assert "spiders" not in await page.content()
        assert "spiders" not in await page.evaluate("JSON.stringify(localStorage)")


async def refused(page, line, words):
    await page.get_by_label("Macro line").fill(line)
    await press(page, "Run")
    await expect(page.locator(".dock .problem")).to_contain_text(words)


async def test_streamer_mode_hides_all_that_is_private(table, new_page):
    _, link = await seat(table)
    await table.send(table.gm, {**MARA, "name": "Ghoul", "gm_only": True})
    await table.send(table.gm, "request Ghoul: ambush")
    gm = await new_page(table.links["gm"], **LAPTOP)
    ana = await new_page(link, **LAPTOP)
    await press(ana, "Lines & veils")
    await fill(dialog(ana), {"Subject": "spiders"})
    await press(ana, "Add anonymously")
    await expect(dialog(ana).get_by_role("listitem")).to_have_text("Linespiders")
    await type_line(gm, "gm roll d20 # trapdoor")
    await press(gm, "Roll in secret")
    await answer(gm, {"Dice": "7d13"}, "Roll")
    await open_tab(gm, "Setup")
    await reveal(gm, "GM link")
    secrets = ["Ghoul", "ambush", "spiders", "trapdoor", "7d13", table.gm]
    assert [word for word in secrets if word not in await gm.content()] == []

    await refused(gm, "stress Ghuol", "Ghoul")

    off_stream = await gm.context.new_page()
    await off_stream.goto(gm.url)
    await open_tab(off_stream, "Setup")
    await off_stream.get_by_label("Streamer mode").check()
    await expect(gm.get_by_label("Streamer mode")).to_be_checked()
    await expect(button(gm, "Show")).to_have_count(0)
    assert "Ghoul" not in await gm.content()
    await off_stream.get_by_label("Streamer mode").uncheck()
    await expect(feed(off_stream)).to_contain_text("trapdoor")
    await table.send(table.gm, "stress Ghoul")
    await refused(gm, "remove line spidres", "That was not found.")
    await refused(gm, "stress Ghuol", "Check the character's name.")
    await gm.get_by_label("Macro line").press("ArrowUp")
    await expect(gm.get_by_label("Macro line")).to_have_value("stress Ghuol")
    await press(gm, "Lines & veils")
    for page in (gm, ana):
        shown = await page.content() + page.url
        assert [word for word in secrets if word in shown] == ([] if page is gm else ["spiders"])

    await off_stream.get_by_label("Streamer mode").check()
    await gm.reload()
    await expect(region(gm, "Mara")).to_be_visible()
    await expect(feed(gm)).to_contain_text("Ana joins")
    assert [word for word in secrets if word in await gm.content()] == []


async def test_a_choice_to_hide_rolls_holds_for_every_way_of_rolling(table, new_page):
    _, link = await seat(table)
    ana = await new_page(link, **LAPTOP)
    await fill(ana, {"Who sees your rolls": "gm"})
    await tile(ana, "Sneak").click()
    await expect(rolls(ana)).to_contain_text("Secret")
    await ana.reload()
    await table.send(table.gm, "request Mara: a fall")
    await region(ana, "The GM asks for a check").get_by_role("button", name="Dash").click()
    await type_line(ana, "breathe")
    await fill(ana, {"Who sees your rolls": "blind"})
    await type_line(ana, "roll d6")
    await expect(ana.get_by_text("Only the GM sees the result.")).to_be_visible()
    hidden = [event["visibility"] for event in await table.events() if event["type"] == "roll"]
    assert hidden == ["gm", "gm", "blind"]
    await expect(rolls(ana)).to_have_count(2)


async def test_the_gm_invites_and_stands_in_for_an_absent_player(table, new_page):
    gm = await new_page(table.links["gm"], **LAPTOP)
    await press(gm, "Invite players")
    assert await reveal(dialog(gm), "Invite link") == table.links["invite"]
    await seat(table)
    await expect(gm.get_by_text("No characters yet")).to_have_count(0)
    await expect(gm.get_by_role("img", name="QR code")).to_be_visible()  # Others still need it.
    await press(dialog(gm), "Close")

    await table.send(table.gm, "request Mara: a fall")
    await expect(feed(gm)).to_contain_text("a fall")
    await press(gm, "Sheet")
    await press(region(gm, "The GM asks for a check"), "Back away")
    await expect(region(gm, "The GM asks for a check")).to_have_count(0)
    await press(gm, "Hand over")
    await answer(gm, {"Player": "GM"}, "Hand over")
    await press(gm, "Hide")
    await expect(button(gm, "Reveal")).to_be_visible()
    (mara,) = (await table.state())["characters"].values()
    assert (mara.get("owner"), mara.get("request"), mara["gm_only"]) == (None, None, True)


async def test_back_leaves_a_sheet_for_the_party(table, new_page):
    await seat(table)
    gm = await new_page(table.links["gm"], **LAPTOP)
    steps = await (await live(gm)).evaluate("history.length")
    for leave in (gm.go_back, lambda: press(gm, "The party"), gm.go_back):
        await press(gm, "Sheet")
        await expect(region(gm, "Mara's sheet")).to_be_visible()
        await leave()
        await expect(region(gm, "Mara")).to_be_visible()
        await gm.wait_for_function("() => !history.state")
    assert await gm.evaluate("history.length") == steps + 1


async def test_erasing_a_member_empties_the_earlier_lines(table, new_page):
    await seat(table)
    gm = await new_page(table.links["gm"], **LAPTOP)
    await type_line(gm, "stress Mara")
    await expect(button(gm, "Earlier lines")).to_be_visible()
    await table.send(table.gm, "erase member Ana")
    await expect(button(gm, "Earlier lines")).to_have_count(0)
