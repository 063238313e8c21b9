/** The window for pairing, seats, ready-made macros and the reset. */

import type { State } from "@tablewire/client";
import { useState } from "preact/hooks";
import { addMacros } from "../hotbar.ts";
import { t } from "../i18n.ts";
import { errorMessage, notifyError } from "../notify.ts";
import { moveUser } from "../seating/autoSeat.ts";
import { pair } from "../seating/pair.ts";
import { seat } from "../seating/seat.ts";
import { seating, setPairing } from "../settings.ts";
import { shownPart } from "../streaming.ts";
import { updateAdvice } from "../updates.ts";
import { onSubmitText, TablewirePanel } from "./panel.tsx";

const NEW_SEAT = "*";

export class TablewireConnection extends TablewirePanel {
  static override DEFAULT_OPTIONS = {
    id: "tablewire-connection",
    window: { title: "TABLEWIRE.connection.title", icon: "fa-solid fa-plug" },
    position: { width: 440 },
  };

  protected view() {
    const { isGM } = game.user;
    const state = seat.status === "live" ? seat.table?.state : undefined;
    const { differs, moved } = updateAdvice();
    return (
      <>
        <p role="status">{seat.advice}</p>
        {differs && <p>{differs}</p>}
        {moved && <p class="hint">{moved}</p>}
        {isGM && !state && <PairingForm />}
        {isGM && state && <Seats state={shownPart(state)} />}
        {state && (
          <button type="button" onClick={() => addMacros().catch(notifyError)}>
            {t("connection.addMacros")}
          </button>
        )}
        {seat.status !== "unpaired" && (
          <>
            <p class="hint">{t(isGM ? "connection.resetWorld" : "connection.resetBrowser")}</p>
            <button
              type="button"
              onClick={() => (isGM ? setPairing(undefined).catch(notifyError) : seat.reset())}
            >
              {t("connection.reset")}
            </button>
          </>
        )}
      </>
    );
  }
}

export function openConnection(): void {
  new TablewireConnection().show();
}

function PairingForm() {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");

  async function connect(link: string) {
    setBusy(true);
    setProblem("");
    setProblem(await pair(link).then(() => "", errorMessage));
    setBusy(false);
  }

  // Masked, because many GMs share their screen.
  return (
    <form onSubmit={onSubmitText(connect)}>
      <label>
        {t("connection.link")}
        <input type="password" name="text" autocomplete="off" required />
      </label>
      <button type="submit" disabled={busy}>
        {t("connection.connect")}
      </button>
      {problem && <p role="alert">{problem}</p>}
    </form>
  );
}

function Seats({ state }: { state: State }) {
  const describe = (member: string) => {
    const played = Object.values(state.characters).filter(({ owner }) => owner === member);
    return [state.members[member], ...played].map((each) => each?.name).join(" · ");
  };
  const row = (user: User.Stored) => {
    const member = seating()[user.id] ?? "";
    const seated = member in state.members;
    const move = (to: string) =>
      moveUser(user, to === NEW_SEAT ? undefined : to).catch(notifyError);
    return (
      <label key={user.id}>
        {user.name}
        <select value={seated ? member : ""} onChange={(event) => move(event.currentTarget.value)}>
          {!seated && (
            <option value="">{t(member ? "connection.removed" : "connection.onArrival")}</option>
          )}
          {Object.keys(state.members).map((id) => (
            <option key={id} value={id}>
              {describe(id)}
            </option>
          ))}
          <option value={NEW_SEAT}>{t("connection.newSeat")}</option>
        </select>
      </label>
    );
  };
  return (
    <fieldset>
      <legend>{t("connection.seats")}</legend>
      <p class="hint">{t("connection.seatsHint")}</p>
      {game.users.filter((user) => !user.isGM).map(row)}
    </fieldset>
  );
}
