from playwright.async_api import expect

from tests.browser.web.screens import PHONE, fill, live, open_tab, press, reveal, seat

LINK = "Your overlay link"


async def test_the_designer_previews_a_look_and_gives_its_link(table, new_page):
    ana, _ = await seat(table)
    plain = table.links["overlay"]
    token = plain.partition("#")[2]
    before = await table.events()
    gm = await live(await new_page(table.links["gm"], **PHONE, reduced_motion="reduce"))
    await open_tab(gm, "Setup")
    async with gm.expect_popup() as opened:
        await press(gm, "Design")
    page = await opened.value
    preview = page.frame_locator("iframe")
    await expect(preview.locator(".risk")).to_be_visible()
    await expect(page.get_by_text("a width of 1920 and a height of 1080")).to_be_visible()

    await fill(page, {"Theme": "paper", "Show": "character", "Dice": "3d", "Sound": True})
    await fill(page, {"Volume, in percent": "250"})
    await press(page, "Bright")
    await expect(preview.locator("[data-theme=paper] .character")).to_have_count(1)
    await expect(page.get_by_text("a width of 480 and a height of 140")).to_be_visible()
    assert await page.evaluate("document.documentElement.scrollWidth") == 390
    assert token not in page.url + await page.content()

    await page.reload()
    chosen = "?theme=paper&show=character&character=Mara&dice=3d&sound=on&volume=100#"
    assert await reveal(page, LINK) == plain.replace("#", chosen)
    await fill(gm, {"Streamer mode": True})
    await expect(page.get_by_role("group", name=LINK).locator("code")).to_contain_text("•")
    assert await table.events() == before

    # Opened by itself, it asks for a link, and takes up that link's options.
    await page.evaluate("window.name = ''")
    await page.reload()
    for pasted, problem in (
        (table.links["watch"], "not an overlay link"),
        (plain.replace(token, ana), "can act as a player"),
        (plain.replace(token, table.links["invite"].partition("#")[2]), "can take a seat"),
        (plain.replace(token, table.gm + "x"), "does not work on this hub"),
    ):
        await fill(page, {"Overlay link": pasted})
        await press(page, "Design it")
        await expect(page.get_by_role("alert").last).to_contain_text(problem)
    await fill(page, {"Overlay link": f" {plain}?theme=neon "})
    await press(page, "Design it")
    await expect(page.get_by_label("Theme")).to_have_value("neon")

    # The GM's token gives way to the overlay's, and a plate needs a character.
    await table.send(table.gm, "hide Mara")
    await gm.get_by_label("Streamer mode").uncheck()
    await page.evaluate("window.name = ''")
    await page.reload()
    await fill(page, {"Overlay link": plain.replace(token, f"{table.gm}&show=character")})
    await press(page, "Design it")
    await expect(page.get_by_text("The link that you pasted can act as the GM.")).to_be_visible()
    await expect(page.get_by_text("Type a character's name")).to_be_visible()
    await expect(page.get_by_role("group", name=LINK)).to_have_count(0)
    await fill(page, {"Character": "Jo"})
    assert await reveal(page, LINK) == plain.replace("#", "?show=character&character=Jo#")
    assert table.gm not in await page.evaluate("window.name")


async def test_only_the_designer_may_frame_a_page(table):
    for path in ("/designer", "/", f"/gm/{table.id}", f"/overlay/{table.id}"):
        async with table.hub.request("GET", path) as reply:
            policy = reply.headers["Content-Security-Policy"]
        assert ("frame-src" in policy) == (path == "/designer")
        assert ("unsafe-inline" in policy) == path.startswith("/overlay")
