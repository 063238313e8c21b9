"""What players and the GM do in a linked channel."""

import asyncio

import aiohttp

from tablewire.games import PRESETS
from tablewire_discord import macros
from tests.discord.rig import HANDLERS
from tests.discord.standin import bots, shown
from tests.discord.standin.users import labels
from tests.support.waiting import until
from tests.support.wire import MARA

NEVER_SUCCEEDS = {"bands": {"cost": 5, "success": 6}}


async def rolls(table):
    return [event for event in await table.events() if event["type"] == "roll"]


async def test_a_roll_from_anywhere_appears_once_and_mentions_nobody(rig, table, sam):
    asked = await sam.tw(f"check sneak # @everyone <@{sam.id}> **now**")
    await table.send(table.gm, "roll 3d8")
    await rig.caught_up(table)
    own, _ = await rolls(table)
    assert own["proof"]["nonce"] == asked.payload["id"]
    assert r"\*\*now\*\*" in shown(await rig.sees("Mara rolls sneak d10"))
    await rig.sees("3d8")
    assert sam.private == []


async def test_hidden_rolls_refusals_answers_and_notices_are_ephemeral(rig, table, gail, sam):
    assert "Mara rolls 1d77" in (await sam.tw("secret d77 # the lock")).text
    assert (await sam.tw("blind d78")).text == "Done. Only the GM sees the result."
    assert "Did you mean “sneak”?" in (await sam.tw("check snaek")).text
    assert "%" in (await sam.tw("odds sneak")).text
    assert "Everyone saw that roll" in (await sam.tw("d20 secret door")).text
    assert (await sam.slash("hidden")).text.endswith("(the lock)")
    assert "1d78" not in (await sam.slash("hidden")).text
    assert len((await gail.slash("hidden")).text.splitlines()) == 2
    await rig.caught_up(table)
    assert len(rig.messages("rolls")) == 1


async def test_a_prompt_is_its_owners_and_a_double_tap_rolls_once(rig, table, gail, sam):
    kit = await table.join("Kit")
    await table.send(kit, MARA | {"name": "June"})
    await table.send(table.gm, "request Mara sneak: the dog wakes")
    prompt = await rig.sees("Mara faces a risk")
    assert prompt["content"].startswith(f"<@{sam.id}>")
    assert labels(prompt)[:2] == ["Sneak d10", "Bash d6"]
    for other in gail, rig.user("Lee"):
        assert (await other.press(prompt, "Sneak")).text == "That question is for someone else."

    as_first_shown = dict(prompt)
    await table.send(kit, "help Mara with dash")
    assert await rig.sees("June is helping") is prompt
    await rig.stop()
    await rig.start()
    taps = await asyncio.gather(*(sam.press(as_first_shown, "Sneak") for _ in range(2)))
    assert sorted(bool(tap.text) for tap in taps) == [False, True]
    (roll,) = await rolls(table)
    assert len(roll["dice"]) == 2
    await rig.sees("with help from June")
    await until(lambda: prompt not in rig.channel.messages)
    assert rig.messages("can help") == []


async def test_nothing_answers_a_risk_that_its_sender_never_saw(rig, table, sam, discord, caplog):
    await table.send(table.gm, "request Mara sneak: a creaking stair")
    old = await rig.sees("Mara faces a risk")
    discord.permissions &= ~bots.SEND_MESSAGES
    await table.send(table.gm, "request Mara sneak dangerous: a long fall")
    await until(lambda: "can't post" in caplog.text)
    assert "has changed" in (await sam.press(old, "Sneak")).text
    refused = await sam.tw("check sneak")
    assert "a long fall" in refused.text
    assert await rolls(table) == []

    # The channel can't show the roll yet, so its sender is shown it, and told why.
    answered = await sam.press(refused.replies[-1], "Sneak")
    assert "Mara rolls sneak" in answered.text
    assert "The bot can't post in this channel" in answered.text
    discord.permissions |= bots.SEND_MESSAGES
    await rig.sees("Mara rolls sneak")


