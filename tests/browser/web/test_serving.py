import pytest
from playwright.async_api import expect

from tests.browser.web.proxy import PREFIX, https_proxy
from tests.browser.web.screens import (
    LAPTOP,
    dialog,
    fill,
    live,
    press,
    region,
    reveal,
    rolls,
    seat,
    type_line,
)
from tests.support.servers import free_port


async def play_from(lobby, page):
    """From the lobby to a verified roll. Returns the invite link."""
    await page.goto(lobby)
    await fill(page, {"Table name": "Friday"})
    await press(page, "Create table")
    invite = await reveal(dialog(page), "Invite link")
    await expect(page.get_by_role("img", name="QR code")).to_be_visible()
    await press(dialog(page).get_by_role("group", name="Invite link"), "Copy")
    await expect(dialog(page)).to_contain_text("Copied")
    await page.goto(invite.replace("#", "/#"))
    await fill(page, {"Your name": "Ana"})
    await press(page, "Take a seat")
    await page.get_by_label("Macro line").press("ControlOrMeta+v")
    await expect(page.get_by_label("Macro line")).to_have_value(invite)
    await type_line(page, "roll 2d6")
    await expect(rolls(page)).to_contain_text("Verified")
    return invite


async def test_pages_work_over_plain_http_on_a_lan(start_hub, new_page):
    hub = await start_hub(open=True)
    base, page = f"http://hub.test:{hub.port}", await new_page(**LAPTOP)
    assert (await play_from(base, page)).startswith(f"{base}/join/")
    assert await page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]


async def test_pages_work_behind_an_https_proxy(start_hub, new_page, tmp_path):
    port = free_port()
    base = f"https://hub.test:{port}{PREFIX}"
    hub = await start_hub(open=True, public_url=base)
    page = await new_page(ignore_https_errors=True, **LAPTOP)
    async with https_proxy(port, hub.port, tmp_path):
        assert (await play_from(f"{base}/", page)).startswith(f"{base}/join/")


async def test_each_page_is_light_and_loads_nothing_from_elsewhere(hub, table, new_page):
    _, sheet = await seat(table)
    for url in (hub.url, sheet, *table.links.values()):
        page = await new_page(url)
        await expect(page.get_by_role("heading", name="Finding")).to_have_count(0)
        await expect(page.locator(".card, .table, .strip").first).to_be_visible()
        loads = await page.evaluate(
            """document.fonts.ready.then(() => performance.getEntries()
                .filter((entry) => "transferSize" in entry)
                .map((entry) => [entry.name, entry.transferSize]))"""
        )
        assert all(address.startswith(hub.url) for address, _ in loads)
        assert 10_000 < sum(size for _, size in loads) < 110_000
        await page.context.close()


async def test_the_browser_enforces_the_policy(table, new_page, page_faults):
    page = await live(await new_page(table.links["watch"]))
    with pytest.raises(Exception, match="TrustedHTML"):
        await page.evaluate("document.body.innerHTML = '<b>markup</b>'")
    elsewhere = f"http://elsewhere.test:{table.hub.port}/healthz"
    async with page.expect_console_message(lambda note: "Security Policy" in note.text):
        assert (
            await page.evaluate("url => fetch(url).catch(() => 'blocked')", elsewhere) == "blocked"
        )
    await page.close()
    page_faults.clear()


async def test_a_framed_view_follows_its_host_and_stores_no_token(hub, table, new_page):
    ana, _ = await seat(table)
    await table.send(table.gm, "gm roll d6")
    (mara,) = (await table.state())["characters"]
    host = await new_page(f"http://vtt.test:{hub.port}/healthz", **LAPTOP)
    views = {
        "gm": f"/gm/{table.id}?theme=light&character={mara}#{table.gm}",
        # Another site's frame, where this browser forbids storage.
        "watch": f"{hub.url}/watch/{table.id}#{table.gm}",
    }
    frames = (
        f'<iframe name={n} src="{url}" width=400 height=600></iframe>' for n, url in views.items()
    )
    await host.set_content("".join(frames))
    gm, watch = host.frame("gm"), host.frame("watch")
    await expect(region(gm, "Mara's sheet")).to_be_visible()
    await expect(gm.locator("html")).to_have_attribute("data-theme", "light")
    await host.evaluate("gm.postMessage({type: 'tablewire:theme', theme: 'dark'}, '*')")
    await expect(gm.locator("html")).to_have_attribute("data-theme", "dark")
    assert table.gm not in await gm.evaluate("JSON.stringify(localStorage)")

    await table.send(ana, "check sneak")
    await expect(rolls(watch)).to_contain_text(["Sneak"])
    await expect(rolls(watch)).to_have_count(1)


async def test_files_are_compressed_cached_and_confined(hub, table):
    script = await hub.call("GET", "/v1/client.js", headers={"Accept-Encoding": "gzip"})
    assert script.headers["Content-Encoding"] == "gzip"
    assert script.headers["Content-Type"].startswith("text/javascript")
    again = {"Accept-Encoding": "gzip", "If-None-Match": script.headers["ETag"]}
    assert (await hub.call("GET", "/v1/client.js", headers=again)).status == 304
    plain = await hub.call("GET", "/v1/client.js", headers={"Accept-Encoding": "identity"})
    assert (plain.body, plain.headers.get("Content-Encoding")) == (script.body, None)

    for path, ancestors in (("/", "'none'"), ("/join/t", "'none'"), ("/play/t", "*")):
        policy = (await hub.call("GET", path)).headers["Content-Security-Policy"]
        assert {"default-src 'none'", f"frame-ancestors {ancestors}"} <= set(policy.split("; "))
        assert "unsafe" not in policy
    policy = (await hub.call("GET", "/overlay/t")).headers["Content-Security-Policy"].split("; ")
    assert [part for part in policy if "unsafe" in part] == ["style-src 'self' 'unsafe-inline'"]
    for name in ("web/missing.js", "web/..%2F..%2F__init__.py", "web/" + "x" * 300 + ".js"):
        assert (await hub.call("GET", f"/static/{name}")).json["code"] == "not_found"
