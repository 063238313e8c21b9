import asyncio

from playwright.async_api import expect

from tests.browser.web.screens import (
    LAPTOP,
    PHONE,
    answer,
    button,
    dialog,
    fill,
    live,
    open_tab,
    press,
    region,
    reveal,
    rolls,
    seat,
    tile,
)


async def test_a_seat_outlasts_a_refresh_and_spreads_to_other_devices(table, new_page):
    _, link = await seat(table)
    phone = await live(await new_page(link, **PHONE))
    await expect(phone).to_have_url(link.partition("#")[0])
    await phone.reload()
    await expect(region(phone, "Mara's sheet")).to_be_visible()
    await phone.goto(table.links["invite"])
    await expect(region(phone, "Mara's sheet")).to_be_visible()
    assert len((await table.state())["members"]) == 1

    await open_tab(phone, "Setup")
    await press(phone, "Devices")
    await press(phone, "Add a device")
    code = await reveal(dialog(phone), "Seat link")
    laptop = await new_page(code, **LAPTOP)
    await tile(laptop, "Sneak").click()
    await expect(rolls(laptop)).to_have_count(1)
    await laptop.reload()
    await expect(region(laptop, "Mara's sheet")).to_be_visible()

    await laptop.goto(f"{table.hub.url}/play/{table.id}#player_stale")
    await expect(laptop.get_by_role("alert")).to_contain_text("You can't reach this table")
    await laptop.get_by_role("link", name="Go to the lobby").click()
    await laptop.get_by_role("link", name="Play").click()
    await expect(region(laptop, "Mara's sheet")).to_be_visible()

    sign_out = dialog(phone).get_by_role("button", name="Sign out")
    await expect(sign_out).to_be_visible()
    await press(dialog(phone), "Close")
    await press(phone, "Devices")
    await sign_out.click()
    await expect(laptop.get_by_role("alert")).to_contain_text("You can't reach this table")
    await laptop.goto(code)
    await expect(laptop.get_by_role("alert")).to_contain_text("code")


async def test_a_returning_player_needs_one_tap_from_the_gm(table, new_page):
    await seat(table)
    gm = await new_page(table.links["gm"], **LAPTOP)
    ana = await new_page(table.links["invite"], **PHONE)
    await ana.get_by_role("button", name="I'm already Mara").click()
    await press(gm, "Refuse")
    await expect(ana.get_by_role("alert")).to_contain_text("did not approve")

    await ana.get_by_role("button", name="I'm already Mara").click()
    await expect(ana.get_by_text("Waiting for the GM")).to_be_visible()
    await ana.reload()
    await gm.reload()
    await press(gm, "Let them in")
    await expect(region(ana, "Mara's sheet")).to_be_visible()

    await open_tab(gm, "Setup")
    await press(gm, "Remove Ana")
    await answer(gm, {}, "Remove")
    await expect(ana.get_by_role("alert")).to_contain_text("You can't reach this table")
    await ana.goto(table.links["invite"])
    await expect(ana.get_by_label("Your name")).to_be_visible()


async def test_a_player_who_types_their_own_name_is_warned_and_can_leave(table, new_page):
    await seat(table, "Zoë")
    page = await new_page(table.links["invite"], **PHONE)
    await fill(page, {"Your name": " zoe"})
    await button(page, "Take a seat").dblclick()
    await dialog(page).get_by_role("button", name="I'm already Mara").click()
    await expect(page.get_by_text("Waiting for the GM")).to_be_visible()
    assert (await table.state())["prompts"]
    await press(page, "Go back")
    await fill(page, {"Your name": "Zoë"})
    state = await table.state()
    assert (len(state["members"]), state["prompts"]) == (1, {})

    await press(page, "Take a seat")
    await press(page, "I'm someone else. Take a new seat")
    await open_tab(page, "Setup")
    await press(page, "Devices")
    await expect(dialog(page)).to_contain_text("Chrome on")
    await press(dialog(page), "Close")
    await press(page, "Leave the table")
    await press(page, "Give up my seat")
    await expect(page.get_by_role("heading", name="You have left the table")).to_be_visible()
    assert len((await table.state())["members"]) == 1


async def test_a_cut_invite_and_a_used_seat_link_lead_somewhere(table, new_page):
    ana, _ = await seat(table)
    page = await new_page(table.links["invite"].partition("#")[0], **PHONE)
    await expect(page.get_by_role("alert")).to_contain_text("Open the whole link")

    link = (await table.call("POST", "/codes", ana)).json["link"]
    for _ in range(2):
        await page.goto("about:blank")
        await page.goto(link)
        await expect(region(page, "Mara's sheet")).to_be_visible()
        await expect(page).to_have_url(link.partition("#")[0])
    await page.goto(f"{link}X")
    await page.get_by_role("link", name="Open the seat that this device has").click()
    await expect(region(page, "Mara's sheet")).to_be_visible()


async def test_devices_are_told_apart_and_a_double_tap_signs_out_one(table, new_page):
    ana, link = await seat(table)
    for _ in range(2):
        code = (await table.call("POST", "/codes", ana)).json["code"]
        await table.call("POST", "/tokens", json={"code": code, "label": "Phone"})
    page = await new_page(link, **PHONE)
    await open_tab(page, "Setup")
    await press(page, "Devices")
    await button(page, "Sign out Phone (1)").dblclick()
    await expect(dialog(page).get_by_role("listitem").nth(1)).to_contain_text("Signed out")
    await expect(button(page, "Sign out Phone (2)")).to_be_visible()
    assert len((await table.call("GET", "/tokens", ana)).json["tokens"]) == 2


async def test_the_stream_deck_line_rolls_in_a_real_shell(table, new_page):
    await seat(table)
    gm = await new_page(table.links["gm"], **LAPTOP)
    await open_tab(gm, "Setup")
    await press(gm.get_by_role("listitem", name="Ana"), "Stream Deck")
    await press(gm, "Make a macro")
    curl = gm.get_by_role("group", name="curl line").locator("code")
    await reveal(dialog(gm), "curl line")

    for label in (None, """it's "$HOME" `id`!"""):
        if label:
            await fill(dialog(gm), {"What the button does": f"check sneak # {label}"})
            await expect(curl).to_contain_text("HOME")
        shell = await asyncio.create_subprocess_shell(
            f"{await curl.inner_text()} --silent --noproxy 127.0.0.1", stdout=-1
        )
        printed = (await shell.communicate())[0].decode()
        roll = (await table.events())[-1]
        assert printed == roll["text"]
        assert roll["text"].startswith("Mara rolls")
        assert roll.get("label") == label
