"""The JavaScript client, as the hub serves it, on another site's plain-HTTP page."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support.waiting import until
from tests.support.wire import MARA

MANUAL = Path(__file__).parents[3] / "docs" / "js-client.md"
CONNECT = """async (link) => {
    window.table = tablewire.connect(link);
    window.heard = {event: [], snapshot: [], status: [], unfair: []};
    for (const name in heard) table.on(name, (...details) => heard[name].push(details));
    await table.ready;
}"""


class Relay:
    """Stands between the page and the hub. `meddle` may change a frame, or drop it."""

    def __init__(self):
        self.sent, self.sockets = [], []
        self.meddle = lambda frame: frame

    def __call__(self, socket):
        self.sockets.append(socket)
        hub = socket.connect_to_server()

        def upward(text):
            self.sent.append(json.loads(text))
            hub.send(text)

        def downward(text):
            if frame := self.meddle(json.loads(text)):
                socket.send(json.dumps(frame))

        socket.on_message(upward)
        hub.on_message(downward)

    def sent_of(self, kind):
        return [frame for frame in self.sent if frame["type"] == kind]

    def inject(self, frame):
        self.sockets[-1].send(json.dumps(frame))


@pytest.fixture
def relay():
    return Relay()


@pytest.fixture
async def page(hub, new_page, relay):
    page = await new_page()
    await page.clock.install()
    await page.route_web_socket("**/ws", relay.__call__)
    await page.goto(f"http://vtt.test:{hub.port}/healthz")
    await page.evaluate(f"import('{hub.url}/v1/client.js').then((m) => {{ window.tablewire = m }})")
    return page


async def caught_up(page, table):
    snapshot = await table.snapshot()
    await until(lambda: page.evaluate(f"table.seq === {snapshot['seq']}"))
    assert await page.evaluate("table.state") == snapshot["state"]


async def refusal_of(page, call):
    return await page.evaluate(f"{call}.then(() => 'accepted', (refusal) => refusal.code)")


async def test_it_keeps_the_state_and_resumes_exactly(hub, table, page, relay):
    await page.evaluate(CONNECT, table.links["gm"])
    await relay.sockets[-1].close(code=4000)  # Before the first event.
    await page.evaluate("(mara) => table.send(mara)", MARA)
    assert await page.evaluate("Object.keys(table.state.characters).length") == 1
    await hub.restart()
    for line in ("check Mara sneak", "gm roll d6", "line spiders", "undo", "stress Mara"):
        await table.send(table.gm, line)
    await caught_up(page, table)

    skipped = []
    relay.meddle = lambda frame: skipped.append(frame) if frame["type"] == "events" else frame
    await table.send(table.gm, "roll d6")
    await until(lambda: skipped)
    relay.meddle = lambda frame: frame
    await table.send(table.gm, "remove Mara")
    await caught_up(page, table)

    heard = await page.evaluate("heard")
    assert [event for event, _ in heard["event"]] == await table.events()
    assert [verdict["status"] for _, verdict in heard["event"] if verdict] == ["verified"] * 3
    assert (len(heard["snapshot"]), heard["unfair"]) == (1, [])


async def test_it_bears_with_a_newer_hub_and_with_a_changed_history(table, page, relay):
    await page.evaluate(CONNECT, table.links["gm"])
    relay.inject({"type": "fanfare"})
    novelty = {"seq": 1, "tag": "lost", "at": "", "type": "weather", "patch": {"name": "Rain"}}
    relay.inject({"type": "events", "events": [novelty]})
    await until(lambda: page.evaluate("table.state.name === 'Rain'"))

    await table.send(table.gm, "roll d6")
    relay.inject({"type": "heartbeat", "seq": 1, "tag": (await table.snapshot())["tag"]})
    await until(lambda: page.evaluate("heard.snapshot.length === 2"))
    await caught_up(page, table)


async def test_a_command_with_no_reply_is_sent_again_and_rolls_once(table, page, relay):
    await page.evaluate(CONNECT, table.links["gm"])
    lost = []
    relay.meddle = lambda frame: lost.append(frame["type"])
    await page.evaluate("void (window.rolled = table.run('roll d20'))")
    await until(lambda: {"result", "events"} <= set(lost))

    def unavailable_once(frame):
        if frame["type"] != "result":
            return frame
        relay.meddle = lambda frame: frame
        return {"type": "error", "id": frame["id"], "code": "unavailable", "message": ""}

    relay.meddle = unavailable_once
    await page.clock.fast_forward(10_000)
    result = await page.evaluate("rolled")
    assert [sent["id"] for sent in relay.sent_of("macro")] == [result["id"]] * 3
    assert result["events"] == await table.events()
    assert result["events"][0]["proof"]["nonce"] == result["id"]


async def test_it_backs_off_and_stops_resending_after_ten_minutes(table, page, relay):
    await page.evaluate(CONNECT, table.links["gm"])
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 30"))
    await page.evaluate(
        """() => {
            window.attempts = [];
            window.Socket = WebSocket;
            window.WebSocket = class {
                constructor() {
                    attempts.push(Date.now());
                    queueMicrotask(() => this.onclose({code: 1006}));
                }
                close() {}
            };
        }"""
    )
    await relay.sockets[-1].close(code=4000)
    await until(lambda: page.evaluate("table.status === 'reconnecting'"))
    await page.evaluate("void (window.late = table.run('roll d6').catch((r) => r.code))")
    await page.clock.run_for(120_000)
    attempts = await page.evaluate("attempts")
    waits = [later - earlier for earlier, later in pairwise(attempts)]
    assert waits[0] <= 510
    assert all(2490 <= wait <= 10_010 for wait in waits[6:])
    assert len(set(waits[6:])) > 1

    await page.clock.fast_forward("10:00")
    assert await page.evaluate("late") == "unavailable"
    await page.evaluate("void (window.WebSocket = Socket)")
    await page.clock.resume()
    await page.clock.fast_forward(10_000)
    await page.evaluate("table.run('roll d8')")
    assert [event["formula"] for event in await table.events()] == ["1d8"]


async def test_a_silent_socket_is_replaced_but_a_hidden_tab_is_kept(table, page, relay):
    await page.evaluate(CONNECT, table.links["watch"])
    for seq in range(1, 4):  # A minimised tab runs timers once a minute, but hears the hub.
        await page.clock.fast_forward(40_000)
        await table.send(table.gm, "roll d6")
        await until(lambda seq=seq: page.evaluate(f"table.seq === {seq}"))
    assert len(relay.sockets) == 1

    await page.clock.fast_forward(61_000)
    await until(lambda: len(relay.sent_of("hello")) == 2)
    await until(lambda: page.evaluate("table.status === 'live'"))

    # A phone wakes: time has passed, no timer has run, and none will while the clock is held.
    now = await page.evaluate("Date.now() / 1000")
    await page.clock.pause_at(now + 30)
    await page.clock.set_system_time(now + 3600)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await until(lambda: len(relay.sent_of("hello")) == 3)


async def test_a_roll_made_with_another_nonce_is_unfair(table, page, relay):
    await page.evaluate(CONNECT, table.links["gm"])
    # A hub that picks its own nonce gives a proof that holds, for dice that it chose.
    await table.send(table.gm, "roll d6")
    await until(lambda: page.evaluate("table.seq === 1"))
    relay.meddle = lambda frame: None
    await page.evaluate("void (window.mine = table.run('roll d6', {id: 'mine'}))")
    relay.inject({"type": "result", "id": "mine", "seq": 1, "events": (await table.events())[:1]})
    await page.evaluate("mine")
    assert await page.evaluate("heard.unfair") == [
        [1, "The roll did not use the nonce that you chose."]
    ]


async def test_refusals_have_codes_and_a_dead_token_ends_it(table, page, relay):
    await page.evaluate(CONNECT, table.links["gm"])
    assert await refusal_of(page, "table.run('roll 2d')") == "bad_formula"
    assert await refusal_of(page, "table.send({type: 'pause', oops: 1})") == "invalid"
    assert await refusal_of(page, "table.run('x'.repeat(70000))") == "too_large"
    assert await refusal_of(page, "table.run('roll d6', {id: 'x'.repeat(200)})") == "invalid"
    assert await refusal_of(page, "table.run('roll d6 # ' + '🎲'[0])") == "accepted"
    wrong = "tablewire.connect({...table.address, token: 'wrong'}).ready"
    assert await refusal_of(page, wrong) == "unauthorized"

    await table.call("POST", "/links/gm", table.gm)
    await until(lambda: page.evaluate("table.status === 'closed'"))
    assert await refusal_of(page, "table.run('roll d6')") == "unauthorized"
    await page.clock.fast_forward("05:00")
    assert len(relay.sockets) == 2


async def test_a_link_with_no_token_is_told_what_it_lacks(table, page):
    code = (await table.call("POST", "/codes", table.gm, json={})).json["code"]
    address = table.links["gm"].partition("#")[0]
    failure = "(link) => tablewire.connect(link).ready.catch((no) => `${no.code}: ${no.message}`)"
    for link, cause in ((f"{address}#code={code}", "single-use"), (address, "lost its token")):
        assert re.match(f"unauthorized: .*{cause}", await page.evaluate(failure, link))


async def test_links_patches_and_the_published_dice(page):
    link = {"hub": "https://x.example/gm/a", "page": "watch", "table": "t1", "token": "k_9"}
    for pasted in ("{}", " <{}>\r\n", "Here: “{}”.", "{}."):
        text = pasted.format("https://x.example/gm/a/watch/t1/?theme=dark#k_9")
        assert await page.evaluate("tablewire.parseLink", text) == link

    patched = """JSON.stringify(tablewire.applyPatch({a: {b: 1, c: 2}, d: [1]},
        JSON.parse('{"a": {"b": null}, "d": [2], "__proto__": {"e": 3}}')))"""
    assert json.loads(await page.evaluate(patched)) == {
        "a": {"c": 2},
        "d": [2],
        "__proto__": {"e": 3},
    }

    proof = {"seed": "00" * 32, "nonce": "c1", "next": ""}
    for faces, status in (((1, 3, 2), "verified"), ((1, 2, 3), "failed")):
        roll = {"type": "roll", "proof": proof, "dice": [{"sides": 10, "face": f} for f in faces]}
        verdict = await page.evaluate("(roll) => new tablewire.ProofChain().check(roll)", roll)
        assert verdict["status"] == status


async def test_the_manual_s_examples_run(hub, table, page):
    logged = []
    page.on("console", lambda message: logged.append(message.text))
    names = {"hubUrl": hub.url, "link": table.links["gm"], "invite": table.links["invite"]}
    for example in re.findall(r"```js\n(.*?)```", MANUAL.read_text(), re.DOTALL):
        await page.evaluate(f"async ({{hubUrl, link, invite}}) => {{ {example} }}", names)
    roll = (await table.events())[0]
    assert logged == [roll["text"], f"Total: {roll['total']}", "Seated as Ana"]
    for name in await page.evaluate("Object.keys(tablewire)"):
        assert name in MANUAL.read_text()


async def roll_without_a_reply(table, page, relay):
    """Leaves a stored roll waiting. `outcome` then gives the code of its refusal."""
    await page.evaluate(CONNECT, table.links["gm"])
    relay.meddle = lambda frame: None if frame["type"] == "result" else frame
    await page.evaluate("void (window.outcome = table.run('roll d6').catch((r) => r.code))")
    await until(lambda: page.evaluate("table.seq === 1"))


@pytest.mark.parametrize("ending", ["close", "revocation", "final close code"])
async def test_a_command_in_flight_has_an_unknown_outcome(table, page, relay, ending):
    await roll_without_a_reply(table, page, relay)
    if ending == "close":
        await page.evaluate("table.close()")
    elif ending == "revocation":
        await table.call("POST", "/links/gm", table.gm)
    else:
        await relay.sockets[-1].close(code=4999)
    assert await page.evaluate("outcome") == "unavailable"


async def test_a_refused_resend_says_nothing_of_the_first_copy(table, page, relay):
    await roll_without_a_reply(table, page, relay)
    codes = ["unauthorized", "rate_limited"]
    relay.meddle = lambda frame: (
        {"type": "error", "id": frame["id"], "code": codes.pop(), "message": "No."}
        if frame["type"] == "result"
        else frame
    )
    await relay.sockets[-1].close(code=4000)
    assert await page.evaluate("outcome") == "unavailable"
    assert codes == []


async def test_a_command_that_never_left_is_refused_as_closed(table, page):
    unsent = """(link) => {
        const table = tablewire.connect(link);
        const outcome = table.run("roll d6").catch((refusal) => refusal.code);
        table.close();
        return outcome;
    }"""
    assert await page.evaluate(unsent, table.links["gm"]) == "closed"
