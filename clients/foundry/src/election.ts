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
/** How much longer to wait for a silent user, whose tab may be acting, or may outrank this one. */
const LATE_ANSWER_MS = 2250;

/** The lowest rank wins. A tab has one while it is a candidate. */
let rank: string | undefined;
let candidates = new Set<string>();
let answers: Set<string> | undefined;
/** The users who were in the world at this tab's roll call, and have not answered it. */
let silent = new Set<string>();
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
  const replies = new Set<string>();
  answers = replies;
  silent = new Set(game.users.filter((user) => user.active).map((user) => user.id));
  silent.delete(game.user.id);
  sendToTabs("rollCall", { rank });
  const count = () => {
    [candidates, answers, counted] = [replies, undefined, true];
    notifyIfElected();
  };
  timer = setTimeout(() => {
    if (silent.size) timer = setTimeout(count, LATE_ANSWER_MS);
    else count();
  }, ELECTION_MS);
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

  onTabMessage("present", (candidate, sender) => {
    silent.delete(sender.id);
    addCandidate(candidate, sender);
  });
  onTabMessage("abstaining", (_message, sender) => silent.delete(sender.id));
  onTabMessage("rollCall", (candidate, sender) => {
    addCandidate(candidate, sender);
    if (rank) sendToTabs("present", { rank });
    else sendToTabs("abstaining", {});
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
  answers?.add(candidate.rank);
}

function notifyIfElected(): void {
  if (isElected()) for (const listener of listeners) listener();
}
