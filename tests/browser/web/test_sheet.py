from playwright.async_api import expect

from tests.browser.web.screens import (
    LAPTOP,
    PHONE,
    answer,
    dialog,
    fill,
    live,
    open_tab,
    press,
    region,
    rolls,
    seat,
    sheet_of,
    shows_track,
    tile,
    type_line,
)
from tests.support.wire import MARA


async def test_the_backpack_and_help(table, new_page):
    _, link = await seat(table)
    await seat(table, "Ben", {**MARA, "name": "Jonah", "item": "Axe"})
    for line in ("set Mara medkits 1", "stress Jonah 3"):
        await table.send(table.gm, line)
    ana = await new_page(link, **PHONE)
    await press(ana, "Med kit")
    await answer(ana, {"Treat": "Jonah"}, "Use it")
    await shows_track(ana, "Jonah: Stress", 1)
    await press(ana, "More for Crowbar")
    await answer(ana, {"Item name": "Old Faithful"}, "Rename")
    await press(ana, "Help an ally")
    await answer(ana, {"With": "Old Faithful d10"}, "Offer help")
    await expect(region(ana, "Jonah")).to_contain_text("Helped by Mara")
    await press(ana, "Withdraw help")
    await press(ana, "More for Old Faithful")
    await answer(ana, {}, "Give it")
    await expect(region(ana, "Jonah")).to_contain_text("Axe d10 · Old Faithful d10")

    await press(ana, "Edit Mara")
    await answer(ana, {"Character name": "Mara Voss", "Pronouns": "they/them"}, "Save")
    await expect(region(ana, "Mara Voss's sheet")).to_contain_text("they/them")

    await table.send(table.gm, "request Jonah: a fall")
    await press(ana, "Not this time")
    await expect(region(ana, "A chance to help")).to_have_count(0)


async def test_a_tap_meant_for_what_has_just_gone_rolls_nothing(table, new_page):
    await seat(table)
    await table.send(table.gm, "request Mara: a fall")
    gm = await live(await new_page(table.links["gm"], **LAPTOP))
    await gm.clock.install(time=0)
    await gm.clock.pause_at(3600)

    async def rests_for_a_moment():
        await expect(tile(gm, "Sneak")).to_be_disabled()
        await tile(gm, "Sneak").dispatch_event("click")
        await gm.clock.run_for(1000)
        await expect(tile(gm, "Sneak")).to_be_enabled()

    await press(gm, "Sheet")
    await rests_for_a_moment()
    await table.send(table.gm, "cancel Mara")
    while await region(gm, "The GM asks for a check").count():
        await gm.clock.run_for(20)  # The page draws on the next frame.
    await rests_for_a_moment()
    await press(gm, "Correct")
    await press(dialog(gm), "Close")
    await rests_for_a_moment()
    assert "roll" not in [event["type"] for event in await table.events()]


async def test_a_character_is_legal_under_house_rules(hub, new_page):
    rules = {"skills": ["muscle", "skulk", "learn"], "starting_dice": [8, 6, 4]}
    table = await hub.create(**rules, stunt_die=0, loot_die=0, stress_max=40)
    await seat(table, "Ben", {**MARA, "skills": {"muscle": 8, "skulk": 6, "learn": 4}})
    _, link = await seat(table, character=None)
    ana = await new_page(link, **PHONE)
    await fill(ana, {"Character name": "mara", "One thing they carry": "Lamp"})
    await ana.get_by_role("radiogroup", name="Learn").get_by_label("d8").check()
    await press(ana, "Create character")
    await expect(ana.locator(".problem")).to_contain_text("Choose another name")
    await open_tab(ana, "Feed")
    await open_tab(ana, "Sheet")
    await fill(ana, {"Character name": "美咲"})
    await press(ana, "Create character")
    await expect(ana.locator(".tile .title")).to_have_text(
        ["Muscle d4", "Skulk d6", "Learn d8", "Lamp d10"]
    )


async def test_a_double_tap_rolls_once_and_the_macro_line_remembers(table, new_page):
    _, link = await seat(table)
    ana = await new_page(link, **LAPTOP)
    await expect(tile(ana, "Sneak")).to_contain_text("%")
    # The second tap comes as soon as the first roll has landed, with no time passed.
    await ana.clock.install(time=0)
    await ana.clock.pause_at(3600)
    await tile(ana, "Sneak").dispatch_event("click")
    await expect(tile(ana, "Sneak")).to_have_attribute("aria-busy", "false")
    await tile(ana, "Sneak").dispatch_event("click")
    await ana.clock.resume()
    await type_line(ana, "roll d6")
    await expect(rolls(ana)).to_have_count(2)

    line = ana.get_by_label("Macro line")
    await line.fill("check snaek")
    await line.press("Enter")
    await expect(ana.locator(".problem")).to_contain_text("Did you mean")
    await expect(line).to_have_value("check snaek")
    await type_line(ana, "help")
    await expect(dialog(ana)).to_contain_text("check sneak")
    await ana.keyboard.press("Escape")
    await type_line(ana, "roll d8")
    await type_line(ana, "veil spiders")

    await ana.reload()
    await line.fill("half a thought")
    for key, text in (("Up", "roll d8"), ("Up", "roll d6"), ("Down", "roll d8")):
        await line.press(f"Arrow{key}")
        await expect(line).to_have_value(text)
    await line.press("ArrowDown")
    await expect(line).to_have_value("half a thought")
    await press(ana, "Earlier lines")
    await press(dialog(ana), "roll d6")
    await expect(rolls(ana)).to_have_count(4)