async def test_a_choice_can_ask_for_words_and_many_choices_are_menus(rig, table, sam):
    found = [{"up_to": 12, "outcome": "found", "die": 8}]
    skills = [
        "sneak",
        "dash",
        "bash",
        *(f"{n} {'long name ' * 7}".strip() for n in "abcdefghijklmnopqrstu"),
    ]
    settings = {"loot_table": found, "skills": skills}
    await table.send(table.gm, {"type": "settings.change", "settings": settings})
    await sam.tw("loot")
    dialog = await sam.press(await rig.sees("Mara found"), "Take the item")
    await sam.submit(dialog, "Rope")
    assert "Rope d8" in (await sam.slash("sheet")).text

    await table.send(table.gm, "request Mara: anything")
    prompt = await rig.sees("Mara faces a risk")
    assert len(labels(prompt)) == 28
    await sam.press(prompt, "Back away")
    await rig.sees("Mara backs away.")


async def test_the_gms_prompts_and_characters_stay_out_of_the_channel(rig, table, gail, sam):
    await table.send(table.gm, MARA | {"name": "Lurker", "gm_only": True})
    asked = await gail.tw("request Lurker sneak: it stirs")
    assert "Lurker rolls" in (await gail.press(asked.replies[-1], "Sneak")).text
    await sam.tw("breathe")
    notice = await rig.sees(f"<@{gail.id}> A question is waiting for the GM.")
    assert (await sam.press(notice, "Show me")).text == "That question is for someone else."
    (owed,) = (await gail.press(notice, "Show me")).replies
    await gail.submit(await gail.press(owed, "Describe it"), "the lights go out")
    await rig.sees("A complication: the lights go out")
    assert owed not in gail.private
    await until(lambda: notice not in rig.channel.messages)
    assert (await gail.slash("prompts")).text == "Nothing is waiting for you."

    await gail.tw("stress Mara 4")
    shared = {"tracks": [{"name": "Depth", "max": 2, "shared": True}]}
    await table.send(table.gm, {"type": "settings.change", "settings": shared})
    for line in "clock Alarm 4", "secret clock Lurker wakes 6", "mark depth":
        await table.send(table.gm, line)
    assert (await gail.slash("party")).text.splitlines() == [
        "Mara · Stress ▰▰▰▰ 4/4 ⚠",
        "Depth ▰▱ 1/2",
        "Alarm ▱▱▱▱ 0/4",
    ]
    assert "Lurker" in (await gail.slash("sheet", name="Lurker")).text
    assert "Nobody here is called" in (await sam.slash("sheet", name="Lurker")).text
    assert await gail.suggestions("sheet", name="") == ["Mara"]
    await rig.caught_up(table)
    assert rig.messages("Lurker") == rig.messages("Introduce a complication") == []


async def test_a_pause_a_line_and_a_veil_name_and_seat_nobody(rig, table, gail, sam):
    lee = rig.user("Lee")
    await lee.tw("Veil torture")
    await lee.slash("line", text="spiders")
    await sam.slash("veil", text="drowning")
    assert "Nobody is told" in (await lee.tw("X-card!")).text
    await rig.sees("Someone has paused the game.")
    state = await table.state()
    assert [member["name"] for member in state["members"].values()] == ["Sam"]
    assert len(state["lines"]) == 3
    assert all("by" not in e for e in await table.events() if e["type"] in ("pause", "lines"))
    assert rig.messages("spiders") == rig.messages("Lee") == []

    await gail.tw("resume")
    await gail.tw("invite closed")
    assert "Only those who have a seat" in (await lee.slash("pause")).text
    await sam.slash("pause")
    assert (await table.state())["paused"]


