import asyncio
import json

from playwright.async_api import expect

from tests.browser.web.screens import (
    LAPTOP,
    PHONE,
    feed,
    live,
    open_tab,
    press,
    region,
    rolls,
    seat,
    tile,
    type_line,
)
from tests.support.waiting import until

MOST_ENTRIES = 200


async def roll_many(table, count):
    for _ in range(count // 50):
        async with table.listen(table.gm) as socket:
            first = socket.welcome["seq"]
            for number in range(first, first + 50):
                await socket.send({"type": "roll", "id": str(number), "formula": "d6"})
            await socket.through(first + 50)


async def held(page):
    """The numbers of the events on the page, from the top."""
    return await rolls(page).evaluate_all("all => all.map((entry) => +entry.dataset.seq)")


async def scroll(page, top, reached):
    async def scrolled():
        await feed(page).evaluate("(feed, top) => feed.scrollTo(0, top)", top)
        return reached(await held(page))

    await until(scrolled)


async def test_the_feed_stays_bounded_over_ten_thousand_events(table, new_page):
    page = await live(await new_page(table.links["watch"], reduced_motion="reduce", **LAPTOP))
    devtools = await page.context.new_cdp_session(page)

    async def memory_after(count, last):
        await roll_many(table, count)
        await expect(rolls(page).first).to_have_attribute("data-seq", str(last))
        await devtools.send("HeapProfiler.collectGarbage")
        heap = (await devtools.send("Runtime.getHeapUsage"))["usedSize"]
        return heap, (await devtools.send("Memory.getDOMCounters"))["nodes"]

    early_heap, early_nodes = await memory_after(1_000, last=1_000)
    heap, nodes = await memory_after(9_000, last=10_000)
    assert heap < early_heap + 1_500_000
    assert nodes < early_nodes * 1.2
    assert await held(page) == list(range(10_000, 10_000 - MOST_ENTRIES, -1))

    await open_tab(page, "Fairness")
    await expect(page.get_by_text("10,000 rolls verified")).to_be_visible()
    sixes = sum(event["total"] == 6 for event in await table.events())
    await expect(page.get_by_text(f"6: rolled {sixes}, expected 1666.7")).to_be_attached()


async def test_scrolling_loads_history_in_both_directions(table, new_page):
    page = await new_page(table.links["watch"], **LAPTOP)
    await expect(feed(page)).to_contain_text("No dice yet")
    await roll_many(table, 300)
    await page.reload()
    await expect(rolls(page)).to_have_count(50)

    await scroll(page, 10**6, lambda numbers: numbers[-1] == 1)
    await table.send(table.gm, "roll d6")
    await expect(rolls(page).filter(has_text="Verified")).to_have_count(MOST_ENTRIES)
    assert await held(page) == list(range(MOST_ENTRIES, 0, -1))
    await scroll(page, 0, lambda numbers: numbers[0] == 301)
    assert await held(page) == list(range(301, 301 - MOST_ENTRIES, -1))

    await scroll(page, 10**6, lambda numbers: numbers[0] < 301)
    await press(page, "Back to the latest")
    await expect(rolls(page).first).to_have_attribute("data-seq", "301")
    await expect(page.get_by_text("failed its proof")).to_have_count(0)


async def place(page):
    """The first event in sight, once nothing has moved or loaded for some frames."""
    return await feed(page).evaluate("""async (feed) => {
        const look = () => +[...feed.querySelectorAll(".entry")].find(
            (entry) => entry.getBoundingClientRect().bottom > feed.getBoundingClientRect().top
        )?.dataset.seq;
        for (let last, still = 0; still < 10; last = look()) {
            await new Promise(requestAnimationFrame);
            still = look() === last ? still + 1 : 0;
        }
        return look();
    }""")


async def test_a_reader_keeps_their_place_through_loading_and_redaction(table, new_page):
    sam = await table.join("Sam")
    await table.send(sam, "roll d6 # rude")
    await roll_many(table, 400)
    page = await new_page(table.links["watch"], reduced_motion="reduce", **LAPTOP)
    await scroll(page, 10**6, lambda numbers: numbers[-1:] == [2])
    top = (await held(page))[0]
    await feed(page).evaluate("(feed) => feed.scrollTo(0, 0)")
    await expect(rolls(page).first).not_to_have_attribute("data-seq", str(top))
    before = await place(page)
    assert before in (top, top + 1)
    assert (await held(page))[0] == top + 50

    await rolls(page).first.evaluate("(entry) => entry.classList.add('from-before')")
    emptied = asyncio.Event()

    async def refill_once_emptied(route):
        await emptied.wait()
        await route.continue_()

    await page.route("**/events?*", refill_once_emptied)
    await table.send(table.gm, {"type": "member.remove", "member": "Sam", "redact": True})
    await expect(page.locator(".from-before")).to_have_count(0)
    emptied.set()
    assert await place(page) == before
    await expect(region(page, "Latest roll")).to_be_visible()


async def test_the_result_strip_never_passes_off_an_older_roll(table, new_page):
    _, link = await seat(table)
    page = await new_page(link, **PHONE)
    await type_line(page, "roll d6 # older")
    await expect(region(page, "Latest roll")).to_contain_text("older")
    await table.send(table.gm, "gm roll d6")
    await expect(region(page, "Latest roll")).to_contain_text("older")
    await page.get_by_label("Who sees your rolls").select_option("blind")
    await tile(page, "Sneak").click()
    await expect(region(page, "Latest roll")).to_have_text("Only the GM sees your roll.")

    await page.reload()
    await open_tab(page, "Feed")
    await expect(rolls(page)).to_have_count(1)
    await open_tab(page, "Sheet")
    await expect(region(page, "Latest roll")).to_have_count(0)


async def test_the_large_roll_is_the_last_that_counts_and_shows_its_name(table, new_page):
    ana, _ = await seat(table)
    page = await live(
        await new_page(
            table.links["gm"].replace("/gm/", "/watch/"), viewport={"width": 920, "height": 700}
        )
    )
    for token, line in (
        (ana, "roll 4d6 # first"),
        (ana, "roll d6 # second"),
        (table.gm, "undo"),
        (table.gm, "gm roll d6"),
        (table.gm, "pause"),
    ):
        await table.send(token, line)
    await expect(page.get_by_text("The game is paused.").first).to_be_visible()
    await expect(region(page, "Latest roll")).to_contain_text("first")
    names = region(page, "Latest roll").locator(".who, .who bdi")
    assert await names.evaluate_all("all => all.every((e) => e.scrollWidth <= e.clientWidth)")


async def test_past_rolls_keep_their_names_and_private_lines_have_locks(table, new_page):
    ana, _ = await seat(table)
    await table.send(ana, "check sneak")
    for line in ("hide Mara", "stress Mara"):
        last = (await table.send(table.gm, line))["seq"]
    gm = await new_page(table.links["gm"], **LAPTOP)
    line = feed(gm).locator(f"[data-seq='{last}']")
    await expect(line.get_by_role("img", name="GM only")).to_be_visible()
    await expect(line).to_contain_text(f"#{last}")
    await expect(feed(gm).locator("[data-type='member.joined'] .lock")).to_have_count(0)

    page = await new_page(table.links["watch"], **LAPTOP)
    title = rolls(page).locator(".who bdi").first
    await expect(title).to_have_text("Mara")
    # Release 1.0.0 stored no `roller`.
    events = [
        {k: v for k, v in e.items() if k != "roller"} for e in await table.events(table.spectator)
    ]
    await page.route(
        "**/events?*", lambda route: route.fulfill(json={"events": events, "seq": last})
    )
    await page.reload()
    await expect(title).to_have_text("A character")


async def test_each_die_has_its_own_shape(table, new_page):
    await table.send(table.gm, "roll d4+d6+d8+d10+d12+d20+d100")
    page = await new_page(table.links["watch"], **LAPTOP)
    outlines = rolls(page).locator(".die .body")
    await expect(outlines).to_have_count(7)
    assert len(set(await outlines.evaluate_all("all => all.map((p) => p.getAttribute('d'))"))) == 7


def change_a_face(events):
    for die in events[-1]["dice"]:
        die["face"] = die["face"] % die["sides"] + 1


async def test_a_forged_roll_fails_loudly(table, new_page):
    page = await new_page(**LAPTOP)

    def forge_live(route):
        def relay(text):
            if (frame := json.loads(text))["type"] == "events":
                change_a_face(frame["events"])
            route.send(json.dumps(frame))

        route.connect_to_server().on_message(relay)

    await page.route_web_socket("**/ws", forge_live)
    await page.goto(table.links["watch"])
    await live(page)
    for _ in range(3):
        await table.send(table.gm, "roll d20")
    await expect(rolls(page).filter(has_text="Proof failed")).not_to_have_count(0)
    await expect(page.get_by_role("alert")).to_contain_text("not the ones that the seed gives")

    forgeries = {
        "not the ones that the seed gives": change_a_face,
        "not the one that was promised": lambda events: events[1].update(type="hidden"),
        "A roll is missing": lambda events: events[2].update(type="hidden"),
        "has no proof": lambda events: events[0].pop("proof"),
    }
    for complaint, forge in forgeries.items():
        forge(events := await table.events(table.spectator))
        history = {"events": events, "seq": 3}
        await page.route("**/events?*", lambda route, _, h=history: route.fulfill(json=h))
        await page.reload()
        await expect(page.get_by_role("alert")).to_contain_text(complaint)
    await open_tab(page, "Fairness")
    await expect(page.get_by_text("1 roll failed the proof.")).to_be_visible()
