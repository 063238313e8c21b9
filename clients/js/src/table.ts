import { isEvent } from "./events.ts";
import { TableRoutes } from "./http.ts";
import { encodeJson } from "./json.ts";
import { type Link, parseLink } from "./links.ts";
import type * as m from "./messages.ts";
import { Outbox } from "./outbox.ts";
import { applyPatch } from "./patches.ts";
import { follows, OUT_OF_LINE, ProofChain, type Verdict } from "./proofs.ts";
import { Refusal } from "./refusal.ts";
import { Signals } from "./signals.ts";
import { ReconnectingSocket } from "./socket.ts";

export interface Address {
  hub: string;
  table: string;
  token: string;
}

type Query =
  | "odds"
  | "macros"
  | "sheet"
  | "character.form"
  | "macro.preview"
  | "rewind.preview"
  | "import.preview";

export type Status = "connecting" | "live" | "reconnecting" | "closed";

export interface TableSignals {
  /** Once for each event, in order, with its patch already applied. A roll has a verdict. */
  event: [event: m.Event, verdict: Verdict | undefined];
  /** The state was replaced whole: on joining, and where the hub could not resume. */
  snapshot: [state: m.State];
  status: [status: Status];
  /** A command that this client sent is stored, and `state` shows it. */
  result: [result: m.Result];
  /** The state, the status or the presence changed: draw again. */
  change: [];
  /** This seat's saved macros were changed, on any of its devices: call `http.ownSeat` again. */
  seat: [];
  /** A roll failed its proof, or did not use the nonce that this client chose. */
  unfair: [seq: number, reason: string];
}

const SINGLE_USE =
  "That is a single-use link. Open it in a browser, or swap its code for a token with redeemCode.";
const NO_TOKEN = "That link has lost its token: copy the part after the # too.";

/** Joins a table, by its link or its address, and stays connected until `close`. */
export function connect(where: string | Address): Table {
  const link: Omit<Link, "page"> = typeof where === "string" ? parseLink(where) : where;
  const { hub, table, token = "", code } = link;
  return new Table({ hub, table, token }, code ? SINGLE_USE : NO_TOKEN);
}

export class Table extends Signals<TableSignals> {
  readonly address: Address;
  readonly http: TableRoutes;
  /** Settles at the first welcome, or when the hub turns the token away. */
  readonly ready: Promise<Table>;

  status: Status = "connecting";
  /** Why the status is `closed`. */
  failure: Refusal | undefined;
  /** Replaced, never changed in place. */
  state: m.State | undefined;
  you: m.You | undefined;
  presence: m.Presence | undefined;
  seq = 0;
  tag = "";

  readonly #socket: ReconnectingSocket;
  readonly #outbox = new Outbox((text) => this.status === "live" && this.#socket.send(text));
  #chain = new ProofChain();

  /** The hub can't know why an address has no token, so `whyNoToken` replaces its words. */
  constructor(address: Address, whyNoToken = NO_TOKEN) {
    super();
    this.address = address;
    this.http = new TableRoutes(address);
    this.#socket = new ReconnectingSocket(`${this.http.url.replace(/^http/i, "ws")}/ws`, {
      open: () => {
        const position = this.state && { after: this.seq, tag: this.tag };
        this.#socket.send(encodeJson({ type: "hello", token: address.token, ...position }));
      },
      frame: (frame) => this.#receive(frame),
      lost: () => this.#setStatus("reconnecting"),
      refused: (refusal) => {
        if (refusal.code === "unauthorized" && !address.token) refusal.message = whyNoToken;
        this.#end(refusal);
      },
    });
    this.ready = this.#waitFor(() => this.status === "live").then(() =>
      this.state ? this : Promise.reject(this.failure),
    );
    // A caller who watches `status` instead need not handle this.
    this.ready.catch(() => {});
  }

  /** Resolves once the command is stored and `state` shows it. Rejects with a `Refusal`. */
  send(command: Extract<m.Command, { type: Query }>): Promise<m.Answer>;
  send(command: Exclude<m.Command, { type: "macro" | Query }>): Promise<m.Result>;
  send(command: m.Command | m.Choice["command"]): Promise<m.Result | m.Answer>;
  async send(command: object): Promise<m.Result | m.Answer> {
    if (this.failure) throw this.failure;
    const reply = await this.#outbox.add(command as m.Command);
    if (reply.type === "result") {
      let replaced = false;
      const stop = this.on("snapshot", () => {
        replaced = true;
      });
      await this.#waitFor(() => replaced || this.seq >= reply.seq);
      stop();
      this.#checkNonce(reply);
      this.emit("result", reply);
    }
    return reply;
  }

  /** Runs one macro line, such as `check sneak`. */
  run(text: string, options: Omit<m.Macro, "type" | "text"> = {}): Promise<m.Result | m.Answer> {
    return this.send({ ...options, type: "macro", text });
  }

  close(): void {
    this.#end(new Refusal({ code: "closed", message: "The connection to the table is closed." }));
  }

  #receive(frame: m.KnownFrame): void {
    switch (frame.type) {
      case "welcome":
        this.#welcome(frame);
        break;
      case "events":
        this.#applyEvents(frame.events);
        break;
      case "heartbeat":
        if (frame.seq !== this.seq || frame.tag !== this.tag) this.#socket.reconnect();
        break;
      case "presence":
        this.presence = frame;
        this.emit("change");
        break;
      case "seat":
        this.emit("seat");
        break;
      case "result":
      case "answer":
      case "error":
        this.#outbox.receive(frame);
    }
  }

  #welcome({ you, seq, tag, state }: m.Welcome): void {
    Object.assign(this, { you, seq, tag });
    if (state) {
      this.state = state;
      this.#chain = new ProofChain(state);
      this.emit("snapshot", state);
    }
    this.#setStatus("live");
  }

  #applyEvents(events: m.Event[]): void {
    for (const event of events) {
      if (event.seq > this.seq + 1 && this.status === "live") this.#socket.reconnect();
      if (event.seq !== this.seq + 1 || this.status !== "live") continue;
      this.seq = event.seq;
      this.tag = event.tag;
      if (event.patch) this.state = applyPatch(this.state, event.patch);
      const verdict = this.#chain.check(event);
      this.emit("event", event, verdict);
      if (verdict?.status === "failed") this.emit("unfair", event.seq, verdict.reason);
    }
    this.emit("change");
  }

  #checkNonce({ id, events }: m.Result): void {
    let earlier: m.Roll | undefined;
    for (const event of events) {
      if (!isEvent(event, "roll") || !event.proof) continue;
      if (event.proof.nonce !== id) {
        this.emit("unfair", event.seq, "The roll did not use the nonce that you chose.");
      } else if (earlier && !follows(earlier, event)) this.emit("unfair", event.seq, OUT_OF_LINE);
      earlier = event;
    }
  }

  #end(failure: Refusal): void {
    if (this.failure) return;
    this.failure = failure;
    this.#socket.stop();
    this.#outbox.abort(failure);
    this.#setStatus("closed");
  }

  #setStatus(status: Status): void {
    if (status === this.status || this.status === "closed") return;
    this.status = status;
    if (status === "live") this.#outbox.resend();
    else this.presence = undefined;
    this.emit("status", status);
    this.emit("change");
  }

  /** Waits for a condition, or for the end of the connection. */
  #waitFor(condition: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = () => {
        if (!condition() && !this.failure) return;
        stop();
        resolve();
      };
      const stop = this.on("change", check);
      check();
    });
  }
}
