/** The parts of Setup that only the GM has. They are loaded on demand. */

import { useSession } from "../../session/session.ts";
import { DialogButton } from "../../ui/Dialog.tsx";
import { Form } from "../../ui/Form.tsx";
import { TextField } from "../../ui/fields.tsx";
import { ChangeRules } from "./ChangeRules.tsx";

export { InviteMode } from "./InviteMode.tsx";
export { DeleteButton, Expiry } from "./lifetime.tsx";
export { Webhooks } from "./Webhooks.tsx";

export function TableSettings() {
  const { state, send } = useSession();
  return (
    <>
      <DialogButton label="House rules" icon="sliders">
        <ChangeRules />
      </DialogButton>
      <DialogButton label="Rename" title="Rename the table" icon="edit">
        <Form
          action="Rename"
          submit={(form) => send({ type: "table.rename", name: form.text("name") })}
        >
          <TextField label="Table name" name="name" initial={state.name} required maxLength={80} />
        </Form>
      </DialogButton>
    </>
  );
}
