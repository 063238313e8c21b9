/**
 * Chooses the one tab that acts for the world: it posts to chat and, if a GM's, seats players.
 *
 * Foundry's `activeGM` names a user, who may have two tabs, and the GM may be playing elsewhere.
 * So every tab that has the hub is a candidate, GMs before players and older tabs before newer.
 * There are no heartbeats, because a hidden tab's timers all but stop: a tab that sees work left
 * undone starts an election.
 */

import { randomId } from "@tablewire/client";
import { seat } from "./seating/seat.ts";
import { onTabMessage, sendToTabs } from "./tabMessages.ts";

const ELECTION_MS = 750;
/** How much longer to wait for a silent user, since either side may be on a slow link. */
const LATE_ANSWER_MS = 2250;

/** The lowest rank wins. A tab has one while it is a candidate. */
let rank: string | undefined;
let candidates = new Set<string>();
/** During a count, the user of each rank that has answered. */
let answers: Map<string, string> | undefined;
let counted = false;
let timer: ReturnType<typeof setTimeout> | undefined;
const listeners: (() => void)[] = [];

export function isElected(): boolean {
  const own = rank;
  return own !== undefined && counted && [...candidates].every((candidate) => own < candidate);
}

/** `listener` runs when this tab wins, and again at each election that another tab starts. */
export function whenElected(listener: () => void): void {
  listeners.push(listener);
}

/** Finds out who is still there, and makes this tab a candidate again after `resign`. */
export function startElection(): void {
  if (answers || seat.status !== "live" || !game.socket.connected) return;
  rank ??= `${rankPrefix(game.user)}${Date.now()}-${randomId()}`;
  const replies = new Map<string, string>();
  answers = replies;
  sendToTabs("rollCall", { rank });
  const count = () => {
    [candidates, answers, counted] = [new Set(replies.keys()), undefined, true];
    notifyIfElected();
  };
  timer = setTimeout(() => {
    const heard = new Set(replies.values());
    const silent = game.users.some((user) => mayOutrank(user) && !heard.has(user.id));
    if (silent) timer = setTimeout(count, LATE_ANSWER_MS);
    else count();
  }, ELECTION_MS);
}

function mayOutrank(user: User.Stored): boolean {
  return user.active && user.id !== game.user.id && (user.isGM || !game.user.isGM);
}

export function resign(): void {
  if (rank) sendToTabs("leaving", { rank });
  stopCounting();
  [rank, counted] = [undefined, false];
}

function stopCounting(): void {
  clearTimeout(timer);
  answers = undefined;
}

export function joinElections(): void {
  const restart = () => {
    resign();
    startElection();
  };
  Hooks.on("tablewire.status", restart);
  game.socket.on("connect", restart);
  game.socket.on("disconnect", resign);
  addEventListener("pagehide", resign);
  Hooks.on("userConnected", (_user, connected) => {
    if (connected) return;
    // A count in progress may already have their answer.
    stopCounting();
    startElection();
  });

  onTabMessage("present", addCandidate);
  onTabMessage("rollCall", (candidate, sender) => {
    addCandidate(candidate, sender);
    if (rank) sendToTabs("present", { rank });
    notifyIfElected();
  });
  onTabMessage("leaving", (candidate) => {
    candidates.delete(candidate.rank);
    answers?.delete(candidate.rank);
    notifyIfElected();
  });
}

function rankPrefix(user: User.Stored): string {
  return user.isGM ? "0-" : "1-";
}

function addCandidate(candidate: { rank: string }, sender: User.Stored): void {
  if (!String(candidate.rank).startsWith(rankPrefix(sender))) return;
  candidates.add(candidate.rank);
  answers?.set(candidate.rank, sender.id);
}

function notifyIfElected(): void {
  if (isElected()) for (const listener of listeners) listener();
}
