/**
 * A table as it was some seconds ago, by the hub's clock. Views can't tell it from a live one, so
 * none of them can run ahead.
 */

import {
  type Event,
  Hub,
  isRedaction,
  ProofChain,
  Signals,
  type State,
  type Table,
  TableRoutes,
  type TableSignals,
} from "@tablewire/client";
import { backoff } from "@tablewire/client/backoff.ts";

const PAGE_SIZE = 50;
const OUTSIDE_SCENE = ["commit", "hidden_commit", "paused", "frozen"];

/** An event, and the state that it left. */
interface Moment {
  event: Event;
  state: State;
}

/** Closing it leaves the live table open. */
export function delayed(live: Table, seconds: number): Table {
  // It has every public member of a `Table`, but no class can have another's private ones.
  return new DelayedTable(live, seconds * 1000) as unknown as Table;
}

class DelayedTable extends Signals<TableSignals> implements Pick<Table, keyof Table> {
  readonly address;
  readonly http;
  readonly ready;
  readonly send: Table["send"];
  readonly run: Table["run"];
  readonly presence = undefined;
  seq = 0;
  tag = "";

  readonly #live: Table;
  readonly #delayMs: number;
  readonly #stops: (() => void)[];
  #shown: State | undefined;
  #waiting: Moment[] = [];
  #chain = new ProofChain();
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts restarts, so that one which is overtaken gives way. */
  #round = 0;
  #failures = 0;
  /** The hub's time less this page's steady one. It errs low, so nothing is shown early. */
  #offset = Number.NEGATIVE_INFINITY;
  /** Time stands still in a pause, since what is waiting may be the reason for it. */
  #pausedAt: number | undefined;

  constructor(live: Table, delayMs: number) {
    super();
    this.#live = live;
    this.#delayMs = delayMs;
    this.address = live.address;
    this.http = new EarlierRoutes(this);
    this.send = live.send.bind(live);
    this.run = live.run.bind(live);
    this.ready = new Promise<Table>((resolve) => this.on("snapshot", () => resolve(live)));
    this.#stops = [
      live.on("snapshot", () => this.#restart()),
      live.on("event", (event) => this.#receive(event)),
      live.on("status", (status) => {
        // A device that has slept has lost count of the time.
        if (status === "live" && this.#shown) this.#readClock().then(this.#release, () => {});
        this.emit("status", status);
        this.emit("change");
      }),
    ];
    if (live.state) void this.#restart();
  }

  get status() {
    return this.#failures && !this.failure ? "reconnecting" : this.#live.status;
  }

  get failure() {
    return this.#live.failure;
  }

  get you() {
    return this.#live.you;
  }

  get state(): State | undefined {
    const { paused = false, frozen } = this.#live.state ?? {};
    return this.#shown && { ...this.#shown, paused, frozen };
  }

  close(): void {
    this.#round++;
    this.#shown = undefined;
    clearTimeout(this.#timer);
    for (const stop of this.#stops) stop();
  }

  #receive(event: Event): void {
    this.#offset = Math.max(this.#offset, Date.parse(event.at) - performance.now());
    if (isRedaction(event)) void this.#restart();
    else {
      this.#waiting.push({ event, state: this.#live.state as State });
      this.#release();
    }
  }

  /** Drops all that it holds, and reads from the hub what is too recent to show. */
  async #restart(): Promise<void> {
    const round = ++this.#round;
    const { seq, state } = this.#live;
    clearTimeout(this.#timer);
    this.#shown = undefined;
    this.#waiting = [];
    this.emit("change");
    const recent = await this.#readClock()
      .then(() => this.#readRecent(seq, !!state?.paused))
      .catch(() => undefined);
    if (round !== this.#round || this.failure) return;
    if (!recent) {
      this.#timer = setTimeout(() => this.#restart(), backoff(this.#failures++));
      this.emit("change");
      return;
    }
    const changed = new Set<string>();
    const moments = recent.map((event) => {
      const moment = { event, state: without(changed, state as State) };
      for (const field of Object.keys(event.patch ?? {})) changed.add(field);
      return moment;
    });
    this.#waiting = moments.reverse().concat(this.#waiting);
    this.#shown = without(changed, state as State);
    const { system, commit } = this.#shown;
    this.#chain = new ProofChain({ system, commit: commit || undefined });
    this.#failures = 0;
    this.seq = seq - recent.length;
    this.emit("snapshot", this.#shown);
    this.#release();
  }

  async #readClock(): Promise<void> {
    const { now } = await new Hub(this.address.hub).time();
    this.#offset = Date.parse(now) - performance.now();
  }

  /** The events through `seq` that are not yet due, newest first. */
  async #readRecent(seq: number, paused: boolean): Promise<Event[]> {
    const recent: Event[] = [];
    // A page that opens during a pause must hold back what the others are holding.
    let seekingPause = paused;
    for (let end = seq; end > 0; end -= PAGE_SIZE) {
      const page = await this.#live.http.history(Math.max(0, end - PAGE_SIZE), end);
      for (const event of page.reverse()) {
        if (seekingPause && event.type === "pause") {
          this.#pausedAt = Date.parse(event.at);
          seekingPause = false;
        }
        if (!seekingPause && this.#wait(event) <= 0) return recent;
        recent.push(event);
      }
    }
    return recent;
  }

  /** Milliseconds until it is due. */
  #wait(event: Event): number {
    return Date.parse(event.at) + this.#delayMs - this.#now();
  }

  #now(): number {
    const now = performance.now() + this.#offset;
    this.#pausedAt = this.#live.state?.paused ? (this.#pausedAt ?? now) : undefined;
    return this.#pausedAt ?? now;
  }

  readonly #release = (): void => {
    if (!this.#shown) return;
    clearTimeout(this.#timer);
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const { event, state } = next;
      const wait = this.#wait(event);
      if (wait > 0) {
        if (this.#pausedAt === undefined) this.#timer = setTimeout(this.#release, wait);
        break;
      }
      this.#waiting.shift();
      this.#shown = state;
      ({ seq: this.seq, tag: this.tag } = event);
      const verdict = this.#chain.check(event);
      this.emit("event", event, verdict);
      if (verdict?.status === "failed") this.emit("unfair", event.seq, verdict.reason);
    }
    this.emit("change");
  };
}

/**
 * What may be shown of a state while the events that `changed` those fields are still waiting. A
 * patch can't be run backwards, so if they touched the scene, all of it is withheld.
 */
function without(changed: Set<string>, state: State): State & { withheld?: true } {
  const commit = changed.has("commit") ? "" : state.commit;
  if ([...changed].every((field) => OUTSIDE_SCENE.includes(field))) return { ...state, commit };
  const { table, system, settings, shortcuts, members, paused } = state;
  const name = changed.has("name") ? "A table" : state.name;
  const lasting = { table, system, settings, shortcuts, members, paused };
  return { ...lasting, name, commit, characters: {}, withheld: true };
}

/** Its history ends where the delayed table has got to. */
class EarlierRoutes extends TableRoutes {
  readonly #table: Pick<Table, "address" | "seq">;

  constructor(table: Pick<Table, "address" | "seq">) {
    super(table.address);
    this.#table = table;
  }

  override history(after: number, through = Number.POSITIVE_INFINITY): Promise<Event[]> {
    return super.history(after, Math.min(through, this.#table.seq));
  }
}
