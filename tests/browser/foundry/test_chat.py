"""Each public roll is in chat exactly once."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.foundry.world import faces, user_id
from tests.browser.web.screens import stop_clock
from tests.support.waiting import until


async def roll(table, line="roll d20", token=None):
    return (await table.send(token or table.gm, line))["events"][0]


def bookmark(world, name="Gail"):
    """How far this user's tabs have written chat."""
    user = world.server.documents["User"][user_id(name)]
    return user.get("flags", {}).get("tablewire", {}).get("bookmark", {})


async def test_two_gms_two_tabs_a_restart_and_rolls_from_elsewhere(paired_world, hub, table, phone):
    """Reported elsewhere: two GMs, or two tabs, doubled every message."""
    world, gail, *others = await paired_world("Gail", "Gus", "Pat")
    pat = others[-1]
    rolls = [(await pat.api('run("check sneak")'))["roll"], await roll(table, "loot", phone)]
    await expect(gail.rolls).to_have_count(2)

    await hub.stop()
    await pat.has_status("reconnecting")
    queued = asyncio.create_task(pat.api('roll("2d6")'))
    await expect(pat.notices("will send that as soon as it can")).to_have_count(1)
    await hub.start()
    rolls.append((await queued)["roll"])
    await expect(gail.rolls).to_have_count(3)

    # The GMs leave one by one, until a player's tab is all that is left.
    for leaver in (gail, *others[:-1]):
        await leaver.page.close()
        rolls.append(await roll(table))
        await expect(pat.rolls).to_have_count(len(rolls))
    assert await pat.thrown() == [faces(each) for each in rolls]
    assert world.attempts == len(rolls)
    assert world.rolls[-1]["author"] == user_id("Pat")


async def test_another_tab_stands_in_while_the_poster_is_frozen_or_cut_off(paired_world, table):
    world, gail, _ = await paired_world("Pat", overwrites=False)

    async def posted_by(name):
        event = await roll(table)
        await until(lambda: bookmark(world, name).get("seq") == event["seq"])
        assert world.rolls[-1]["author"] == user_id(name)

    async def returns(recovery):
        def heard():
            return len(
                re.findall(r'"0-[^"]+", "type": "(rollCall|present)', world.traffic_to("Pat"))
            )

        before = heard()
        await recovery
        await until(lambda: heard() > before)

    await posted_by("Gail")
    debugger = await gail.page.context.new_cdp_session(gail.page)
    await debugger.send("Debugger.enable")
    await debugger.send("Debugger.pause")
    await posted_by("Pat")
    await returns(debugger.detach())
    await expect(gail.rolls).to_have_count(2)

    # Cut off just before the server's reply, which then never comes.
    await gail.macro('Hooks.once("createChatMessage", host.disconnect)')
    await roll(table)
    await gail.page.wait_for_function("!game.socket.connected")
    await posted_by("Pat")
    await returns(gail.page.evaluate("host.reconnect()"))
    await posted_by("Gail")
    assert world.attempts == len(world.rolls) == 5


@pytest.mark.parametrize(("poster", "returner"), [("Gail", "Pat"), ("Pat", "Gail")])
async def test_tabs_on_slow_links_do_not_both_post(paired_world, table, poster, returner):
    world, gail, pat = await paired_world("Pat")
    page = {"Gail": gail, "Pat": pat}[returner].page
    await page.evaluate("host.disconnect()")
    first = await roll(table)
    await until(lambda: bookmark(world, poster).get("seq") == first["seq"])

    for tab in (gail, pat):
        await tab.page.evaluate("host.lag()")
    await page.clock.install()
    await stop_clock(page)
    await page.evaluate("host.reconnect()")
    await page.wait_for_function("game.socket.connected")
    await page.clock.run_for(2000)
    await roll(table)
    await until(lambda: len(world.rolls) == 2)

    for tab in (gail, pat):
        await tab.page.evaluate("host.endLag()")
    await page.clock.resume()
    last = await roll(table)
    await until(lambda: bookmark(world).get("seq") == last["seq"])
    assert world.attempts == len(world.rolls) == 3


async def test_an_absence_is_replayed_if_short_and_summed_up_if_long(paired_world, table, phone):
    world, gail = await paired_world()
    await roll(table)
    await expect(gail.rolls).to_have_count(1)
    burst = await asyncio.gather(*(roll(table) for _ in range(25)))
    await expect(gail.rolls).to_have_count(26)
    await until(lambda: bookmark(world).get("seq") == max(each["seq"] for each in burst))

    # The GM clears the log, and nothing comes back.
    for message in world.messages:
        await world.server.delete("ChatMessage", message["_id"])
    await gail.page.close()
    first = await roll(table)
    await table.send(table.gm, "stress Mara")
    gail = await world.enter("Gail")
    await expect(gail.cards).to_contain_text(["rolls", "Mara"])
    await expect(gail.cards).to_have_count(2)
    await until(lambda: bookmark(world)["seq"] == first["seq"] + 1)

    await gail.page.close()
    await table.send(table.gm, f"rewind {first['seq'] - 1}")
    await table.send(table.gm, "secret roll d4")
    for _ in range(30):
        await roll(table, token=phone)
    gail = await world.enter("Gail")
    await expect(gail.cards.last).to_contain_text("Rolls: 30. Stress changes: 0.")
    await expect(gail.rolls).to_contain_text(["Undone"])

    # After a restore, the world remembers events that the hub no longer has.
    await until(lambda: bookmark(world)["seq"] > first["seq"] + 30)
    lost = {"seq": bookmark(world)["seq"] + 5, "tag": "lost"}
    await gail.macro(f'await game.user.setFlag("tablewire", "bookmark", {lost})')
    fresh = await roll(table)
    await expect(gail.cards).to_have_count(4)
    assert await gail.thrown() == [faces(fresh)]


