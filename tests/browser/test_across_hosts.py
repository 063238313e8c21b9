"""One table, shared by a Foundry world, an Owlbear room and the spectator page."""

from playwright.async_api import expect

from tests.browser.foundry.world import faces, open_world  # noqa: F401
from tests.browser.owlbear.host import open_room
from tests.browser.owlbear.steps import JUNE, button, caught_up, member_names, rolls
from tests.support.wire import MARA


async def test_a_foundry_macro_rolls_a_check_helped_from_owlbear(
    hub,
    table,
    open_world,  # noqa: F811
    new_context,
    new_page,
):
    spectator = await new_page(table.links["watch"])
    world = await open_world(hub.url)
    gail = await world.enter("Gail")
    await gail.pair(table.links["gm"])
    pat = await world.enter("Pat")
    await table.send(table.gm, MARA | {"owner": await pat.seated()})

    async with open_room(f"{hub.url}/owlbear/manifest.json", new_context) as room:
        room.metadata["tablewire/pairing"] = {"table": table.id, "invite": table.invite}
        robin = await room.enter("Robin")
        await button(robin.open_action(), "Join as new").click()
        await robin.notified("as Robin")
        await robin.close_action()
        await table.send(table.gm, JUNE | {"owner": "Robin"})

        await table.send(table.gm, "request Mara sneak: the guard turns round")
        await robin.notified("June can help")
        await robin.open_action().locator(".prompt").get_by_role("button", name="Rope").click()
        await expect(robin.open_action().locator(".prompt")).to_have_count(0)
        await robin.close_action()

        await expect(pat.prompts).to_contain_text("the guard turns round")
        await pat.macro('await game.modules.get("tablewire").api.run("check sneak")')
        (roll,) = await rolls(table)
        names = {id: sheet["name"] for id, sheet in (await table.state())["characters"].items()}
        assert [names[die["character"]] for die in roll["dice"]] == ["Mara", "June"]

        # Once a later event has shown everywhere, a second copy of the roll would have too.
        await table.send(table.gm, "stress June")
        await caught_up(table, robin)
        assert robin.notifications_with(roll["text"]) == [roll["text"]]
        popover = robin.open_action()
        await popover.get_by_role("tab", name="Feed").click()
        for feed in popover, spectator:
            await expect(feed.locator("[data-type=stress]")).to_have_count(1)
            await expect(feed.locator("[data-type=roll]")).to_have_attribute(
                "data-seq", str(roll["seq"])
            )

    stress = next(event for event in await table.events() if event["type"] == "stress")
    for tab in gail, pat:
        await expect(tab.cards.filter(has_text=stress["text"])).to_have_count(1)
        await expect(tab.rolls).to_have_count(1)
        assert await tab.thrown() == [faces(roll)]
    assert len(world.rolls) == 1
    assert await member_names(table) == ["Pat", "Robin"]
