/** Which sound goes with what is on screen. */

import type { Event, Risk } from "@tablewire/client";
import { outcomeStyle } from "../../../../ui/outcomes.ts";
import type { Beat } from "../../story/beats.ts";
import type { Frame } from "../../story/story.ts";
import { Synth, type Tune } from "./synth.ts";

export class Sounds {
  readonly #context = new AudioContext();
  readonly #synth: Synth;
  readonly #heard = new WeakSet<Beat>();
  /** Each character's latest. One that was only off the screen is no news when it comes back. */
  readonly #heardRisks = new Map<string, Risk>();
  /** The story may still show one of these. Any other for that character is a new request. */
  readonly #ended = new WeakSet<Risk>();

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

  follow({ cards, risks }: Frame): void {
    const newest = cards.at(-1);
    if (newest?.phase === "landed" && !this.#heard.has(newest.beat)) {
      const { beat } = newest;
      this.#heard.add(beat);
      const tone = beat.kind === "roll" ? outcomeStyle(beat.roll.outcome).tone : "note";
      this.#audible?.play(tone as Tune);
    }
    if (risks.some((risk) => this.#isNews(risk))) this.#audible?.play("risk");
    for (const risk of risks) this.#heardRisks.set(risk.character, risk);
  }

  noteEvent({ type, character }: Event): void {
    if (type === "check.requested") this.#endRisks((id) => id === character);
  }

  noteWaiting(risks: Risk[]): void {
    this.#endRisks((id) => !risks.some(({ character }) => character === id));
  }

  #endRisks(over: (character: string) => boolean): void {
    for (const [id, heard] of this.#heardRisks) if (over(id)) this.#ended.add(heard);
  }

  #isNews(risk: Risk): boolean {
    const heard = this.#heardRisks.get(risk.character);
    return heard !== risk && (heard?.text !== risk.text || this.#ended.has(heard));
  }
}
