/** The link that a design starts from. It ends up on a stream, so its token must only watch. */

import { type Link, parseLink, type Refusal, TableRoutes } from "@tablewire/client";
import { type Options, readOptions } from "../overlay/options.ts";

export interface Source {
  link: Link;
  options: Options;
  /** The table's public characters. */
  names: string[];
  /** Whether it came with the GM's token, which the overlay's has replaced. */
  wasGms: boolean;
}

const DEAD = "That link does not work on this hub. Copy the Overlay link from Setup.";
const REFUSED: Record<string, string> = {
  unauthorized: DEAD,
  unknown_table: DEAD,
  forbidden:
    "Anyone who sees that link can take a seat, so keep it off your stream. Copy the Overlay link from Setup.",
};

export async function readSource(hub: string, pasted: string): Promise<Source> {
  const link = parseLink(pasted);
  if (link.page !== "overlay" || !link.token) {
    throw new Error("That is not an overlay link. Copy the Overlay link from Setup.");
  }
  const routes = new TableRoutes({ ...link, hub });
  const { you, state } = await routes.snapshot().catch(({ code, message }: Refusal) => {
    throw new Error(REFUSED[code] ?? message);
  });
  if (you.role === "player") {
    throw new Error(
      "Anyone who sees that link can act as a player, so keep it off your stream. Ask the GM for the Overlay link.",
    );
  }
  const wasGms = you.role === "gm";
  return {
    link: wasGms ? { ...link, token: (await routes.links()).tokens.overlay } : link,
    options: readOptions(/http[^\s"'<>]+/i.exec(pasted)?.[0] ?? pasted),
    names: Object.values(state.characters).flatMap(({ name, gm_only }) => (gm_only ? [] : [name])),
    wasGms,
  };
}
