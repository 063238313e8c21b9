/** A form for any game's settings. The hub judges the values, reads files and makes the preview. */

import { Hub, type State, type System } from "@tablewire/client";
import type { ComponentType } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog.tsx";
import { FormProblem } from "../../ui/Form.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { useAttempt } from "../../ui/loading.ts";
import { Problem } from "../../ui/Notice.tsx";
import { ruleProblem } from "./problems.ts";
import { Rule } from "./Setting.tsx";
import { keysIn, type Rules, resolved, type Schema, withChanges } from "./schema.ts";
import { grouped, labelOf } from "./wording.ts";

/** In base64, this much fills a request. */
const MAX_FILE_BYTES = 45_000;

interface Props {
  hub: string;
  game: System;
  base: Rules;
  changes: Rules;
  onChange(changes: Rules): void;
  /** Draws the sheet of a state's one character. */
  Preview: ComponentType<{ game: System; state: State }>;
}

export function HouseRules({ hub, game, base, changes, onChange, Preview }: Props) {
  const schema = resolved(game.settings_schema as Schema);
  const { properties = {} } = schema;
  const names = Object.keys(properties);
  const settings = withChanges(schema, base, changes);
  const tryOut = (file?: string) =>
    new Hub(hub).previewRules({ system: game.system, settings, file });

  const saving = useContext(FormProblem);
  const previewing = useAttempt();
  const [sample, setSample] = useState<State>();
  const faultIn = (problem = "") => ruleProblem(problem, new Set(keysIn(schema)), settings);
  // A refusal stands beside its field until the rules are next edited.
  const [refusal, setRefusal] = useState<string>();
  useLayoutEffect(() => setRefusal(previewing.problem), [previewing.problem]);
  useLayoutEffect(() => {
    setRefusal(saving.problem);
    if (saving.problem && faultIn(saving.problem)) saving.claim?.(saving.problem);
  }, [saving.problem]);
  const fault = faultIn(refusal);
  function change(next: Rules) {
    setRefusal(undefined);
    onChange(next);
  }

  // The controls keep what was typed in them, so a file's rules need new ones.
  const [filesRead, setFilesRead] = useState(0);
  async function load(file: File): Promise<string> {
    if (file.size > MAX_FILE_BYTES) throw new Error("That file is too large to be house rules.");
    const before = (await tryOut()).state.settings as Rules;
    const { state, notice = "" } = await tryOut(await inBase64(file));
    const read = state.settings as Rules;
    const differ = (other: Rules) =>
      names.filter((name) => JSON.stringify(read[name]) !== JSON.stringify(other[name]));
    change(Object.fromEntries(differ(base).map((name) => [name, read[name]])));
    setFilesRead((count) => count + 1);
    const filled = differ(before).map(labelOf).join(", ");
    return `${filled ? `The file filled in: ${filled}.` : "The form has those rules already."} ${notice}`;
  }

  return (
    <div class="rules">
      {grouped(names).map(([title, group], at) => (
        <details key={title} open={at === 0}>
          <summary>{title}</summary>
          <div key={filesRead} class="stack">
            {group.map((name) => (
              <Rule
                key={name}
                path={name}
                schema={properties[name] as Schema}
                value={settings[name]}
                fault={fault?.rule === name ? fault : undefined}
                onChange={(value) => change(withChanges(schema, changes, { [name]: value }))}
              />
            ))}
          </div>
        </details>
      ))}
      <div class="row wrap">
        <button
          type="button"
          class="accent"
          aria-haspopup="dialog"
          aria-busy={previewing.busy}
          onClick={() =>
            previewing.attempt(async () => setSample((await tryOut()).state as unknown as State))
          }
        >
          <Icon name="eye" /> Preview the sheet
        </button>
        <FileButton load={load} />
      </div>
      <Problem text={faultIn(previewing.problem) ? undefined : previewing.problem} />
      {sample && (
        <Dialog title="A sheet under these rules" onClose={() => setSample(undefined)}>
          <Preview game={game} state={sample} />
        </Dialog>
      )}
    </div>
  );
}

/** `load` says what came of the file. */
function FileButton({ load }: { load(file: File): Promise<string> }) {
  const picker = useRef<HTMLInputElement>(null);
  const { busy, problem, attempt } = useAttempt();
  const [outcome, setOutcome] = useState("");
  async function picked({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const file = currentTarget.files?.[0];
    setOutcome("");
    if (file) await attempt(async () => setOutcome(await load(file)));
    // So that the same file can be picked again, once it is mended.
    currentTarget.value = "";
  }
  return (
    <>
      <button type="button" aria-busy={busy} onClick={() => picker.current?.click()}>
        <Icon name="sheet" /> From a file
      </button>
      <input ref={picker} type="file" hidden onChange={picked} />
      <p role="status" hidden={!outcome}>
        {outcome}
      </p>
      <Problem text={problem} />
    </>
  );
}

async function inBase64(file: File): Promise<string> {
  return btoa(String.fromCharCode(...new Uint8Array(await file.arrayBuffer())));
}
