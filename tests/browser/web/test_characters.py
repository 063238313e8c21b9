import json
import re

from playwright.async_api import expect

from tests.browser.web.screens import (
    LAPTOP,
    PHONE,
    answer,
    button,
    dialog,
    fill,
    live,
    press,
    region,
    seat,
    sheet_of,
)
from tests.portable.samples import HOUSE_RULES, fari, played_fari, sample


async def upload(page, content):
    async with page.expect_file_chooser() as asked:
        await press(page, "Import a character")
    file = {"name": "sheet.json", "mimeType": "application/json", "buffer": content}
    await (await asked.value).set_files(file)


async def printed_pages(page):
    await expect(page.locator(".paper h1")).to_be_attached()
    return len(re.findall(rb"/Type /Page\b", await page.pdf(format="Letter")))


async def test_a_fari_sheet_is_approved_saved_and_copied_to_another_table(hub, table, new_page):
    other = await hub.create()
    ana = await live(await new_page((await seat(other, character=None))[1], **PHONE))
    await ana.goto((await seat(table, character=None))[1])
    gm = await new_page(table.links["gm"], **LAPTOP)

    for content, cause in ((b"{", "not JSON"), ('"é"'.encode("cp1252"), "not UTF-8")):
        await upload(ana, content)
        await expect(ana.locator(".problem")).to_contain_text(cause)
    rosa = played_fari() | {"theme": {"style": "x" * 70_000}}
    backup = {"fariType": "full", "characters": [fari(name="<b>Jo</b> &amp; co"), rosa]}
    await upload(ana, json.dumps(backup, ensure_ascii=False).encode("utf-16"))
    await expect(button(ana, "Import")).to_be_visible()
    await expect(ana.get_by_label("Which character")).to_contain_text("Jo & co")
    await fill(ana, {"Which character": "Rosa Muñoz"})
    await expect(region(ana, "What was read")).to_contain_text("Job: Café owner & cook")
    await expect(region(ana, "What was guessed")).to_contain_text("MED KIT")
    await button(ana, "Ask the GM").dblclick()
    await expect(region(ana, "Your import")).to_be_visible()

    prompt = region(gm, "A character to approve")
    await expect(prompt).to_contain_text("sneak d8 (rested d10)")
    await press(prompt, "Refuse")
    await expect(ana.locator(".toast")).to_contain_text("The GM refuses the import of Rosa")
    await table.send(table.gm, "undo")
    await press(prompt, "Approve")

    await press(ana, "Save, print or copy")
    async with ana.expect_download() as saving:
        await press(dialog(ana), "Save to a file")
    saved = await saving.value
    assert saved.suggested_filename == "Rosa Muñoz.tablewire.json"
    await dialog(ana).get_by_label("Copy to another table").select_option(index=1)
    await answer(ana, {"Character name": "Rosa again"}, "Ask the GM")
    await other.send(other.gm, "approve import")
    assert (await sheet_of(other, "Rosa again"))["notes"] == "FEARS: Deep water\nCellars"

    await expect(prompt).to_have_count(0)
    await press(gm, "Add a character")
    await upload(gm, (await saved.path()).read_bytes())
    await expect(dialog(gm)).to_contain_text("has this name")
    await answer(gm, {"Character name": "Double", "GM only": True}, "Import")
    assert (await sheet_of(table, "Double"))["gm_only"]


async def test_a_sheet_with_full_notes_prints_on_one_page(hub, new_page):
    page = await new_page(**PHONE)
    for system, notes in (("breathless", "notes"), ("2d6", "backstory")):
        table = await hub.create(system, **HOUSE_RULES[system])
        sheet = sample(f"{system}-1.json") | {notes: ("A long story. " * 40 + "\n") * 14}
        _, link = await seat(table, character=None)
        await table.send(table.gm, {"type": "character.import", "sheet": sheet, "owner": "Ana"})
        await page.goto(link)
        await press(page, "Save, print or copy")
        assert await printed_pages(page) == 1
        for words in ("Inès Okafor", "Oxygen", "Credits12", "My sister", "A long story"):
            await expect(page.locator(".paper")).to_contain_text(words)
