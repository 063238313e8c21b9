"""Prompts, macros, actors and the window."""

import re
from pathlib import Path

from playwright.async_api import expect

from tests.browser.foundry.world import API, user_id
from tests.portable.samples import actor
from tests.support.wire import MARA

MANUAL = (Path(__file__).parents[3] / "docs" / "foundry.md").read_text()


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


async def sheet(table, name):
    return next(s for s in (await table.state())["characters"].values() if s["name"] == name)


async def test_prompts_notify_and_are_cards_with_the_window_closed(paired_world, table):
    await table.send(await table.join("Quinn"), {**MARA, "name": "Ode"})
    always_found = [{"up_to": 12, "outcome": "found", "die": 8}]
    await table.send(
        table.gm, {"type": "settings.change", "settings": {"loot_table": always_found}}
    )
    _, gail, pat, quinn = await paired_world("Pat", "Quinn")

    await gail.say("/tw request Mara: the floor creaks")
    await expect(pat.notices("Mara faces a risk: the floor creaks")).to_have_count(1)
    await expect(quinn.notices("Ode can help")).to_have_count(1)
    await quinn.click("Dash d8", quinn.cards.last)
    await expect(quinn.dock.get_by_label("Your call")).to_have_count(0)
    await expect(gail.cards.get_by_role("button")).to_have_count(0)

    await pat.dock.get_by_role("button", name="Sneak d10").dblclick()
    await expect(gail.rolls).to_contain_text(["with help from Ode"])
    await expect(pat.cards.get_by_role("button")).to_have_count(0)

    await pat.say("/tw loot")
    await expect(pat.notices("Mara found")).to_have_count(1)
    await pat.page.reload()
    await pat.click("Take the item")
    await pat.page.keyboard.type("Rope\n")
    await expect(pat.dock.get_by_label("Your call")).to_have_count(0)
    assert {"name": "Rope", "die": 8} in (await sheet(table, "Mara"))["items"].values()
    await expect(gail.rolls).to_have_count(2)

    await pat.say("/tw breathe")
    await expect(pat.notices("Mara catches their breath")).to_have_count(1)
    await expect(gail.notices("Introduce a complication")).to_have_count(1)
    await gail.click("Dismiss")
    await expect(gail.dock.get_by_label("Your call")).to_have_count(0)


async def test_the_manuals_examples_and_the_api(paired_world, table):
    world, gail, pat = await paired_world("Pat")
    script, hook = examples("js")
    await pat.macro(hook)
    await pat.macro(script)
    await expect(pat.notices(re.compile(r"You rolled \d: (failure|cost|success)"))).to_have_count(1)
    for line in examples("text")[0].splitlines():
        await pat.say(line)
    await expect(pat.rolls).to_have_count(4)
    await expect(pat.dock.get_by_label("Hidden from the table")).to_have_count(1)
    await gail.api('send({ type: "stress", character: "Mara", amount: 2 })')
    await expect(pat.notices("Mara: stress is 2 of 4")).to_have_count(1)

    members = await pat.macro(f"return Object.keys({API})")
    assert [name for name in members if not re.search(rf"\| .*`{name}[(`]", MANUAL)] == []
    assert (await pat.api('run("odds sneak")'))["type"] == "answer"
    assert await pat.api('send({ type: "undo" }).catch(({ code }) => code)') == "forbidden"
    notice = (await pat.api('roll("4d6k3")'))["notice"]
    await expect(pat.notices(notice)).to_have_count(1)
    await pat.say("/tw")
    await expect(pat.dock.get_by_label("Only you see this")).to_contain_text("check sneak")

    # Whose command it is: the one named, the selected token's, or the user's own.
    await table.send(table.gm, {**MARA, "name": "Ode"})
    ids = {name: (await sheet(table, name))["id"] for name in ("Mara", "Ode")}
    for name, character in ids.items():
        actor = await world.add_actor(name, flags={"tablewire": {"character": character}})
    await gail.macro('Hooks.on("tablewire.roll", (roll) => (globalThis.heard = roll.character))')

    async def roller(call='check({ skill: "bash" })'):
        character = await gail.api(f"{call}.then(() => globalThis.heard, ({{ code }}) => code)")
        return next((name for name in ids if ids[name] == character), character)

    await gail.select("Mara", "A barrel")
    assert await roller() == "Mara"
    assert await roller('run("Ode: check bash")') == "Ode"
    await gail.select("Mara", "Ode")
    assert await roller() == "which_character"
    await gail.select()
    await world.server.update("User", user_id("Gail"), {"character": actor})
    await gail.page.wait_for_function("game.user.character !== null")
    assert await roller() == "Ode"


