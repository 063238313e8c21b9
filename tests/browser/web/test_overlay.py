"""The overlay's page. `tests/overlay` has its story and its options."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.web.screens import (
    LAPTOP,
    dialog,
    feed,
    live,
    press,
    seat,
    shows_track,
    stop_clock,
)
from tests.browser.web.stalling import Connection
from tests.support.waiting import until
from tests.support.wire import MARA

OBS = {"viewport": {"width": 800, "height": 600}, "reduced_motion": "reduce"}
MANUAL = (Path(__file__).parents[3] / "docs" / "overlay.md").read_text(encoding="utf-8")
STATS = {"physique": 1, "motorics": 2, "psyche": 1, "intellect": 0, "shivers": -1}

NOTE_CLASSES = """window.classes = new Set();
new MutationObserver(() => {
    for (const each of document.querySelectorAll("[class]")) {
        for (const name of each.classList) classes.add(`.${name}`);
    }
}).observe(document, {subtree: true, childList: true, attributeFilter: ["class"]})"""
CUT_OFF = """() => [...document.querySelectorAll(".card, .die, .total, .outcome, .working bdi")]
    .filter((part) => {
        const box = part.getBoundingClientRect();
        const card = part.closest(".card").getBoundingClientRect();
        return box.left < Math.max(card.left, 0) || box.right > Math.min(card.right, innerWidth)
            || box.top < Math.max(card.top, 0) || box.bottom > Math.min(card.bottom, innerHeight);
    }).map((part) => part.outerHTML)"""
# The page's own listener came first, and it draws before the next is called.
RESIZED = "void (window.resized = new Promise((done) => addEventListener('resize', done)))"


def link(table, options):
    return table.links["overlay"].replace("#", f"?{options}#")


async def hurry(page, card):
    """Moves the page's clock on until the story has got to this card."""

    async def reached():
        return await card.count() or await page.clock.run_for(400)

    await until(reached)
    await expect(card).to_be_visible()