async def test_no_way_of_typing_a_pause_or_a_line_seats_its_sender(rig, table, sam):
    lee = rig.user("Lee")
    for line in "pause?", "stop, please", "Mara: pause", "secret pause", "\u200bＰＡＵＳＥ":
        await lee.tw(line)
        assert (await table.send(table.gm, "resume"))["events"], line
    for line in "line: spiders", 'Veil "torture"':
        await lee.tw(line)
    for slip in "puase", "line", "secret line rats":
        assert "Done" not in (await lee.tw(slip)).text
    state = await table.state()
    assert [line["text"] for line in state["lines"].values()] == ["spiders", "torture"]
    assert len(state["members"]) == 1

    await lee.press((await lee.slash("join")).replies[0], "I am Sam")
    await lee.tw("pause")
    assert (await table.send(table.gm, "resume"))["events"]

    await table.send(table.gm, MARA | {"name": "Lurker", "gm_only": True})
    assert "Lurker" not in (await rig.user("Kit").tw("Lurkr: d6")).text


async def test_the_gms_notice_gives_away_no_blind_roll_and_no_hidden_character(
    rig, table, gail, sam
):
    await table.send(table.gm, MARA | {"name": "Lurker", "gm_only": True})
    await table.send(table.gm, "request Lurker sneak: it stirs")
    await table.send(table.gm, "stress Mara 4")
    await table.send(table.gm, {"type": "settings.change", "settings": NEVER_SUCCEEDS})
    await table.send(table.gm, "request Mara shoot dangerous: a long fall")
    await table.send(table.gm, "Mara: blind check shoot")
    await rig.caught_up(table)
    assert "What becomes of them?" in (await gail.slash("prompts")).text
    assert "waiting for the GM" not in str(rig.discord.requests)


async def test_autocomplete_offers_saved_macros_shortcuts_examples_and_names(rig, table, gail, sam):
    assert "check sneak" in await rig.user("Lee").suggestions("tw", line="")
    assert await sam.suggestions("tw", line="SNE") == [
        "SNE",
        "check sneak",
        "odds sneak",
        "create Mara: sneak dash bash with Crowbar",
    ]
    assert "undo" not in await sam.suggestions("tw", line="un")
    assert "undo" in await gail.suggestions("tw", line="un")
    assert "stress Mara" in await gail.suggestions("tw", line="stress m")

    await sam.slash("macro save", label="Volley", line="+".join(["1d6"] * 40))
    _, saved = await sam.suggestions("tw", line="volley")
    assert saved.startswith("★ Volley: 1d6+1d6")
    await sam.tw(saved)
    assert len((await rolls(table))[0]["dice"]) == 40
    assert await sam.suggestions("macro delete", label="") == [saved]
    assert (await sam.slash("macro delete", label="volley")).text == "Deleted."
    assert "not one of your saved macros" in (await sam.tw(saved)).text
    assert len((await table.state())["members"]) == 1


async def test_the_form_makes_a_character_and_keeps_answers_that_were_refused(rig, table, gail):
    sam = rig.user("Sam")
    (step,) = (await sam.slash("character")).replies
    await sam.submit(await sam.press(step, "Start"), "Mara", "sneak", "sneak", "bash", "Crowbar")
    refused = await sam.submit(await sam.press(step, "Next"), "she/her")
    assert "each to its own skill" in refused.text
    await sam.submit(await sam.press(step, "Change"), None, None, "dash")
    await sam.submit(await sam.press(step, "Next"))
    await rig.sees("Mara enters the story.")
    assert sam.private == []
    sheet = (await sam.slash("sheet")).text
    assert all(part in sheet for part in ("she/her", "sneak d10", "dash d8", "Crowbar d10"))


