/** Messages between this world's tabs, relayed by Foundry's server. None holds a lasting secret. */

import { t } from "./i18n.ts";
import type { Bookmark } from "./settings.ts";

/** Tabs that loaded different releases share a world, so these names stay as they are. */
interface TabMessages {
  /** Starts an election. Every other candidate answers `present`, and the rest `abstaining`. */
  rollCall: { rank: string };
  /** Release 1.0.0 loses its election to one of these that has no rank. */
  present: { rank: string };
  abstaining: object;
  leaving: { rank: string };
  bookmark: Bookmark;
  /** A GM's tab can now seat people. */
  doorsOpen: object;
  seatWanted: { user: string; request: string };
  /** With no code, the GM has removed this user's seat. */
  seatOffered: { request: string; code?: string };
}

const CHANNEL = "module.tablewire";

/** Sends to every other tab, or only to the tabs of one user. */
export function sendToTabs<Type extends keyof TabMessages>(
  type: Type,
  message: TabMessages[Type],
  user?: string,
): void {
  if (user) game.socket.emit(CHANNEL, { ...message, type }, { recipients: [user] });
  else game.socket.emit(CHANNEL, { ...message, type });
}

/** Foundry's server names the sender, so no user can pose as another. */
export function onTabMessage<Type extends keyof TabMessages>(
  type: Type,
  listener: (message: TabMessages[Type], sender: User.Stored) => void,
): void {
  game.socket.on(CHANNEL, (message: TabMessages[Type] & { type: string }, from: string) => {
    const sender = game.users.get(from);
    if (message?.type === type && sender) listener(message, sender);
  });
}

/** A change to the world never settles if the connection drops before the server's reply. */
export function rejectOnDisconnect<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const onDisconnect = () => reject(new Error(t("notice.cutOff")));
    game.socket.on("disconnect", onDisconnect);
    work.then(resolve, reject).finally(() => game.socket.off("disconnect", onDisconnect));
  });
}