async def test_the_overlay_tells_only_the_public_story_with_the_manuals_classes(hub, new_page):
    table = await hub.create(
        skills=["sneak", "bash", "dash", "think"],
        starting_item_die=6,
        loot_table=[{"up_to": 12, "outcome": "found", "die": 8}],
        bands={"cost": 20, "success": 20},
        counters=[{"name": "Scrap", "shared": True}],
        random_tables=[{"name": "Weather", "rows": ["Rain", "Rain again"]}],
    )
    ana, _ = await seat(table, character={**MARA, "skills": {"sneak": 10, "bash": 8, "dash": 6}})
    for name in ("Jonas", "Ghoul"):
        sheet = {"name": name, "item": "Rope", "skills": {"sneak": 10, "bash": 8, "dash": 6}}
        await table.send(table.gm, {**MARA, **sheet, "gm_only": name == "Ghoul"})
    page, connection, heard = await new_page(**OBS), Connection(), []
    connection.rewrite = lambda text: heard.append(text) or text.replace('"total":77', '"total":78')
    await page.route_web_socket("**/ws", connection.relay)
    await page.add_init_script(NOTE_CLASSES)
    await page.clock.install()
    # The wrong token, as a hurried GM might paste it.
    await page.goto(f"{hub.url}/overlay/{table.id}?duration=30#{table.gm}")
    await stop_clock(await live(page))
    for element in ("html", "body", "main"):
        await expect(page.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    for line in (
        *("secret roll d20 # Ghoul", "request Ghoul: Hunger", "secret clock Ghoul 4"),
        *("check Ghoul bash", "clock Alarm 4", "breathe Mara", "stress Mara 4"),
        *("request Mara sneak dangerous: The dog wakes", "Jonas: help Mara with rope"),
    ):
        await table.send(table.gm, line)
    await hurry(page, page.locator(".risk .helper"))
    await expect(page.locator(".risk")).to_have_text(
        re.compile("Dangerous risk.*The dog wakes.*Mara Sneak d10.*Jonas.*Rope d6.*100% Failure")
    )
    await shows_track(page, "Mara: Stress", 4)
    await table.send(ana, "check sneak # tiptoe")
    await hurry(page, page.locator(".peril"))
    await expect(page.locator(".roll")).to_have_text(
        re.compile("Mara Sneak.*tiptoe.*Failure.*Sneak10→8.*Rope is spent.*Mara is in peril")
    )
    await expect(page.locator(".risk")).to_have_count(0)

    for line in ("loot Jonas", "consult Weather", "roll d4", "roll d1+76"):
        await table.send(table.gm, line)
    await hurry(page, page.locator(".landed", has_text="This roll failed its proof."))
    await expect(page.locator(".working").last).to_have_text("1+76 = 78")
    await page.clock.run_for(31_000)
    assert "Ghoul" not in "".join(heard) + await page.content()

    listed = re.search(r"\| Class \|.*?\n\n", MANUAL, re.DOTALL)[0]
    drawn = set(await page.evaluate("[...classes]"))
    assert set(re.findall(r"`(\.[a-z]+)`", listed)) <= drawn

    await table.send(ana, "roll d6 # Spiders")
    await hurry(page, page.get_by_text("Spiders"))
    await table.send(ana, "pause")
    await expect(page.locator("[data-seq]")).to_have_count(0)


async def test_the_newest_roll_is_whole_at_any_size(hub, new_page):
    table = await hub.create("2d6")
    names = [f"{letter}{'W' * 60}" for letter in "ABCDEFGHIJKL"]
    for name in names:
        await table.send(table.gm, {"type": "character.create", "name": name, "stats": STATS})
    page = await new_page(**OBS)
    await page.clock.install()
    await page.goto(link(table, "size=150&duration=600&theme=terminal"))
    await live(page)
    await table.send(table.gm, {"type": "check.request", "character": names[1], "risk": "W " * 200})
    await table.send(table.gm, {"type": "check", "character": names[2], "stat": "psyche"})
    await table.send(table.gm, f"{names[0]}: roll 30d6*1000000 # {'W' * 80}")
    newest = page.locator(".roll.landed", has_text="×1000000")
    await hurry(page, newest)
    for width, height in ((400, 300), (400, 1200), (1920, 300), (3840, 2160), (800, 600)):
        await page.evaluate(RESIZED)
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate("resized.then(() => {})")
        assert await page.evaluate(CUT_OFF) == [], (width, height)
        assert await newest.locator(".die:visible").count() == 30
        assert await page.locator(".character:visible").count() == 12
        total = await newest.locator(".total").bounding_box()
        assert total["width"] > 3 * total["height"] > 3 * 12

    await page.add_style_tag(content=".roll { padding: 4em }")
    assert await page.evaluate(CUT_OFF) == []


async def test_options_pieces_and_custom_css(hub, table, new_page):
    await seat(table)
    for line in ({**MARA, "name": "Jo Åberg"}, "clock Alarm 4"):
        await table.send(table.gm, line)
    page = await new_page(**OBS)
    await page.clock.install()
    card = page.locator(".roll.landed")

    async def visit(options):
        await page.goto(link(table, options))
        await live(page)
        return await page.locator(".board .name").all_text_contents()

    async def place(options):
        await visit(options)
        await table.send(table.gm, "roll d6")
        await expect(card).to_be_visible()
        return await card.bounding_box()

    assert await visit("show=party") == ["Mara", "Jo Åberg"]
    assert await visit("character=jo aberg") == ["Jo Åberg"]
    assert await visit("show=clocks") == await visit("bars=OFF") == ["Alarm"]
    assert await visit("show=rolls") == []

    usual = await place("position=nowhere&size=big&duration=")
    assert (usual["x"], usual["y"] > 300) == (20, True)
    await page.clock.fast_forward(9000)
    await expect(card).to_have_count(0)
    moved = await place(re.search(r"TABLE\?(.+)#TOKEN", MANUAL)[1] + "&theme=paper")
    assert (moved["x"] + moved["width"], moved["y"] < 300) == (775, True)
    assert moved["width"] == pytest.approx(usual["width"] * 1.5)

    # As OBS does it.
    await page.add_style_tag(content=re.search("```css\n(.*?)```", MANUAL, re.DOTALL)[1])
    await expect(card).to_have_css("background-color", "rgb(32, 16, 48)")
    await expect(page.get_by_text("Mara")).to_have_css("font-style", "italic")


async def test_the_plain_overlay_is_small_and_still_and_tells_no_old_roll(table, new_page):
    ana, _ = await seat(table)
    page, ends, files = await new_page(), [], []
    page.on("response", lambda file: files.append(file))
    await page.route_web_socket("**/ws", lambda end: ends.append(end.connect_to_server()))
    await page.clock.install()
    await page.goto(table.links["overlay"])
    await live(page)
    sizes = [len(await file.body()) for file in files if file.url.endswith((".js", ".css"))]
    assert 20_000 < sum(sizes) < 40_000

    await stop_clock(page)
    await ends[0].close()
    await expect(page.locator("[data-status=reconnecting]")).to_be_attached()
    for line in ("roll d6 # missed", "stress Mara 2"):
        await table.send(table.gm, line)
    await page.clock.resume()
    await shows_track(page, "Mara: Stress", 2)
    await expect(page.locator("[data-seq]")).to_have_count(0)
    await table.send(ana, "check sneak")
    await hurry(page, page.locator(".landed"))

    await page.clock.fast_forward(9000)
    await expect(page.locator("[data-seq]")).to_have_count(0)
    # Styles move by the real clock, which the test's has outrun.
    await page.evaluate("Promise.allSettled(document.getAnimations().map((one) => one.finished))")
    await page.evaluate(
        """window.changes = 0; new MutationObserver(() => changes++)
            .observe(document, {subtree: true, childList: true, attributes: true})"""
    )
    await page.clock.run_for(20_000)
    assert await page.evaluate("[changes, document.getAnimations().length]") == [0, 0]


async def test_a_player_changes_their_colour_everywhere(table, new_page):
    ana, sheet = await seat(table)
    await table.send(ana, "check sneak")
    page = await live(await new_page(sheet, **LAPTOP))
    await press(page, "Edit Mara")
    await press(dialog(page), "Teal")
    await expect(dialog(page).get_by_role("button", pressed=True)).to_have_accessible_name("Teal")
    teal = "rgb(8, 140, 152)"
    await expect(feed(page).locator("[data-type=roll] .swatch")).to_have_css(
        "background-color", teal
    )
    await page.goto(table.links["overlay"])
    await expect(page.locator(".character")).to_have_css("border-left-color", teal)
