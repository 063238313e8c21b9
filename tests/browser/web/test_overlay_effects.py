"""The overlay's 3D dice and its sound."""

import asyncio
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.conftest import FLAGS, PROGRAMS
from tests.browser.web.screens import live, seat
from tests.support.wire import MARA

ROOT = Path(__file__).parents[3]
EFFECTS = ROOT / "clients/web/src/pages/overlay/effects"
SMALL = {"viewport": {"width": 400, "height": 300}}


def bundled(source):
    """A script, with the modules that it imports from the effects' folder."""
    command = [ROOT / "node_modules/.bin/esbuild", "--bundle", "--log-level=error"]
    return subprocess.check_output(command, input=source, cwd=EFFECTS, text=True)


LANDINGS = """
import { plan, poseAt, solidOf } from "./dice/motion.ts";
import { MARKINGS, piecesOf } from "./dice/pieces.ts";

const screen = { x: 0, y: 0, width: 400, height: 300 };
function thrown(dice, kind, seed) {
  const roll = { dice: dice.map(([sides, face]) => ({ sides, face })) };
  const pieces = piecesOf({ roll, working: { kinds: [kind] }, state: { characters: {} } });
  if (!pieces.length) return [];
  return plan(pieces, screen, screen, 60, seed).map((path, at) => {
    const { turn, place, height } = poseAt(path, 1);
    const { faces } = solidOf(pieces[at].marking);
    const towards = faces.map(({ normal }) => normal.clone().applyQuaternion(turn).z);
    const top = towards.indexOf(Math.max(...towards));
    const upright = faces[top].up.clone().applyQuaternion(turn).y > 0.85;
    const margin = Math.min(place.x, place.y, 400 - place.x, 300 - place.y);
    const sound = upright && !height && margin >= path.radius;
    return sound ? MARKINGS[pieces[at].marking][top] : "askew";
  });
}
const count = (length) => Array.from({ length }, (_, at) => at + 1);
const each = (sides, kind) => count(sides).map((face) =>
  [...new Set(count(20).map((seed) => thrown([[sides, face]], kind, seed).join(" ")))].join("|"));
console.log(JSON.stringify({
  faces: Object.fromEntries([2, 3, 4, 6, 7, 8, 10, 12, 20, 100].map((n) => [n, each(n)])),
  fate: each(3, "fate"),
  many: [30, 31].map((n) => thrown(count(n).map(() => [6, 5]), "number", 1)),
  solids: [4, 6, 8, 10, 12, 20].map((sides) => {
    const { faces } = solidOf(`d${sides}`);
    const opposed = faces.every(({ normal }, at) => normal.dot(faces.at(-1 - at).normal) < -0.999);
    return [faces.length, ...new Set(faces.map(({ corners }) => corners.length)), opposed];
  }),
}));
"""


def test_every_face_of_every_die_ends_up_showing():
    found = json.loads(subprocess.check_output(["node"], input=bundled(LANDINGS), text=True))
    for sides in (3, 4, 6, 8, 10, 12, 20):
        assert found["faces"][str(sides)] == [str(face) for face in range(1, sides + 1)]
    assert found["faces"]["100"] == [f"{n // 10 % 10}0 {n % 10}" for n in range(1, 101)]
    assert found["fate"] == ["\N{MINUS SIGN}", "0", "+"]
    assert {*found["faces"]["2"], *found["faces"]["7"]} == {""}
    assert found["many"] == [["5"] * 30, []]
    # Faces, corners to a face, and whether opposite faces add up.
    assert found["solids"] == [
        [4, 3, False],
        [6, 4, True],
        [8, 3, True],
        [10, 4, True],
        [12, 5, True],
        [20, 3, True],
    ]


LEVELS = """
import { Synth } from "./sound/synth.ts";

async function peak(volume, play) {
  const context = new OfflineAudioContext(1, 2 * 22050, 22050);
  play(new Synth(context, volume));
  const samples = (await context.startRendering()).getChannelData(0);
  return samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
}
const tunes = ["good", "mixed", "bad", "plain", "risk", "note"];
window.levels = async () => ({
  alone: await Promise.all([
    ...tunes.map((tune) => peak(1, (synth) => synth.play(tune))),
    ...[1, 2, 100].map((count) => peak(1, (synth) => synth.clatter(count, 0.8))),
  ]),
  together: await Promise.all(tunes.slice(0, 4).map((tune) =>
    peak(1, (synth) => [synth.play(tune), synth.play("risk")]))),
  half: await peak(0.5, (synth) => synth.play("good")),
  muted: await peak(0, (synth) => synth.play("good")),
  silenced: await peak(1, (synth) => synth.clatter(3, 1)()),
});
"""


