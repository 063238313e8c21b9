"""Pairing a world, and who sits where."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.foundry.world import user_id
from tests.support.waiting import until


async def member_of(table, token):
    return (await table.snapshot(token))["you"]["member"]


async def test_each_player_keeps_one_seat_and_nobody_overhears_a_token(paired_world, table, phone):
    elsewhere = await member_of(table, await table.join("Q on a phone"))
    world, gail, gus, pat, quinn = await paired_world("Gus", "Pat", "Quinn")
    assert await gus.seated() == "gm"
    assert await pat.seated() == await member_of(table, phone)

    await expect(gail.notices("Quinn has a new seat")).to_have_count(1)
    await gail.open_connection()
    await gail.seat_of("Quinn").select_option(label="Q on a phone")
    await until(lambda: quinn.api(f"member === '{elsewhere}'"))
    await quinn.seated()
    seats = gail.seat_of("Quinn").locator("option")
    await expect(seats).to_have_text(["Pat · Mara", "Q on a phone", "A new seat"])

    # Reported elsewhere: players read the GM's API token.
    tokens = [await tab.token() for tab in (gail, gus, pat, quinn)]
    assert len(set(tokens)) == 4
    for secret in (*tokens, *table.tokens.values()):
        assert secret not in world.traffic_to("Pat") + world.traffic_to("Quinn")
    gus_codes = re.findall(r'"code": "([^"]+)"', world.traffic_to("Gus"))
    assert gus_codes
    assert not any(code in world.traffic_to("Pat") for code in gus_codes)


async def test_a_tab_with_no_seat_does_not_answer_as_a_candidate(open_world, hub, table):
    """Release 1.0.0 loses every election to a `present` that has no rank."""
    world = await open_world(hub.url)
    gail, pat = await world.enter("Gail"), await world.enter("Pat")
    await gail.pair(table.links["gm"])
    await pat.seated()
    assert '{"type": "present"}' not in world.traffic_to("Gail")


async def test_a_player_whose_world_is_still_loading_as_the_gm_pairs_it_is_seated(
    open_world, hub, table, phone
):
    world = await open_world(hub.url)
    gail = await world.enter("Gail")
    pat = await world.enter("Pat", meanwhile=lambda: gail.pair(table.links["gm"]))
    assert await pat.seated() == await member_of(table, phone)
    await pat.say("/tw check sneak")
    await expect(pat.rolls).to_have_count(1)


async def test_next_week_everyone_is_back_even_at_a_new_address(
    paired_world, start_hub, hub, table
):
    world, gail, pat = await paired_world("Pat")
    member = await pat.seated()
    await gail.page.close()
    await pat.page.close()
    await hub.restart()

    # No GM is in the world.
    pat = await world.enter("Pat")
    assert await pat.seated() == member
    await pat.say("/tw check sneak")
    await expect(pat.rolls).to_have_count(1)

    # Someone else logs in at the GM's computer.
    quinn = await world.enter("Quinn", browser="Gail")
    await quinn.has_status("unseated")
    await quinn.say("/tw roll d6")
    await expect(quinn.notices("as soon as a connected GM is in this world")).to_have_count(1)
    gail = await world.enter("Gail")
    assert await gail.seated() == "gm"
    newcomer = await quinn.seated()
    assert (await table.state())["members"][newcomer] == {"name": "Quinn"}

    moved = await start_hub()
    await hub.stop()
    await gail.has_status("reconnecting")
    await table.through(moved).send(table.gm, "roll d20")
    await gail.pair(table.links["gm"].replace(hub.url, moved.url))
    assert (await pat.seated(), await quinn.seated()) == (member, newcomer)
    await expect(pat.rolls).to_have_count(2)
    assert world.attempts == 2


async def test_a_reset_keeps_the_seat_and_a_removal_lasts(paired_world, table):
    world, gail, pat = await paired_world("Pat", generation=12)
    member, old = await pat.seated(), await pat.token()
    await pat.open_connection()
    await pat.click("Reset", pat.connection)
    await expect(pat.notices("Connected to")).to_have_count(2)
    assert await pat.seated() == member

    async def revoked():
        return (await table.call("GET", "", old)).status == 401

    await until(revoked)

    await table.send(table.gm, {"type": "member.remove", "member": "Pat"})
    await expect(pat.connection).to_contain_text("The GM removed your seat")
    assert (await table.state())["members"] == {}

    # A code for any other seat is not taken up, whoever offers it.
    stranger = await table.join("Stranger")
    code = (await table.call("POST", "/codes", stranger, json={})).json["code"]
    request = re.findall(r'"request": "(\w+)"', world.traffic_to("Gail"))[-1]
    offer = {"type": "seatOffered", "request": request, "code": code}
    async with pat.page.expect_response(lambda reply: reply.request.method == "DELETE"):
        await gail.macro(f'game.socket.emit("module.tablewire", {offer})')
    await pat.has_status("unseated")

    await gail.open_connection()
    await gail.seat_of("Pat").select_option(label="A new seat")
    assert await pat.seated() != member

    # A GM who becomes a player gives up the GM's token.
    gus = await world.enter("Gus")
    await gus.seated()
    await world.server.update("User", user_id("Gus"), {"role": 1})
    await gus.page.reload()
    assert await gus.seated() != "gm"


async def test_a_wrong_link_is_explained_and_a_deleted_table_can_be_left(hub, table, open_world):
    world = await open_world(hub.url, canvas=False, diceSoNice=False)
    gail = await world.enter("Gail")
    await gail.click("Connect Tablewire")
    wrong = {
        "our table": "not a link to a Tablewire table",
        table.links["invite"]: "not the whole GM link",
        table.links["gm"].partition("#")[0]: "not the whole GM link",
        table.links["watch"].replace("/watch/", "/gm/"): "not the whole GM link",
        table.links["gm"][:-3]: "does not open this table",
    }
    for link, advice in wrong.items():
        await gail.paste(link)
        await expect(gail.connection.get_by_role("alert")).to_contain_text(advice)
    await hub.stop()
    await gail.paste(table.links["gm"])
    await expect(gail.connection.get_by_role("alert")).to_contain_text("can't reach the hub at")
    await hub.start()
    await gail.paste(f"  Here you go: “{table.links['gm']}”. ")
    await gail.seated()
    await expect(gail.notices("works only on this computer")).to_have_count(1)

    # Reported elsewhere: a deleted room blocked set-up, with no way to reset.
    await hub.call("DELETE", table.path, hub.admin_key)
    await gail.has_status("closed")
    await gail.page.reload()
    await gail.click("Disconnected")
    await hub.stop()
    await gail.click("Reset", gail.connection)
    await gail.has_status("unpaired")
    await hub.start()
    await gail.paste((await hub.create(name="Second Wind")).links["gm"])
    await expect(gail.connection).to_contain_text("Connected to Second Wind.")
    await gail.say("/tw secret roll d6")
    await gail.say("/tw roll d6")
    await expect(gail.rolls).to_have_count(1)


@pytest.mark.parametrize("generation", [12, 13])
async def test_a_message_counts_only_from_the_user_who_may_send_it(paired_world, table, generation):
    world, gail, pat = await paired_world("Pat", generation=generation)

    async def pat_sends(**message):
        await pat.macro(f'game.socket.emit("module.tablewire", {message})')

    await pat_sends(type="seatWanted", user=user_id("Gail"), request="as the GM")
    await pat_sends(type="present", rank="0-0")
    await pat.say("/tw roll d6")
    await expect(gail.rolls).to_have_count(1)
    assert '"request": "as the GM", "code"' not in world.traffic_to("Gail")

    await gail.page.close()
    quinn = await world.enter("Quinn")
    asked = rf'"{user_id("Quinn")}", "request": "(\w+)"'
    request, *_ = await until(lambda: re.findall(asked, world.traffic_to("Pat")))
    await pat_sends(type="seatOffered", request=request)
    await pat.say("/tw roll d6")
    await expect(quinn.rolls).to_have_count(2)
    await quinn.open_connection()
    await expect(quinn.connection).to_contain_text("as soon as a connected GM is in this world")
