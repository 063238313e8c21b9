import { useContext, useState } from "preact/hooks";
import { Credits } from "../../admin/Credits.tsx";
import { Links } from "../../admin/Links.tsx";
import { Delay } from "../../session/delay.ts";
import { useHubInfo } from "../../session/hubInfo.ts";
import { useSession } from "../../session/session.ts";
import { Checkbox } from "../../ui/fields.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { useAttempt, useLoaded } from "../../ui/loading.ts";
import { Problem } from "../../ui/Notice.tsx";
import { StreamerMode } from "../../ui/preferences.ts";
import { saveFile } from "../../ui/saveFile.ts";
import { ThemeChoice } from "../../ui/ThemeChoice.tsx";
import { EditSavedMacros } from "../SavedMacros.tsx";
import { Seats } from "./Seats.tsx";

export function Setup({ onStreaming }: { onStreaming(streaming: boolean): void }) {
  const { table, state, game, role } = useSession();
  const streaming = useContext(StreamerMode);
  const hub = useHubInfo(table.address.hub, [table.status]);
  const [newInvites, setNewInvites] = useState(0);
  const { value: gm, problem } = useLoaded(
    async () => (role === "gm" ? import("./gm.tsx") : undefined),
    [role, table.status],
  );
  return (
    <div class="setup">
      <Problem text={hub.problem} />
      <Problem text={problem && "Some of Setup did not load. Refresh the page, and try again."} />
      {role === "gm" && hub.value && (
        <Links address={table.address} hub={hub.value} version={newInvites} />
      )}
      <div class="stack">
        {role !== "spectator" && hub.value && (
          <Seats hub={hub.value} onNewInvite={() => setNewInvites((count) => count + 1)} />
        )}
        {gm && <gm.InviteMode />}
        {gm && <gm.Webhooks />}
        <section class="card stack">
          <h2>This table</h2>
          {gm && <gm.Expiry />}
          <div class="row wrap">
            {gm && <gm.TableSettings />}
            {role !== "spectator" && !streaming && <EditSavedMacros />}
            <Export />
            {gm && (
              <gm.DeleteButton>
                <Export />
              </gm.DeleteButton>
            )}
          </div>
        </section>
        <section class="card stack">
          <h2>This device</h2>
          <ThemeChoice />
          {role !== "spectator" && (
            <Checkbox
              label="Streamer mode"
              hint="Hides links, secret rolls, GM-only characters, and lines and veils."
              checked={streaming}
              onChange={onStreaming}
            />
          )}
        </section>
        <Credits
          games={[game]}
          hub={table.address.hub}
          own={(state.settings as { credit?: string }).credit}
        />
      </div>
    </div>
  );
}

function Export() {
  const { table, state } = useSession();
  const { busy, problem, attempt } = useAttempt();
  if (useContext(Delay)?.seconds) {
    return <small>The export and the recap would run ahead. Turn off the delay to get them.</small>;
  }
  const save = async () => saveFile(`${state.name}.jsonl`, await table.http.export());
  return (
    <>
      <button type="button" aria-disabled={busy} onClick={() => attempt(save)}>
        <Icon name="download" /> Export the history
      </button>
      <Problem text={problem} />
    </>
  );
}
