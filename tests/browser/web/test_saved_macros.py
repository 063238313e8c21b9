from playwright.async_api import expect

from tests.browser.web.screens import (
    LAPTOP,
    PHONE,
    button,
    dialog,
    fill,
    open_tab,
    press,
    region,
    rolls,
    seat,
    stored_rolls,
    type_line,
)

LONG = "<b>A very long label for one button</b>"


async def test_a_macro_saved_on_one_device_is_a_button_on_the_other(table, new_page):
    _, link = await seat(table)
    phone, laptop = await new_page(link, **PHONE), await new_page(link, **LAPTOP)
    on_phone, on_laptop = (region(page, "Your saved macros") for page in (phone, laptop))

    await type_line(phone, "roll  d6")
    await expect(on_phone).to_have_count(0)
    await press(phone, "Earlier lines")
    await button(dialog(phone), "Save roll d6").dblclick()
    await expect(button(dialog(phone), "Saved: roll d6")).to_be_visible()
    await press(dialog(phone), "Close")

    await open_tab(laptop, "Setup")
    await press(laptop, "Saved macros")
    await expect(button(dialog(laptop), "Delete roll d6")).to_be_visible()
    for label, line in (("Odds", "odds sneak"), (LONG, "check sneak"), ("Typo", "check snaek")):
        await fill(dialog(laptop), {"Button": label, "Runs": line})
        await press(dialog(laptop), "Save")
        await expect(dialog(laptop).get_by_label("Runs")).to_have_value("")
        await expect(button(dialog(laptop), f"Delete {label}")).to_be_visible()
    await expect(on_phone.get_by_role("button")).to_have_text(["roll d6", "Odds", LONG, "Typo"])
    assert await phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

    await phone.get_by_label("Who sees your rolls").select_option("gm")
    await button(on_phone, LONG).dblclick()
    await expect(rolls(laptop)).to_have_count(2)
    await press(on_phone, "Typo")
    await expect(phone.locator(".macro .refusal")).to_contain_text("sneak")
    await press(on_phone, "Odds")
    await expect(dialog(phone)).to_contain_text("%")
    await press(dialog(phone), "Close")
    assert [roll.get("visibility") for roll in await stored_rolls(table)] == [None, "gm"]

    await press(dialog(laptop), "Delete Typo")
    await expect(button(on_phone, "Typo")).to_have_count(0)
    await expect(button(dialog(laptop), "Delete Typo")).to_have_count(0)
    await press(dialog(laptop), "Close")
    await expect(on_laptop).to_be_visible()
    await fill(laptop, {"Streamer mode": True})
    await expect(on_laptop).to_have_count(0)
