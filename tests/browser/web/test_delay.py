"""The watch page, held back to keep in step with a stream."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from tablewire.api.routes import status
from tablewire.hub import context
from tests.browser.web.screens import (
    LAPTOP,
    answer,
    button,
    feed,
    fill,
    live,
    open_tab,
    press,
    rolls,
    seat,
    shows_track,
)


@pytest.fixture
def pass_time(monkeypatch):
    """Moves the hub's clock on, and a page's with it."""

    class Clock(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls, tz=UTC):
            return datetime.now(tz) + cls.ahead

    for module in (context, status):
        monkeypatch.setattr(module, "datetime", Clock)

    async def advance(seconds, page=None):
        Clock.ahead += timedelta(seconds=seconds)
        if page:
            await page.clock.fast_forward(seconds * 1000)
            await live(page)

    return advance


async def test_a_delayed_watch_page_spoils_nothing(table, new_page, pass_time):
    ana, _ = await seat(table)
    await table.send(ana, "roll d6 # long ago")
    await pass_time(1000)
    for line in ("roll d8 # just now", "stress Mara 2", {"type": "table.rename", "name": "Doom"}):
        await table.send(table.gm, line)

    # Opened in mid-game, on a device whose clock is years fast.
    page = await new_page(**LAPTOP)
    await page.clock.install(time="2040-01-01")
    await page.goto(table.links["watch"] + "?delay=5min")
    await expect(rolls(page)).to_contain_text(["long ago"])
    await expect(page.get_by_text("Waiting for the stream")).to_be_visible()
    await expect(button(page, "Read the recap")).to_have_count(0)
    await open_tab(page, "Fairness")
    await expect(page.get_by_role("tabpanel")).to_contain_text("1 roll verified")
    await open_tab(page, "Party")

    async def lacks(*spoilers):
        content = await page.content()
        assert [words for words in spoilers if words in content] == []

    await lacks("just now", "takes 2", "Doom", 'role="meter"')

    # So long a silence also makes the page reconnect.
    await pass_time(200, page)
    await table.send(table.gm, "stress Mara 1")
    await table.send(ana, "roll d10 # later")
    await pass_time(101, page)
    await expect(rolls(page)).to_contain_text(["just now", "long ago"])
    await shows_track(page, "Stress", 2)
    await expect(page).to_have_title("Doom · Tablewire")
    await lacks("later<", "takes 1", "failed its proof")

    # A pause shows at once, and holds what is waiting.
    await table.send(ana, "roll d12 # too much")
    await table.send(ana, "pause")
    await expect(page.get_by_text("The game is paused.")).to_be_visible()
    await pass_time(400, page)
    await expect(rolls(page)).to_have_count(2)
    await page.reload()
    await expect(page.get_by_text("The game is paused.").first).to_be_visible()
    await expect(rolls(page)).to_contain_text(["just now", "long ago"])
    await lacks("too much")

    # A redaction reaches what is shown, and what is waiting.
    shown = next(e["seq"] for e in await table.events() if e.get("label") == "just now")
    await table.send(table.gm, {"type": "rewind", "to": shown - 1, "redact": True})
    await expect(feed(page)).to_contain_text("edacted")
    await lacks("just now", "too much")
    await table.send(table.gm, "resume")
    await expect(rolls(page)).to_have_count(4)
    await pass_time(301, page)
    await shows_track(page, "Stress", 0)
    await lacks("just now", "too much", "failed its proof")

    await table.send(ana, "roll d20 # at once")
    await press(page, "Delay: 300 s")
    await answer(page, {"Seconds behind the table": "0"}, "Set the delay")
    await expect(rolls(page).first).to_contain_text("at once")
    assert page.url == table.links["watch"]


async def test_a_delay_that_makes_no_sense_is_asked_for_again(table, new_page):
    page = await new_page(table.links["watch"].replace("#", "?delay=1h#"))
    await fill(page, {"Seconds behind the table": "601"})
    await press(page, "Set the delay")
    await expect(page.get_by_text("from 0 to 600")).to_be_visible()
    await fill(page, {"Seconds behind the table": "1:30"})
    await press(page, "Set the delay")
    await expect(button(page, "Delay: 90 s")).to_be_visible()
    assert page.url == table.links["watch"].replace("#", "?delay=90#")
