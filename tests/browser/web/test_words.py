"""A GM gives the game their own words and renames a skill, while a player watches."""

import re

from playwright.async_api import expect

from tests.browser.web.screens import (
    PHONE,
    answer,
    button,
    dialog,
    fill,
    live,
    open_tab,
    press,
    seat,
    tile,
    unfold,
)

WORDS = {
    "Stress": "Strain",
    "Vulnerable": "Shaken",
    "Stunt": "Determination",
    "Loot": "Scavenge",
    "Med kit": "<b>Stim</b>",
    "Backpack": "Satchel $& {job}",
    "Catch breath": "Sneak",
    "Lay low": "Downtime",
    "Complication": "Twist",
    "Job": "Role",
}
RULEBOOK = re.compile(
    r"stress|vulnerable|stunt|loot|med kit|backpack|breath\b|lay low|complication|job:",
    re.IGNORECASE,
)


async def test_the_form_sets_words_and_renames_a_skill(hub, new_page):
    table = await hub.create(players_mark_stress=True)
    ana, link = await seat(table)
    for line in ("grant Mara medkit", "write Mara job: Nurse"):
        await table.send(table.gm, line)
    player = await live(await new_page(link, **PHONE))
    gm = await new_page(table.links["gm"], **PHONE)
    await open_tab(gm, "Setup")
    await press(gm, "House rules")
    await unfold(dialog(gm), "Words")
    await fill(dialog(gm), {f"Word for {label}": word for label, word in WORDS.items()})
    await press(dialog(gm), "Save the rules")
    await expect(dialog(gm).get_by_role("alert")).to_contain_text("the skill sneak has that name")

    skills = "bash, dash, skulk, shoot, think, sway"
    await fill(dialog(gm), {"Skills": skills, "Word for Catch breath": "Refocus"})
    await expect(gm.get_by_label("Rename sneak to skulk")).to_be_checked()

    async def refused(fields, problem):
        """How many events that save left. It renames nothing."""
        state, events = await table.state(), await table.events()
        await fill(dialog(gm), fields)
        await press(dialog(gm), "Save the rules")
        await expect(dialog(gm).get_by_role("alert")).to_contain_text(problem)
        assert await table.state() == state
        return len(await table.events()) - len(events)

    assert await refused({"Word for Catch breath": "Dash"}, "the skill dash has that name") == 0
    # Only the table itself can find that a sheet does not fit, so the rename is reversed.
    await dialog(gm).locator("details", has_text="Backpack size").locator("summary").click()
    assert await refused({"Word for Catch breath": "Refocus", "Backpack size": "0"}, "Mara") == 2
    await fill(dialog(gm), {"Backpack size": "3"})
    await answer(gm, {}, "Save the rules")

    await expect(player.locator(".tile").nth(2)).to_contain_text(re.compile("Skulk.*d10"))
    await expect(tile(player, "Determination")).to_contain_text("Once per Refocus")
    await expect(player.get_by_text("Satchel $& {job} · 1 of 3")).to_be_visible()
    await expect(button(player, "<b>Stim</b>")).to_be_visible()
    await table.send(ana, "strain 4")
    await expect(player.get_by_role("meter").first).to_have_attribute("aria-valuenow", "4")
    await press(player, "Refocus")
    await expect(player.get_by_text("The GM owes the party the next Twist.")).to_be_visible()
    sheet = player.get_by_role("region", name="Mara's sheet")
    await expect(sheet).to_contain_text("Shaken")
    await expect(sheet).not_to_contain_text(RULEBOOK)
    await expect(gm.get_by_text("Twist owed")).to_be_attached()
