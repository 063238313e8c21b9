import type { Clock } from "@tablewire/client";
import { CommandButton } from "../../controls/CommandButton.tsx";
import { useSession } from "../../session/session.ts";
import { DialogButton } from "../../ui/Dialog.tsx";
import { Form, type FormValues } from "../../ui/Form.tsx";
import { NumberField, TextField } from "../../ui/fields.tsx";
import { ClockFace } from "./ClockFace.tsx";
import { GmOnly, HideOrReveal, SecretChoice, visibilityIn } from "./secrecy.tsx";

export function Clocks() {
  const { state, role } = useSession();
  const clocks = Object.entries(state.clocks ?? {});
  if (!clocks.length) return null;
  return (
    <ul class={`clocks ${role === "gm" ? "grid" : "row wrap"}`} aria-label="Clocks">
      {clocks.map(([id, clock]) => (
        <li key={id} class="clock card">
          <div class="clock-label">
            <ClockFace clock={clock} />
            {clock.gm_only && <GmOnly />}
          </div>
          {role === "gm" && <Controls id={id} clock={clock} />}
        </li>
      ))}
    </ul>
  );
}

function Controls({ id, clock }: { id: string; clock: Clock }) {
  const { send } = useSession();
  const edit = (form: FormValues) =>
    form.anyEdited &&
    send({ type: "clock.edit", clock: id, name: form.edited("name"), size: form.changed("size") });
  return (
    <div class="clock-controls">
      <CommandButton
        icon="minus"
        label={`Clear a segment of ${clock.name}`}
        command={{ type: "clock.tick", clock: id, amount: -1 }}
        disabled={clock.filled === 0}
        cumulative
      />
      <CommandButton
        icon="plus"
        label={`Tick ${clock.name}`}
        command={{ type: "clock.tick", clock: id }}
        disabled={clock.filled === clock.size}
        cumulative
      />
      <DialogButton label={`Change ${clock.name}`} icon="more" iconOnly>
        <Form action="Save" submit={edit}>
          <Fields {...clock} />
        </Form>
        <div class="pairs">
          <HideOrReveal kind="clock" id={id} hidden={clock.gm_only} />
          <CommandButton icon="close" command={{ type: "clock.remove", clock: id }} once>
            Remove
          </CommandButton>
        </div>
      </DialogButton>
    </div>
  );
}

export function NewClock() {
  const { send } = useSession();
  const add = (form: FormValues) =>
    send({
      type: "clock.add",
      name: form.text("name"),
      size: form.number("size"),
      visibility: visibilityIn(form),
    });
  return (
    <Form action="Start the clock" submit={add} draft="clock">
      <SecretChoice label="Only you see this clock">
        <Fields size={4} />
      </SecretChoice>
    </Form>
  );
}

function Fields({ name, size }: { name?: string; size: number }) {
  return (
    <div class="pairs">
      <TextField label="Clock's name" name="name" initial={name} required maxLength={80} />
      <NumberField label="Segments" name="size" initial={size} min={1} max={24} />
    </div>
  );
}
