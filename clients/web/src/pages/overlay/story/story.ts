/** What is on screen, and when. It has no clock, page or socket: events go in, and a frame comes out. */

import type { Event, Rewound, Risk, State } from "@tablewire/client";
import { isRedaction } from "@tablewire/client/events.ts";
import { type Beat, beatOf, type RollBeat } from "./beats.ts";

/** Of rolls, and also of notes. */
const MAX_CARDS = 3;
const MAX_QUEUED = 12;
/** With this many beats waiting, dice are not thrown: they are shown as they fell. */
const HURRY_AT = 4;
const READ_MS = { roll: 2000, note: 1200 };
const LEAST_READ_MS = 900;
/** A throw that never ends must not hold up the stream. */
const THROW_LIMIT_MS = 8000;
const LEAVE_MS = 300;

/** A beat on screen. Its phase ends at `until`. */
export interface Card {
  beat: Beat;
  phase: "rolling" | "landed" | "leaving";
  until: number;
}

export interface Frame {
  /** Oldest first. Only the last can be rolling. */
  cards: Card[];
  risks: Risk[];
  /** The table as far as the story has got, so that the party gives no result away. */
  state: State | undefined;
  queued: number;
  /** Whether the newest card is still having its turn. */
  fresh: boolean;
}

export class Story {
  readonly #stayMs: number;
  readonly #only: (character: string | undefined, state: State) => boolean;
  #latest: State | undefined;
  #told: State | undefined;
  #latestRisks: Risk[] = [];
  #toldRisks: Risk[] = [];
  #queue: Beat[] = [];
  #cards: Card[] = [];
  #landedAt = 0;
  #fresh = false;

  /** A beat stays for `stayMs` after its result. `only` picks whose beats and risks are told. */
  constructor(stayMs: number, only = (_character: string | undefined, _state: State) => true) {
    this.#stayMs = stayMs;
    this.#only = only;
  }

  /** Starts again from a state. It may have skipped a pause or a redaction, so nothing is kept. */
  reset(state: State): void {
    this.#latest = this.#told = state;
    this.#remove(() => true);
    this.#latestRisks = this.#toldRisks = [];
  }

  add(event: Event, state: State): void {
    const before = this.#latest ?? state;
    this.#latest = state;
    if (isRedaction(event)) this.reset(state);
    else if (event.type === "rewind") {
      this.#remove(({ seq }) => (event as Rewound).undone.includes(seq));
      this.#latestRisks = this.#toldRisks = [];
    }
    const beat = beatOf(event, before, state);
    if (beat && this.#only(beat.character, state)) this.#enqueue(beat);
    if (beat) this.#latestRisks = unanswered(this.#latestRisks, beat);
    this.#remove((beat) => state.paused || isOfSomethingGone(beat, state));
  }

  setRisks(risks: Risk[]): void {
    this.#latestRisks = risks;
  }

  /** Adds what was found out about a roll after it came. */
  annotate(seq: number, found: Pick<RollBeat, "working" | "unfair">): void {
    const beats = [...this.#queue, ...this.#cards.map((card) => card.beat)];
    Object.assign(beats.find((beat) => beat.seq === seq) ?? {}, found);
  }

  /** The dice of this roll have come to rest, so its result may show. */
  land(seq: number, now: number): void {
    const card = this.#cards.at(-1);
    if (card?.beat.seq === seq && card.phase === "rolling") this.#land(card, now);
  }

  /** Moves on to `now`, and says when to do so again. With nothing on its way, that is never. */
  advance(now: number): number | undefined {
    for (const card of this.#cards.filter(({ until }) => until <= now)) {
      if (card.phase === "rolling") this.#land(card, now);
      else if (card.phase === "landed") {
        Object.assign(card, { phase: "leaving", until: card.until + LEAVE_MS });
      }
    }
    this.#cards = this.#cards.filter(({ until }) => until > now);
    if (this.#queue.length && this.#freeAt() <= now) this.#begin(now);
    if (!this.#queue.length && !this.#rolling()) {
      this.#told = this.#latest;
      this.#toldRisks = this.#latestRisks;
    }
    const times = this.#cards.map(({ until }) => until);
    this.#fresh = this.#freeAt() > now;
    if (this.#fresh) times.push(this.#freeAt());
    return times.length ? Math.min(...times) : undefined;
  }

  get frame(): Frame {
    const [told, latest] = [this.#told, this.#latest];
    if (!told || !latest)
      return { cards: [], risks: [], state: undefined, queued: 0, fresh: false };
    // Whatever has since been hidden goes at once, however far behind the story is.
    const characters = common(told.characters, latest.characters);
    const state = { ...told, characters, clocks: common(told.clocks, latest.clocks) };
    const risks = this.#toldRisks.filter(
      ({ character }) => !latest.paused && characters[character] && this.#only(character, state),
    );
    return { cards: this.#cards, risks, state, queued: this.#queue.length, fresh: this.#fresh };
  }

  /** A flood loses its oldest notes, and then its oldest rolls: the newest is always told. */
  #enqueue(beat: Beat): void {
    if (this.#queue.length === MAX_QUEUED) {
      const oldestNote = this.#queue.findIndex(({ kind }) => kind === "note");
      this.#queue.splice(Math.max(oldestNote, 0), 1);
    }
    this.#queue.push(beat);
  }

  #begin(now: number): void {
    const beat = this.#queue.shift() as Beat;
    const card: Card = { beat, phase: "rolling", until: now + THROW_LIMIT_MS };
    const surplus = this.#cards.filter((each) => each.beat.kind === beat.kind).at(-MAX_CARDS);
    this.#cards = [...this.#cards.filter((each) => each !== surplus), card];
    this.#toldRisks = unanswered(this.#toldRisks, beat);
    if (beat.kind === "note" || this.#queue.length >= HURRY_AT) this.#land(card, now);
  }

  #land(card: Card, now: number): void {
    Object.assign(card, { phase: "landed", until: now + this.#stayMs });
    this.#landedAt = now;
    this.#told = card.beat.state;
  }

  #rolling(): boolean {
    return this.#cards.at(-1)?.phase === "rolling";
  }

  /** When the newest card has had its turn. The more that wait, the shorter that is. */
  #freeAt(): number {
    const last = this.#cards.at(-1);
    if (!last) return 0;
    if (this.#rolling()) return last.until;
    const share = READ_MS[last.beat.kind] / Math.sqrt(this.#queue.length || 1);
    return this.#landedAt + Math.max(share, LEAST_READ_MS);
  }

  #remove(unwanted: (beat: Beat) => boolean): void {
    this.#queue = this.#queue.filter((beat) => !unwanted(beat));
    this.#cards = this.#cards.filter(({ beat }) => !unwanted(beat));
  }
}

function unanswered(risks: Risk[], beat: Beat): Risk[] {
  const answers = beat.kind === "roll" ? beat.roll.kind === "check" : beat.type === "check.dropped";
  return risks.filter(({ character }) => !answers || character !== beat.character);
}

/** To a spectator, what the GM hides is simply gone. */
function isOfSomethingGone(beat: Beat, { characters, clocks }: State): boolean {
  if (beat.kind === "note" && beat.clock) return !clocks?.[beat.clock.id];
  return !!beat.character && !characters[beat.character];
}

function common<Value>(told: Record<string, Value> = {}, latest: Record<string, Value> = {}) {
  return Object.fromEntries(Object.entries(told).filter(([id]) => id in latest));
}