async def test_every_sound_is_audible_and_none_clips(new_page):
    page = await new_page()
    await page.add_script_tag(content=bundled(LEVELS))
    levels = await page.evaluate("levels()")
    assert all(0.1 < peak < 1 for peak in levels["alone"] + levels["together"]), levels
    assert levels["half"] == pytest.approx(levels["alone"][0] / 4)
    assert (levels["muted"], levels["silenced"]) == (0, 0)


# three.js shows its renderer to its developer tools.
SPY = """
window.__THREE_DEVTOOLS__ = new EventTarget();
__THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => {
  if (detail.isWebGLRenderer) window.renderer = detail;
  if (detail.isScene) window.scene = detail;
});
"""
# For each die, which of its numerals is turned most to the viewer, as drawn.
SHOWING = """scene.children.filter((die) => die.children.length).map((die) => {
  const { geometry, material } = die.children[0];
  const depths = geometry.groups.map(({ start }) => [start, start + 2].reduce((sum, at) => {
    const corner = die.position.clone().fromBufferAttribute(geometry.attributes.position, at);
    return sum + corner.applyQuaternion(die.quaternion).z;
  }, 0));
  const top = depths.indexOf(Math.max(...depths));
  return material[top].opacity === 1 && top + 1;
})"""
FRAMES = "renderer.info.render.frame"


