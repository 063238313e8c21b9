/** 3D dice and sound. Each is fetched if its option asks, and the show goes on without it. */

import type { Options } from "../options.ts";
import type { Effects } from "../show.tsx";
import { piecesOf } from "./dice/pieces.ts";
import type { Stage } from "./dice/stage.ts";
import type { Sounds } from "./sound/sounds.ts";
import { THROW_MS, TUMBLE_MS } from "./timing.ts";

const FLAT_CLATTER_MS = 800;

export function startEffects({ dice, sound, volume, show, character }: Options): Effects {
  const showsRolls = show === "rolls" || (show === "all" && !character);
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  let stage: Stage | undefined;
  let sounds: Sounds | undefined;

  async function loadStage(): Promise<void> {
    stage = new (await import("./dice/stage.ts")).Stage();
  }
  async function loadSounds(): Promise<void> {
    sounds = new (await import("./sound/sounds.ts")).Sounds(volume / 100);
  }
  if (dice === "3d" && showsRolls && !still.matches) loadStage().catch(console.warn);
  if (sound) loadSounds().catch(console.warn);

  return {
    drawn: (frame) => sounds?.follow(frame),
    happened: (event) => sounds?.noteEvent(event),
    listed: (risks) => sounds?.noteWaiting(risks),
    async throwDice(beat, over) {
      if (still.matches) return;
      const pieces = dice === "3d" ? piecesOf(beat) : [];
      const card = document.querySelector<HTMLElement>(`.roll[data-seq="${beat.seq}"]`);
      const solid = pieces.length > 0 && (!card || stage?.ready);
      sounds?.clatter(beat.roll.dice.length, solid ? TUMBLE_MS : FLAT_CLATTER_MS, over);
      if (!solid) return;
      if (card) await stage?.throw(pieces, card, beat.seq, over);
      // The dice are in another source, and this one must not give their result away.
      else await new Promise((resolve) => setTimeout(resolve, THROW_MS));
    },
  };
}
