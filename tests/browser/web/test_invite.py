from playwright.async_api import expect

from tests.browser.web.screens import LAPTOP, PHONE, live, open_tab, press


async def test_the_gm_approves_a_newcomer_and_then_closes_the_invite(table, new_page):
    gm = await live(await new_page(table.links["gm"], **LAPTOP))
    await open_tab(gm, "Setup")
    await press(gm, "Approve each newcomer")
    await expect(gm.get_by_text("You approve each newcomer.")).to_be_visible()

    phone = await new_page(table.links["invite"], **PHONE)
    await phone.get_by_label("Your name").fill("Kit")
    await press(phone, "Take a seat")
    await expect(phone.get_by_text("Waiting for the GM")).to_be_visible()
    await phone.reload()
    await expect(gm.get_by_text("Kit asks to join")).to_be_visible()
    await press(gm, "Let them in")
    await expect(phone.get_by_text("Make your character").first).to_be_visible()

    await expect(gm.get_by_text("Kit asks to join")).to_have_count(0)
    await press(gm, "Close the invite")
    await expect(gm.get_by_text("The invite is closed. Nobody can join.")).to_be_visible()
    late = await new_page(table.links["invite"], **PHONE)
    await expect(late.get_by_role("alert")).to_contain_text("closed this invite")