@pytest.fixture
async def webgl_page(browser):
    """In a Chromium of its own, which draws WebGL in software."""
    flags = [*FLAGS, "--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
    flags.remove("--disable-gpu")
    path = next(filter(None, map(shutil.which, PROGRAMS)))
    async with await browser.browser_type.launch(executable_path=path, args=flags) as own:
        page, faults = await own.new_page(**SMALL), []
        page.on("pageerror", lambda fault: faults.append(fault))
        yield page
        assert faults == []


async def stop_time(page, link):
    await page.clock.install(time=0)
    await page.clock.pause_at(1)
    await page.goto(link)
    while not await page.locator("main").count():
        await page.clock.run_for(1)
    await page.clock.run_for(1)
    await live(page)


async def test_3d_dice_land_on_the_hubs_faces_and_never_hold_up_the_show(table, webgl_page):
    ana, _ = await seat(table)
    page = webgl_page
    await page.add_init_script(SPY)
    await stop_time(page, table.links["overlay"].replace("#", "?dice=3d&duration=1#"))
    canvas, landed = page.locator("canvas"), page.locator(".roll.landed")
    await expect(canvas).to_be_attached()
    assert await page.evaluate(FRAMES) == 0

    [roll] = (await table.send(ana, "roll d4+d6+d8+d10+d12+d20"))["events"]
    await expect(canvas).to_be_visible()
    await page.clock.fast_forward(1500)
    assert await page.evaluate(SHOWING) == [die["face"] for die in roll["dice"]]
    await expect(landed).to_have_count(0)
    await page.clock.fast_forward(900)
    await expect(landed.locator(".total")).to_have_text(str(roll["total"]))
    await expect(canvas).to_be_hidden()
    frames = await page.evaluate(FRAMES)
    await page.clock.run_for(3000)
    assert await page.evaluate(FRAMES) == frames

    for clearing in ("undo", {"type": "undo", "redact": True}, "pause"):
        await table.send(ana, "check sneak")
        await expect(canvas).to_be_visible()
        await table.send(table.gm, clearing)
        await expect(canvas).to_be_hidden()
    await table.send(table.gm, "resume")

    await table.send(ana, "roll d6")
    await expect(canvas).to_be_visible()
    await page.evaluate("renderer.forceContextLoss()")
    await expect(canvas).to_be_hidden()
    await page.clock.run_for(1000)
    await expect(landed.locator(".die")).to_have_css("opacity", "1")


NO_WEBGL = """
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind) {
  return kind === "2d" ? getContext.call(this, kind) : null;
};
"""
# As in a tab that nobody has clicked, whatever this Chromium's own policy is.
UNCLICKED = """
window.AudioContext = class extends AudioContext {
  state = "suspended";
  constructor() { super(); window.audio = this; }
  resume() { this.state = "running"; }
};
window.notes = 0;
const start = AudioScheduledSourceNode.prototype.start;
AudioScheduledSourceNode.prototype.start = function (at) { notes++; start.call(this, at); };
"""


async def test_the_show_goes_on_without_its_effects(table, new_page):
    await seat(table)
    page, fetched = await new_page(**SMALL), []
    page.on("request", lambda request: fetched.append(request.url))
    await page.add_init_script(NO_WEBGL + UNCLICKED)

    async def roll():
        [event] = (await table.send(table.gm, "roll d20"))["events"]
        card = page.locator(f".landed[data-seq='{event['seq']}']")
        await expect(card.locator(".die")).to_have_text(str(event["total"]))

    async def show(options):
        await page.goto(table.links["overlay"].replace("#", f"?{options}#"))
        await live(page)

    async with page.expect_console_message(lambda message: message.type == "warning"):
        await show("dice=3D")
    await roll()

    await page.route("**/overlay-stage-*", lambda route: route.abort())
    async with page.expect_event("requestfailed"):
        await show("dice=3d")
    await roll()
    assert not [url for url in fetched if "overlay-sounds" in url]

    fetched.clear()
    await page.emulate_media(reduced_motion="reduce")
    await show("dice=3d&sound=on")
    await page.wait_for_function("() => window.audio")
    await roll()
    await page.mouse.click(5, 5)
    assert await page.evaluate("notes") == 0
    await roll()
    assert await page.evaluate("notes") > 0
    assert not [url for url in fetched if "overlay-stage" in url]


async def test_each_request_sounds_once(table, new_page):
    await seat(table)
    await seat(table, "Ben", {**MARA, "name": "Jonas"})
    page, ends, unhurried = await new_page(**SMALL), [], asyncio.Event()

    async def connect(end):
        await unhurried.wait()
        ends.append(end.connect_to_server())

    async def hold(route):
        await unhurried.wait()
        await route.continue_()

    unhurried.set()
    await page.route_web_socket("**/ws", connect)
    await page.route("**/risks", hold)
    await page.add_init_script(UNCLICKED)
    await page.goto(table.links["overlay"].replace("#", "?sound=on#"))
    await live(page)
    await page.wait_for_function("() => window.audio")
    await page.mouse.click(5, 5)
    card = page.locator(".risk")

    async def notes_for(text):
        await expect(card).to_contain_text(text)
        return await page.evaluate("[notes, notes = 0][0]")

    await table.send(table.gm, "request Mara: a guard")
    tune = await notes_for("a guard")
    assert tune > 0
    await ends[-1].close()
    await expect(card).to_have_count(0)
    assert await notes_for("a guard") == 0

    # The same request again, before the overlay has read that the first is gone.
    for withdrawal in ("undo", "cancel Mara"):
        unhurried.clear()
        await table.send(table.gm, withdrawal)
        await expect(card).to_have_count(0)
        await page.evaluate("notes = 0")
        await table.send(table.gm, "request Mara: a guard")
        unhurried.set()
        assert await notes_for("a guard") == tune

    await table.send(table.gm, "request Mara: a dog")
    assert await notes_for("a dog") == tune
    await table.send(table.gm, "request Jonas: a fence")
    assert await notes_for("a fence") == tune
    await table.send(table.gm, "undo")
    await expect(page.get_by_text("a fence")).to_have_count(0)
    assert await notes_for("a dog") == 0

    # The same words as an earlier request's, asked while the overlay is away.
    unhurried.clear()
    await ends[-1].close()
    await expect(card).to_have_count(0)
    await table.send(table.gm, "request Jonas: a fence")
    unhurried.set()
    assert await notes_for("a fence") == tune


async def test_a_request_sounds_once_when_its_odds_overtake_it(table, new_page):
    await seat(table)
    page, held_reads, held_events = await new_page(**SMALL), asyncio.Queue(), asyncio.Queue()

    def connect(end):
        def pass_on(message):
            if "a guard" in message:
                held_events.put_nowait(lambda: end.send(message))
            else:
                end.send(message)

        end.connect_to_server().on_message(pass_on)

    await page.route_web_socket("**/ws", connect)
    await page.route("**/risks", lambda route: held_reads.put_nowait(route))
    await page.add_init_script(UNCLICKED)
    await page.goto(table.links["overlay"].replace("#", "?sound=on#"))
    await page.wait_for_function("() => window.audio")
    await page.mouse.click(5, 5)
    first_read = await held_reads.get()
    await table.send(table.gm, "request Mara: a guard")
    async with page.expect_request_finished():
        await first_read.continue_()
    (await held_events.get())()
    second_read = await held_reads.get()
    assert await page.evaluate("notes") == 0
    await second_read.continue_()
    await expect(page.locator(".risk")).to_contain_text("a guard")
    assert await page.evaluate("notes") > 0


async def test_a_piece_without_the_dice_waits_for_them(table, new_page):
    """Even one character's plate, while the dice are somebody else's."""
    await seat(table)
    ben, _ = await seat(table, "Ben", {**MARA, "name": "Jonas"})
    page = await new_page(**SMALL)
    async with page.expect_response("**/overlay-effects-*"):
        await stop_time(page, table.links["overlay"].replace("#", "?dice=3d&character=Mara#"))
    await page.wait_for_load_state("networkidle")
    meter = page.get_by_role("meter")
    async with page.expect_response("**/overlay-proofs-*"):
        await table.send(ben, "check sneak")
    await table.send(table.gm, "stress Mara 1")
    await page.clock.run_for(4000)
    await expect(meter).to_have_attribute("aria-valuenow", "0")
    await page.clock.run_for(1000)
    await expect(meter).to_have_attribute("aria-valuenow", "1")