async def test_hotbar_macros_for_both_games_need_no_scripts(paired_world, hub, table):
    world, gail, pat = await paired_world("Pat", generation=14, system="pf2e")
    await world.server.update("User", user_id("Pat"), {"scripts": False})
    hotbar = pat.page.locator("#hotbar")
    member = await pat.page.evaluate("game.modules.get('tablewire').api.member")
    code = (await table.call("POST", "/codes", table.gm, json={"member": member})).json["code"]
    phone = (await table.call("POST", "/tokens", json={"code": code})).json["token"]
    await table.call("POST", "/seat/macros", phone, json={"label": "Coin", "text": "roll d2"})
    await pat.open_connection()
    for times in (1, 2):
        await pat.click("Add macros to my hotbar", pat.connection)
        await expect(pat.notices("are on your hotbar")).to_have_count(times)
    labels = [shortcut["label"] for shortcut in (await table.state())["shortcuts"]]
    await expect(hotbar.get_by_role("button")).to_have_text(["Coin", *labels, "Pause"])
    await pat.click("Sneak", hotbar)
    await expect(gail.rolls).to_contain_text(["Mara rolls sneak"])

    other = await hub.create("2d6", name="Harbour Town")
    await other.send(
        await other.join("Pat"), "create Ines: psyche shivers motorics intellect physique"
    )
    await gail.open_connection()
    await gail.click("Reset", gail.connection)
    await expect(pat.dock).to_have_count(0)
    await gail.paste(other.links["gm"])
    await pat.click("Add macros to my hotbar", pat.connection)
    await pat.click("Psyche", hotbar)
    await expect(gail.rolls).to_contain_text(["Mara", "Ines"])
    await gail.say("/tw harm Ines mind 2")
    await expect(pat.cards.last).to_contain_text("Mind")
    assert world.rolls[-1]["rolls"][0]["formula"] == "2d6 + 2"


async def test_a_breathless_actor_is_imported_as_play_has_left_it(paired_world, table):
    world, gail, pat = await paired_world("Pat", generation=12, system="breathless")
    system, items = actor()["system"], actor()["items"]
    await world.add_actor("Zoë", owner="Pat", type="pc", system=system, items=items)
    await gail.link("Zoë", "Import as a new character")
    await expect(gail.notices("Check the sheet")).to_contain_text("Axe: Her father's")

    zoe = await sheet(table, "Zoë")
    assert (zoe["skills"]["think"], zoe["job"]) == ({"rating": 10, "current": 6}, "Vet")
    assert list(zoe["items"].values()) == [{"name": "Axe", "die": 8}]
    assert (zoe["pronouns"], zoe["stress"], zoe["medkits"]) == ("they/them", 2, 1)
    assert (zoe["stunt_ready"], zoe["owner"]) == (False, await pat.seated())
    await pat.page.wait_for_function('game.actors.getName("Zoë").getFlag("tablewire", "character")')
    await pat.select("Zoë")
    await pat.say("/tw check axe")
    await expect(gail.rolls).to_contain_text(["Zoë rolls Axe d8"])


async def test_the_sheet_and_the_gm_screen_open_in_a_window(paired_world, table):
    _, gail, pat = await paired_world("Pat")
    await gail.click("GM screen")
    await pat.click("Sheet")
    await pat.api("open()")
    screen, own_sheet = (tab.page.frame_locator("#tablewire-table iframe") for tab in (gail, pat))
    await expect(screen.locator("[data-status=live]")).to_be_visible()

    # A redraw of the window must not reload the frame, or it would lose what was typed.
    line = own_sheet.get_by_label("Macro line")
    await line.fill("check sneak")
    await table.send(table.gm, "stress Mara")
    await expect(pat.cards).to_have_count(1)
    await line.press("Enter")
    await expect(gail.rolls).to_contain_text(["Mara rolls sneak"])

    await table.send(table.gm, {"type": "settings.change", "settings": {"counters": "Credits"}})
    await own_sheet.get_by_role("button", name="Raise Mara's Credits").click()
    await expect(gail.cards.last).to_contain_text("Mara's Credits goes from 0 to 1.")

    # The GM screen lies under the bar, and Pause is still one click away.
    await gail.click("Pause")
    await expect(pat.notices("Someone paused the game")).to_have_count(1)
    await pat.close_window()
    await pat.click("Sheet")
    await expect(own_sheet.locator("[data-status=live]")).to_be_visible()


async def test_the_bar_and_the_notifications_never_cover_each_other(paired_world, table):
    _, gail = await paired_world()
    await table.send(table.gm, {**MARA, "name": "Ode"})
    await table.send(table.gm, "request Ode: the floor creaks")
    await gail.click("Pause")
    await expect(gail.dock.get_by_role("button", name="Resume")).to_be_visible()
    await gail.macro(
        "for (const n of 'abcd') ui.notifications.warn('Another module', { permanent: true })"
    )
    await gail.page.wait_for_function(
        """() => [...document.querySelectorAll("#tablewire-dock button, .notification.warning")]
          .filter((each) => !each.hidden).every((each) => {
            const { left, right, top, height } = each.getBoundingClientRect();
            return [0.1, 0.5, 0.7, 0.9].every((part) => each.contains(
              document.elementFromPoint(left + part * (right - left), top + height / 2)));
          })"""
    )
    await gail.click("Resume")
    await expect(gail.notices("resumed the game")).to_have_count(1)
