/** Runs the overlay: a feed goes into the story, and the story onto the page. */

import type { Event, Risk, Status } from "@tablewire/client";
import { render } from "preact";
import type { Feed } from "./feeds/feed.ts";
import type { Options } from "./options.ts";
import type { RollBeat } from "./story/beats.ts";
import { findCharacter } from "./story/characters.ts";
import { type Frame, Story } from "./story/story.ts";
import { fit } from "./views/fit.ts";
import { prefersStillness, slide } from "./views/motion.ts";
import { Overlay } from "./views/Overlay.tsx";

/** As long as the flat dice tumble, in the styles. */
const TUMBLE_MS = 900;

/**
 * Throws a roll's dice, and settles when they rest. The result waits for that, even if it fails.
 * `over` aborts when the result shows, or the roll is taken off the screen before then.
 */
export type ThrowDice = (beat: RollBeat, over: AbortSignal) => Promise<unknown>;

/** What may be added to the show, even after it has started. */
export interface Effects {
  throwDice?: ThrowDice;
  drawn?(frame: Frame): void;
  /** As it comes, which may be well before it is on screen. */
  happened?(event: Event): void;
  /** The checks that the table now waits for, whether or not they are on screen. */
  listed?(risks: Risk[]): void;
}

/** Returns the function that stops it. */
export function startShow(root: HTMLElement, options: Options, feed: Feed, effects: Effects = {}) {
  // A character's plate waits out everyone's turn, or it would run ahead of the rolls' source.
  const only = options.show === "rolls" && options.character;
  const story = new Story(
    options.duration * 1000,
    (id, state) => !only || (!!id && id === findCharacter(only, state)?.id),
  );
  const lifetime = new AbortController();
  let connection: { status: Status; problem?: string } = { status: "connecting" };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let throwing: { beat: RollBeat; over: AbortController } | undefined;
  let worked: Promise<unknown> | undefined;
  let due = false;

  /** Once for everything that one message brought. */
  function update(): void {
    if (!due) queueMicrotask(draw);
    due = true;
  }

  function draw(): void {
    due = false;
    clearTimeout(timer);
    if (lifetime.signal.aborted) return;
    const now = performance.now();
    const next = story.advance(now);
    if (next !== undefined) timer = setTimeout(update, Math.ceil(next - now));
    const { frame } = story;
    render(<Overlay frame={frame} options={options} {...connection} />, root);
    fit(root, options, frame.fresh);
    effects.drawn?.(frame);
    slide(root);

    const rolling = frame.cards.find(({ phase }) => phase === "rolling")?.beat;
    if (rolling === throwing?.beat) return;
    throwing?.over.abort();
    throwing =
      rolling?.kind === "roll" ? { beat: rolling, over: new AbortController() } : undefined;
    if (throwing) void roll(throwing.beat, throwing.over.signal);
  }

  async function roll(beat: RollBeat, over: AbortSignal): Promise<void> {
    const tumble = new Promise((resolve) =>
      setTimeout(resolve, prefersStillness() ? 0 : TUMBLE_MS),
    );
    await worked;
    if (!over.aborted) await effects.throwDice?.(beat, over).catch(console.error);
    await tumble;
    story.land(beat.seq, performance.now());
    update();
  }

  const stopFeed = feed({
    snapshot(state) {
      story.reset(state);
      update();
    },
    event(event, state) {
      story.add(event, state);
      effects.happened?.(event);
      update();
      if (!("formula" in event)) return;
      worked = import("./story/working.ts").then(({ workOut }) => {
        story.annotate(event.seq, { working: workOut(event as RollBeat["roll"]) });
        update();
      }, console.error);
    },
    risks(risks) {
      story.setRisks(risks);
      effects.listed?.(risks);
      update();
    },
    unfair(seq) {
      story.annotate(seq, { unfair: true });
      update();
    },
    status(status, problem) {
      connection = { status, problem };
      if (status !== "live") story.setRisks([]);
      update();
    },
  });
  addEventListener("resize", update, { signal: lifetime.signal });
  // OBS adds its Custom CSS after the page has loaded, and that can change any size.
  const styles = new MutationObserver(update);
  styles.observe(document.head, { childList: true });
  update();

  return () => {
    lifetime.abort();
    styles.disconnect();
    throwing?.over.abort();
    stopFeed();
    render(null, root);
  };
}
