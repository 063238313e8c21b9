"""Linking a channel, and who gets which seat."""

import asyncio

from tests.discord.standin import Discord, bots
from tests.discord.standin.users import labels
from tests.support.waiting import until
from tests.support.wire import MARA


async def names(table):
    return [member["name"] for member in (await table.state())["members"].values()]


async def devices(table):
    listed = (await table.call("GET", "/tokens", table.gm)).json["tokens"]
    return {each["label"]: each["id"] for each in listed if each["label"].startswith("Discord")}


async def test_linking_needs_a_manager_the_bots_permissions_and_the_gm_link(rig, table, discord):
    gail, lee = rig.user("Gail", manages=True), rig.user("Lee")
    assert discord.commands["link"]["default_member_permissions"] == bots.MANAGE_CHANNELS
    assert "This channel has no table" in (await lee.tw("d6")).text
    assert await lee.suggestions("tw", line="") == []
    for command in "link", "unlink":
        assert "Only someone who may manage" in (await lee.slash(command)).text
    discord.permissions ^= bots.VIEW_CHANNEL | bots.READ_HISTORY
    assert (await gail.slash("link")).text.endswith(": View Channel, Read Message History.")
    discord.permissions ^= bots.VIEW_CHANNEL | bots.READ_HISTORY

    player = f"{rig.hub.url}/play/{table.id}#{await table.join('Kit')}"
    for pasted, problem in (
        ("hello", "not a table's link"),
        (table.links["gm"].partition("#")[0], "lost its token"),
        (table.links["gm"] + "x", "no longer works"),
        (table.links["gm"].replace(table.id, "0" * len(table.id)), "has no such table"),
        (table.links["invite"], "holds no seat"),
        (table.links["watch"], "holds no seat"),
        (player, "a player's link"),
    ):
        assert problem in (await gail.submit(await gail.slash("link"), pasted)).text
    assert rig.channel.messages == []
    assert await devices(table) == {}


async def test_the_address_in_a_pasted_link_is_never_used(rig, table):
    await table.send(table.gm, "roll d66")
    gail = rig.user("Gail", manages=True)
    async with Discord() as bystander:
        pasted = f" <{bystander.url}/gm/{table.id}#{table.gm}> "
        assert "The Last Mall" in (await gail.submit(await gail.slash("link"), pasted)).text
        await rig.caught_up(table)
        assert bystander.requests == []
    assert rig.messages("rolls") == []
    await rig.stop()
    assert table.gm.encode() not in rig.path.read_bytes()


async def test_first_use_seats_once_and_tells_namesakes_apart(rig, table, gail):
    sam, other = rig.user("Sam"), rig.user("sam", username="sam_2")
    await asyncio.gather(sam.tw("d4"), sam.tw("d6"))
    await other.tw("d8")
    await rig.stop()
    await rig.start()
    await sam.tw("d10")
    await rig.user("W" * 32, username="w" * 32).tw("d12")
    await rig.user("\u200b", username="ghost").tw("d20")
    assert await names(table) == ["Sam", "sam (sam_2)", "W" * 32, "\u200b (ghost)"]
    await table.join("Zoe O'Neil")
    assert "at this table already" in (await rig.user("Zoë O’Neil 🎲").tw("d4")).text
    await rig.sees("Sam rolls 1d10")


async def test_someone_who_may_have_a_seat_is_asked_and_can_claim_it(rig, table, gail):
    await table.join("Kit")
    await table.send(await table.join("Sam"), MARA)
    await table.send(table.gm, "request Mara sneak: a guard")
    sam = rig.user("Sam")
    (question,) = (await sam.tw("check sneak")).replies
    assert labels(question) == ["I am Sam", "I am Kit", "I have a seat link", "I am new"]
    as_asked = dict(question)
    await sam.press(question, "I am Kit")
    sam.private.append(as_asked)
    assert "The GM has been asked" in (await sam.press(as_asked, "I am Sam")).text
    assert "GM" in (await sam.tw("check sneak")).text

    (claim,) = (await gail.slash("prompts")).replies
    assert "they are Sam, on “Discord: sam”" in claim["content"]
    await gail.press(claim, "Let them in")
    await sam.press(await rig.sees("Mara faces a risk"), "Sneak")
    await rig.sees("Mara rolls sneak")
    assert await names(table) == ["Kit", "Sam"]

    # The present seat lasts until the GM grants another.
    for answer, roller in ("Refuse", "Mara rolls 1d6"), ("Let them in", "Kit rolls 1d6"):
        for _ in range(2):
            asked = await sam.press((await sam.slash("join")).replies[0], "I am Kit")
        assert "you keep the seat that you have" in asked.text
        assert (await sam.slash("sheet")).text.startswith("Mara")
        (claim,) = [r for r in (await gail.slash("prompts")).replies if "Kit" in r["content"]]
        await gail.press(claim, answer)
        await sam.tw("d6")
        await rig.sees(roller)