async def test_one_bot_serves_another_game_in_another_channel(rig, hub, sam, discord):
    archetypes = [{"name": f"Kind {n}"} for n in range(30)]
    other, channel = await hub.create("2d6", archetypes=archetypes), discord.add_channel()
    await rig.link(other, channel)
    sam.channel = channel
    (step,) = (await sam.slash("character")).replies
    name, story = "Ж" * 80, "*Long* ago. " * 330
    await sam.submit(
        await sam.press(step, "Start"), name, "psyche", "shivers", "motorics", "intellect"
    )
    await sam.submit(await sam.press(step, "Next"), "physique", "kind 29", "locks", "", story)
    sheet = await sam.slash("sheet")
    assert len(sheet.replies) > 2
    assert sheet.text.replace("\n", "").replace("\\", "").count("*") == 660
    assert "Body" in (await sam.slash("party")).text
    await sam.tw("check psyche")
    await rig.sees("rolls psyche", channel)
    assert rig.messages(name) == []


async def test_the_form_the_sheet_and_the_party_follow_the_house_rules(rig, hub, discord):
    own_stats = {"stats": "grit, wits", "starting_stats": [1, -1], "use_pools": False}
    for rules, pages, line, on_sheet, in_party in (
        (
            PRESETS["nomadic"].settings,
            [("Mara", "learn", "tinker", "skulk", ""), ("Scout",)],
            "gain 3 resources",
            ("Job: Scout", "learn d10", "Ship: 0 of 4", "Resources: 3"),
            "Ship ▱▱▱▱ 0/4 · Resources 3",
        ),
        (
            own_stats | {"system": "2d6", "abilities": "Grit teeth 2", "text_fields": "Bond"},
            [("Ilse", "wits", "grit"), ("", "Her ship")],
            "use grit teeth",
            ("wits +1", "Grit teeth: 1 of 2", "Bond: Her ship"),
            "Ilse · Grit teeth 1/2",
        ),
    ):
        channel = discord.add_channel()
        await rig.link(await hub.create(**rules), channel)
        sam = rig.user("Sam", channel)
        (step,) = (await sam.slash("character")).replies
        for button, answers in zip(("Start", "Next"), pages, strict=True):
            await sam.submit(await sam.press(step, button), *answers)
        await sam.tw(line)
        sheet, party = [(await sam.slash(name)).text for name in ("sheet", "party")]
        assert [part for part in on_sheet if part not in sheet.replace("\\", "")] == []
        assert in_party in party
        assert "Stress" not in sheet + party


async def test_an_interaction_that_is_late_or_repeated_does_nothing_more(rig, table, sam, discord):
    await sam.begin(bots.COMMAND, sam.command("tw", {"line": "d4"}), late=3.1)
    await discord.ask_to_reconnect()
    asked = await sam.tw("d6")
    await discord.dispatch("INTERACTION_CREATE", asked.payload)
    await sam.tw("d8")
    assert [roll["formula"] for roll in await rolls(table)] == ["1d6", "1d8"]


async def test_a_hub_that_is_away_is_explained_and_then_followed_again(
    rig, hub, table, sam, monkeypatch
):
    monkeypatch.setattr(macros, "FRESH_SECONDS", 0)
    offered = await sam.suggestions("tw", line="check")
    await hub.stop()
    assert "The hub is not answering" in (await sam.tw("d20")).text
    assert await sam.suggestions("tw", line="check") == offered
    await rig.stop()
    await rig.start()
    await hub.start()
    await table.send(table.gm, "roll d12")
    await rig.sees("1d12")


async def test_a_slow_hub_costs_no_interaction_its_three_seconds(rig, table, gail, monkeypatch):
    request = aiohttp.request

    def slow(*arguments, **options):
        if asyncio.current_task().get_name() in HANDLERS:
            rig.discord.skip(4)
        return request(*arguments, **options)

    monkeypatch.setattr(aiohttp, "request", slow)
    sam = rig.user("Sam")
    await sam.tw("create Mara: sneak dash bash")
    await gail.tw("request Mara: a guard")
    await sam.press(await rig.sees("Mara faces a risk"), "Sneak")
    for command in "character", "sheet", "party", "prompts", "hidden", "join", "pause":
        assert (await sam.slash(command)).text
    assert "no table now" in (await gail.slash("unlink")).text
    assert len(await rolls(table)) == 1