async def test_a_game_with_no_views_is_played_through_its_shortcuts(table, new_page):
    _, link = await seat(table)
    ana = await new_page(**LAPTOP)

    def rename_the_game(route):
        hub = route.connect_to_server()
        hub.on_message(lambda text: route.send(text.replace('"breathless"', '"third"')))

    info = (await table.hub.call("GET", "/v1/hub")).json
    info["systems"][0]["system"] = "third"
    await ana.route("**/v1/hub", lambda route: route.fulfill(json=info))
    await ana.route_web_socket("**/ws", rename_the_game)
    await ana.goto(link)
    await press(ana, "Sneak")
    await expect(rolls(ana)).to_contain_text("Mara rolls sneak")
    await shows_track(ana, "Mara: Stress", 0)


async def test_a_player_is_told_that_their_character_is_hidden(table, new_page):
    _, link = await seat(table)
    ana = await new_page(link, **PHONE)
    await expect(region(ana, "Mara's sheet")).to_be_visible()
    await table.send(table.gm, "hide Mara")
    for _ in ("live", "after a refresh"):
        await expect(ana.get_by_text("The GM has hidden a character of yours")).to_be_visible()
        await expect(ana.get_by_text("Make your character")).to_have_count(0)
        await ana.reload()
    await live(ana)
    await table.send(table.gm, {"type": "character.remove", "character": "Mara"})
    await expect(ana.get_by_text("Make your character")).to_be_visible()


async def test_wearing_out_and_removal_are_spelt_out(table, new_page):
    token, link = await seat(table)
    ana = await new_page(link, **PHONE)
    for _ in ("d10", "d8", "d6"):
        await table.send(token, "check Crowbar")
    await expect(region(ana, "Mara's sheet")).to_contain_text("Crowbar wore out")

    await table.send(table.gm, {"type": "item.add", "character": "Mara", "name": "Rope"})
    await table.send(table.gm, "request Mara: a fall")
    await expect(region(ana, "The GM asks for a check")).to_be_visible()
    await press(ana, "Edit Mara")
    await ana.get_by_text("Remove this character").click()
    await expect(dialog(ana).get_by_role("listitem")).to_contain_text(
        ["whole sheet", "Rope", "called off", "past rolls stay", "keep your seat", "Only the GM"]
    )


async def test_a_macro_lines_refusal_leaves_the_dock(table, new_page):
    _, link = await seat(table)
    ana = await new_page(link, **PHONE)
    line, problem = ana.get_by_label("Macro line"), ana.locator(".dock .problem")
    for move_on in (line.clear, tile(ana, "Sneak").click, lambda: press(ana, "OK")):
        await line.fill("check snaek")
        await line.press("Enter")
        await expect(problem).to_be_visible()
        await move_on()
        await expect(problem).to_have_count(0)


BROKEN_WORDS = r"""() => [...document.querySelectorAll(
    ":is(.sheet-head, .member > .row) :is(bdi, small, .muted), dialog h2",
)].flatMap(({firstChild: text}) =>
    [...(text?.data ?? "").matchAll(/[^\s-]+/g)].filter(({0: word, index}) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return new Set([...range.getClientRects()].map(({top}) => top)).size > 1;
    }).map(([word]) => word))"""


async def test_names_and_pronouns_are_not_broken_mid_word(table, new_page):
    long = {**MARA, "name": "Maximiliana Featherstonehaugh", "pronouns": "they/them"}
    _, link = await seat(table, "Bartholomew Oyelaran", long)
    for url, opener in ((link, f"Edit {long['name']}"), (table.links["gm"], "Correct")):
        page = await new_page(url, **PHONE)
        await expect(page.get_by_text("they/them")).to_be_visible()
        await press(page, opener)
        assert await page.evaluate(BROKEN_WORDS) == []


async def test_a_character_that_is_handed_over_does_not_take_the_open_sheets_place(table, new_page):
    await table.send(table.gm, MARA | {"name": "Jonah"})
    _, link = await seat(table)
    ana = await live(await new_page(link, **PHONE))
    state = await table.state()
    (member,) = state["members"]
    jonah = (await sheet_of(table, "Jonah"))["id"]
    await table.send(table.gm, {"type": "character.assign", "character": jonah, "member": member})
    await expect(ana.get_by_role("navigation", name="Your characters")).to_be_visible()
    await expect(ana.locator(".sheet h2")).to_have_text("Mara")


async def test_the_longest_name_leaves_the_connections_state_in_sight(table, new_page):
    _, link = await seat(table, "W" * 80)
    ana = await live(await new_page(link, **PHONE))
    await expect(ana.locator(".table-title").get_by_text("· Live")).to_be_in_viewport(ratio=0.9)
    assert await ana.locator(".table-title small").evaluate("s => s.scrollWidth <= s.clientWidth")