async def test_foundry_rolls_have_the_hubs_faces_dropped_dice_and_total(paired_world, table, phone):
    _, gail = await paired_world()
    await table.send(table.gm, "create Ode: bash dash sneak")
    await table.send(table.gm, "Ode: help Mara with dash")
    formulas = {
        "check sneak": "{1d10,1d8}kh",
        "roll 4d6kh3 + 2": "4d6kh3 + 2",
        "roll 2d20kl - 30": "2d20kl - 30",
        "roll 4dF": "4df",
        "roll d% + 2d4": "1d100 + 2d4",
        "roll 5d10cs>=6": "5d10",
        "roll (3d6rr<3 + d4) * 3 / 2": None,
        "roll 2d2!": None,
        "roll 3dc": "3dc",
        "roll {d8, d6 + 1}kh": "{1d8,1d6 + 1}kh",
        "roll d66": "1d6 * 10 + 1d6",
        "roll -(d8 + 1) / 2": "floor({0 - {1d8 + 1}} / 2)",
        "roll ceil(d12 / 3) + max(d4, 2)": "ceil(1d12 / 3) + max(1d4,2)",
        "roll {2d2!!kh, 3d2!p, 4d6>=5f1}cs>=2": None,
        "roll (d4)d(d6 + 1)cs>(d3)": None,
    }
    events = []
    for line in formulas:
        events.append(await roll(table, line, phone))
        await expect(gail.rolls).to_have_count(len(events))
    posted = await gail.macro("""return game.messages.map(({ rolls: [roll] }) => ({
      formula: roll.formula, total: roll.total, dice: roll.dice.flatMap((die) => die.results) }))
    """)
    for event, formula, made in zip(events, formulas.values(), posted, strict=True):
        shown = "value" if formula in ("4df", "3dc") else "face"
        assert made["total"] == event["total"]
        assert [
            (die["result"], die["active"], die.get("discarded", False)) for die in made["dice"]
        ] == [(die[shown], die["kept"], not die["kept"]) for die in event["dice"]]
        # Where every die shows the same, Foundry's label may be either.
        assert formula is None or made["formula"].replace("kh", "kl") == formula.replace("kh", "kl")
    await expect(gail.rolls.first.locator("del")).to_have_count(1)

    events += (await table.send(phone, "roll 12 d6"))["events"]
    await expect(gail.rolls).to_have_count(len(events))

    await gail.macro("Roll.fromTerms = () => { throw new Error('changed by the game system') }")
    await roll(table)
    await expect(gail.rolls).to_have_count(len(events) + 1)


async def test_words_stay_words_until_they_are_redacted(paired_world, table, phone):
    world, gail, pat = await paired_world("Pat")
    words = "<img src=x> [[1d6]] [[/r d4]] @UUID[Actor.a]{b} 蜘蛛"
    rolled = await roll(table, f"check sneak # {words}", phone)
    await expect(pat.rolls).to_contain_text([words])
    await expect(pat.cards.locator("img, .enriched")).to_have_count(0)

    undo = (await table.send(table.gm, "undo"))["seq"]
    await expect(pat.rolls).to_contain_text(["Undone"])
    await table.send(table.gm, f"rewind {undo - 1}")
    await expect(pat.rolls).not_to_contain_text(["Undone"])

    # Only Pat or a GM may change Pat's message, and neither is here.
    quinn = await world.enter("Quinn")
    await quinn.seated()
    assert await pat.thrown() == [faces(rolled)]
    for tab in (gail, pat):
        await tab.page.close()
    await table.send(table.gm, {"type": "rewind", "to": rolled["seq"] - 1, "redact": True})
    await expect(quinn.rolls.get_by_text("蜘蛛")).to_be_hidden()
    await expect(quinn.titles.first).to_have_text("Tablewire")
    await world.enter("Gail")
    await until(lambda: "蜘蛛" not in str(world.messages))
    await expect(quinn.rolls.get_by_text("redacted")).to_be_visible()
    await expect(quinn.rolls).to_contain_text(["Undone"])
    assert await quinn.thrown() == []


async def test_a_roll_is_its_rollers_in_dice_actor_and_title(paired_world, table, phone):
    world, gail, pat = await paired_world("Pat")
    (mara,) = (await table.state())["characters"]
    await world.add_actor("A copy", flags={"tablewire": {"character": mara}})
    actor = await world.add_actor("Survivor", "Pat", flags={"tablewire": {"character": mara}})
    await pat.api('run("check sneak")')
    await expect(gail.rolls).to_have_count(1)
    gm = (await gail.api('roll("d6")'))["roll"]["roller"]
    await expect(gail.rolls).to_have_count(2)
    await pat.api('run("secret check dash")')
    await expect(gail.dock.get_by_label("Hidden from the table")).to_have_count(1)
    assert await gail.throwers() == ["Pat", "Gail", "Pat"]
    assert world.rolls[0]["speaker"] == {"alias": "Mara", "actor": actor}

    # Posted late, it still has the name that it was rolled under.
    for tab in (gail, pat):
        await tab.page.close()
    await roll(table, "check bash", phone)
    await table.send(table.gm, {"type": "character.remove", "character": mara})
    gail = await world.enter("Gail")
    await expect(gail.titles).to_have_text(["Mara", gm, "Mara"])
