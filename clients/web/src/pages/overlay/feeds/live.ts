/**
 * A table's public view, over a socket. The client's `Table` would bring commands, routes and
 * proofs, which together outweigh the rest of the overlay.
 */

import type { Event, KnownFrame, ProofChain, RiskList, State } from "@tablewire/client";
import { backoff } from "@tablewire/client/backoff.ts";
import type { Link } from "@tablewire/client/links.ts";
import { applyPatch } from "@tablewire/client/patches.ts";
import { ReconnectingSocket } from "@tablewire/client/socket.ts";
import type { Feed, FeedListener } from "./feed.ts";

/** These can bring a risk where none was waiting, or take its words away. */
const BRINGS_RISKS = ["check.requested", "rewind", "character.changed", "member.removed"];

export function liveFeed({ hub, table, token = "" }: Link): Feed {
  const url = `${hub}/v1/tables/${table}`;
  return (listener) => {
    const risks = riskReader(`${url}/risks`, token, listener, () => seq);
    let state: State;
    let seq = -1;
    let tag = "";
    let check: (event: Event) => void;

    function receive(frame: KnownFrame): void {
      if (frame.type === "welcome" && frame.state) {
        const missed = frame.seq !== seq || frame.tag !== tag;
        ({ state, seq, tag } = frame);
        check = proofChecker(state, listener);
        if (missed) listener.snapshot(state);
        listener.status("live");
        risks.read();
      } else if (frame.type === "heartbeat" && frame.seq !== seq) socket.reconnect();
      for (const event of frame.type === "events" ? frame.events : []) {
        if (event.seq !== seq + 1) {
          socket.reconnect();
          return;
        }
        ({ seq, tag } = event);
        state = applyPatch(state, event.patch ?? {});
        listener.event(event, state);
        check(event);
        risks.follow(event);
      }
    }

    const socket = new ReconnectingSocket(`${url.replace(/^http/i, "ws")}/ws`, {
      // It never resumes, so that a roll which it missed is not told as new.
      open: () => socket.send(JSON.stringify({ type: "hello", token, view: "public" })),
      frame: receive,
      lost: () => {
        risks.stop();
        listener.status("reconnecting");
      },
      refused: ({ message }) => {
        stop();
        listener.status("closed", message);
      },
    });
    function stop(): void {
      socket.stop();
      risks.stop();
    }
    return stop;
  };
}

/**
 * One request at a time. A reply is dropped, and asked for again, if the table has moved past it
 * or the feed has not reached it: `reached` gives the feed's latest event.
 */
function riskReader(url: string, token: string, listener: FeedListener, reached: () => number) {
  let wanted = false;
  let reading = false;
  let stopped = false;
  let early = false;
  let count = 0;

  async function read(): Promise<void> {
    wanted = true;
    stopped = false;
    if (reading) return;
    reading = true;
    for (let failures = 0; wanted && !stopped; ) {
      wanted = false;
      const list: RiskList | undefined = await fetch(url, {
        headers: { Authorization: `Bearer ${token}` },
        cache: "no-store",
        signal: AbortSignal.timeout(10_000),
      })
        .then((response) => (response.ok ? response.json() : undefined))
        .catch(() => undefined);
      early = !!list && list.seq > reached();
      if (!list) {
        wanted = true;
        await new Promise((resolve) => setTimeout(resolve, backoff(failures++)));
      } else if (!(wanted || stopped || early)) {
        count = list.risks.length;
        listener.risks(list.risks);
      }
    }
    reading = false;
  }

  return {
    read: () => void read(),
    follow({ type, patch }: Event) {
      const changesOdds = (reading || count > 0) && (patch?.characters || patch?.settings);
      if (early || changesOdds || BRINGS_RISKS.includes(type)) void read();
    },
    stop: () => {
      stopped = true;
    },
  };
}

/** Checks rolls in order. The code for it is fetched with the first. */
function proofChecker(start: State, listener: FeedListener): (event: Event) => void {
  let chain: Promise<ProofChain> | undefined;
  return (event) => {
    if (event.type !== "roll" && event.type !== "reseed") return;
    chain ??= import("@tablewire/client/proofs.ts").then(({ ProofChain }) => new ProofChain(start));
    chain.then(
      (proofs) => proofs.check(event)?.status === "failed" && listener.unfair(event.seq),
      // It could not be fetched. The next connection tries again.
      () => {},
    );
  };
}
