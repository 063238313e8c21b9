import { Hub, type RenameRule, type Table } from "@tablewire/client";
import { useState } from "preact/hooks";
import { HouseRules } from "../../admin/rules/HouseRules.tsx";
import { ruleProblem } from "../../admin/rules/problems.ts";
import { isWanted, RenameChoices, renamesIn } from "../../admin/rules/renames.tsx";
import { type Rules, resolved, type Schema, withChanges } from "../../admin/rules/schema.ts";
import { useSession } from "../../session/session.ts";
import { Form, type FormValues } from "../../ui/Form.tsx";
import { errorMessage } from "../../ui/format.ts";
import { SheetPreview } from "../SheetPreview.tsx";

/** A form's own draft replays its fields, and so would miss the rows that were added here. */
const unsaved = new WeakMap<Table, Rules>();

export function ChangeRules() {
  const { table, game, state, send } = useSession();
  const [settings, setSettings] = useState(unsaved.get(table) ?? {});
  function change(next: Rules) {
    unsaved.set(table, next);
    setSettings(next);
  }
  const renames = renamesIn(state.settings as Rules, settings);

  /** Throws if a rule that was edited is at fault. A rename may yet mend any other. */
  async function check() {
    const schema = resolved(game.settings_schema as Schema);
    const whole = withChanges(schema, state.settings as Rules, settings);
    try {
      await new Hub(table.address.hub).previewRules({ system: game.system, settings: whole });
    } catch (error) {
      if (ruleProblem(errorMessage(error), new Set(Object.keys(settings)), whole)) throw error;
    }
  }

  /** Renames must go first, as commands of their own, and a refused save must leave none. */
  async function save(form: FormValues) {
    const wanted = renames.filter((rename) => isWanted(rename, form));
    if (wanted.length) await check();
    const reversals: RenameRule[] = [];
    try {
      for (const rename of wanted) {
        await send(rename);
        reversals.unshift({ ...rename, name: rename.to, to: rename.name });
      }
      if (Object.keys(settings).length) await send({ type: "settings.change", settings });
    } catch (refusal) {
      // The check sees no sheets. An undo here could take back a player's move instead.
      for (const reversal of reversals) await table.send(reversal);
      throw refusal;
    }
  }

  return (
    <Form action="Save the rules" submit={save} onForget={() => unsaved.delete(table)}>
      <HouseRules
        game={game}
        base={state.settings as Rules}
        changes={settings}
        onChange={change}
        hub={table.address.hub}
        Preview={SheetPreview}
      />
      <RenameChoices renames={renames} />
    </Form>
  );
}
