/** Which sound goes with what is on screen. */

import type { Risk } from "@tablewire/client";
import { outcomeStyle } from "../../../../ui/outcomes.ts";
import type { Beat } from "../../story/beats.ts";
import type { Frame } from "../../story/story.ts";
import { Synth, type Tune } from "./synth.ts";

export class Sounds {
  readonly #context = new AudioContext();
  readonly #synth: Synth;
  readonly #heard = new WeakSet<Beat>();
  /** The characters whose risk has had its sound. */
  readonly #atRisk = new Set<string | undefined>();

  constructor(volume: number) {
    this.#synth = new Synth(this.#context, volume);
    // OBS plays at once. A tab may only after a click or a key.
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#context.resume());
  }

  /** Nothing is given to a context that may not play, since it would all come out later. */
  get #audible(): Synth | undefined {
    return this.#context.state === "running" ? this.#synth : undefined;
  }

  clatter(count: number, milliseconds: number, over: AbortSignal): void {
    const silence = this.#audible?.clatter(count, milliseconds / 1000);
    if (silence) over.addEventListener("abort", silence);
  }

  follow({ cards, risks }: Frame, waiting: Risk[]): void {
    const newest = cards.at(-1);
    if (newest?.phase === "landed" && !this.#heard.has(newest.beat)) {
      const { beat } = newest;
      this.#heard.add(beat);
      const tone = beat.kind === "roll" ? outcomeStyle(beat.roll.outcome).tone : "note";
      this.#audible?.play(tone as Tune);
      if (beat.kind === "roll" && beat.roll.kind === "check") this.#atRisk.delete(beat.character);
    }
    if (risks.some(({ character }) => !this.#atRisk.has(character))) this.#audible?.play("risk");
    // One that is off screen but still waiting is no news when it comes back.
    for (const id of this.#atRisk) {
      if (!waiting.some(({ character }) => character === id)) this.#atRisk.delete(id);
    }
    for (const { character } of risks) this.#atRisk.add(character);
  }
}