async def test_a_seat_link_brings_a_seat_at_once(rig, hub, table, gail):
    token = await table.join("Samantha")
    await table.send(token, MARA)
    await table.send(table.gm, "invite closed")
    link = (await table.call("POST", "/codes", token, json={})).json["link"]
    sam = rig.user("Sam")
    assert "closed this invite" in (await sam.tw("d6")).text
    (question,) = (await sam.slash("join")).replies

    async def paste(link):
        return (await sam.submit(await sam.press(question, "I have a seat link"), link)).text

    assert "another table" in await paste((await hub.create()).links["gm"])
    assert "now yours" in await paste(link)
    assert (await sam.slash("sheet")).text.startswith("Mara")


async def test_approval_removal_and_a_replaced_invite_hold_in_discord(rig, table, gail):
    await table.send(table.gm, "invite approval")
    sam = rig.user("Sam")
    assert "The GM has been asked" in (await sam.tw("d6")).text
    await gail.press((await gail.slash("prompts")).replies[0], "Let them in")
    await sam.tw("d8")
    await rig.sees("Sam rolls 1d8")
    question = (await sam.slash("join")).replies[0]
    assert "You have a seat" in (await sam.press(question, "I am new")).text

    await table.send(table.gm, "invite open")
    await table.send(table.gm, "remove member Sam")
    assert "signed out or removed" in (await sam.tw("d10")).text
    await table.call("POST", "/links/invite", table.gm)
    assert "replaced the invite" in (await sam.press(question, "I am new")).text
    assert await names(table) == []

    await rig.link(table)
    await sam.press(question, "I am new")
    assert await names(table) == ["Sam"]


async def test_revoking_the_bot_stops_it_until_the_gm_links_again(rig, table, sam):
    await table.call("POST", "/links/watch", table.gm)
    await rig.caught_up(table)
    await table.call("DELETE", f"/tokens/{(await devices(table))['Discord bot']}", table.gm)
    await table.send(table.gm, "roll d12")
    await rig.sees("The bot was signed out")
    assert "Mara rolls 1d20" in (await sam.tw("d20")).text
    assert rig.messages("rolls") == []

    await rig.link(table)
    await rig.caught_up(table)
    assert len(rig.messages("rolls")) == 2
    assert len(rig.messages("signed out")) == 1


async def test_a_table_moves_from_a_deleted_channel_to_a_thread(rig, table, gail, sam, discord):
    del discord.channels[rig.channel.id]
    await table.send(table.gm, "roll d12")
    await until(lambda: "1d12" in str(discord.requests))
    rig.channel = sam.channel = gail.channel = discord.add_channel(parent=discord.add_channel())
    assert (await gail.slash("link")).text.endswith(": Send Messages In Threads.")
    discord.permissions |= bots.SEND_IN_THREADS
    await rig.link(table)
    await sam.tw("check sneak")
    await rig.sees("Mara rolls sneak")
    await rig.sees("1d12")
    assert list(await devices(table)) == ["Discord: sam", "Discord bot"]


async def test_unlinking_signs_everything_out_and_frees_the_channel(rig, hub, table, gail, sam):
    other = await hub.create()
    refused = await gail.submit(await gail.slash("link"), other.links["gm"])
    assert "Use /unlink first" in refused.text
    await table.send(table.gm, "request Mara: a guard")
    await rig.sees("Mara faces a risk")
    await gail.slash("unlink")
    assert rig.messages("Mara faces a risk") == []
    assert await devices(table) == {}
    assert rig.store.tables() == []

    rig.channel.messages.clear()
    await rig.link(other)
    await other.call("DELETE", "", other.gm)
    await rig.sees("table is gone from the hub")
    assert "has no such table" in (await sam.tw("d6")).text
    assert "no table now" in (await gail.slash("unlink")).text


async def test_a_table_that_goes_while_the_socket_is_down_is_noticed(
    rig, hub, table, gail, start_hub
):
    other = await start_hub()
    await rig.caught_up(table)
    await hub.stop()
    await table.through(other).call("DELETE", "", table.gm)
    await hub.start()
    await rig.sees("table is gone from the hub")
