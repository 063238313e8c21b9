import { writeLink } from "@tablewire/client";
import { useLayoutEffect, useState } from "preact/hooks";
import { Copyable } from "../../ui/Copyable.tsx";
import { Field, Form } from "../../ui/Form.tsx";
import { Checkbox, Select, TextField } from "../../ui/fields.tsx";
import { humanize } from "../../ui/format.ts";
import { useLoaded } from "../../ui/loading.ts";
import { Problem, Splash, Warning } from "../../ui/Notice.tsx";
import { StreamerMode, useStreamerMode } from "../../ui/preferences.ts";
import { OPTIONS, type Options } from "../overlay/options.ts";
import { matters, queryOf, sizeOf } from "./design.ts";
import { Preview } from "./Preview.tsx";
import { readSource, type Source } from "./source.ts";

const HINTS: Partial<Record<keyof Options, string>> = {
  size: "Left empty, it grows with the source.",
  dice: "Give every piece the same, so that none gives a result away.",
  sound: "Turn it on in one source only.",
  sample: "For arranging your sources in OBS. Turn it off to play.",
};

/** The window's name holds the link being designed: it outlasts a reload, and is never shown. */
export function Designer({ hub }: { hub: string }) {
  const [streaming] = useStreamerMode();
  const [start] = useState(window.name.includes("/overlay/") ? window.name : "");
  const kept = useLoaded(async () => (start ? readSource(hub, start) : undefined), []);
  const [pasted, setPasted] = useState<Source>();
  const source = pasted ?? kept.value;
  if (start && !source && !kept.problem) return <Splash title="Finding your table…" waiting />;
  return (
    <StreamerMode.Provider value={streaming}>
      {source ? (
        <Workbench hub={hub} source={source} />
      ) : (
        <AskForLink
          problem={kept.problem}
          onLink={(text) => readSource(hub, text).then(setPasted)}
        />
      )}
    </StreamerMode.Provider>
  );
}

function AskForLink({ problem, onLink }: { problem?: string; onLink(link: string): unknown }) {
  return (
    <Splash title="Design an overlay">
      <Problem text={problem} />
      <Form action="Design it" submit={(form) => onLink(form.text("link"))}>
        <TextField label="Overlay link" name="link" hint="From Setup, or OBS." secret required />
      </Form>
    </Splash>
  );
}

function Workbench({ hub, source }: { hub: string; source: Source }) {
  const { link, options: given, names, wasGms } = source;
  const [chosen, setChosen] = useState<Options>(
    // That is how the overlay reads a character by itself.
    given.character && given.show === "all" ? { ...given, show: "character" } : given,
  );
  const character = chosen.character || (chosen.show === "character" && names[0]) || "";
  const options: Options = { ...chosen, character };
  const finished = writeLink(link, queryOf(options));
  useLayoutEffect(() => {
    window.name = finished;
  }, [finished]);

  const [width, height] = sizeOf(options);
  const listed = (Object.keys(OPTIONS) as (keyof Options)[]).filter((n) => matters(n, options));
  return (
    <main class="designer">
      <h1>Overlay designer</h1>
      <Preview hub={hub} options={options} />
      <section class="card options" aria-label="Options">
        {listed.map((name) => (
          <Control
            key={name}
            {...{ name, options, names }}
            onChange={(value) => setChosen((last) => ({ ...last, [name]: value }))}
          />
        ))}
      </section>
      <section class="card stack finished">
        {wasGms && (
          <Warning title="The link that you pasted can act as the GM.">
            The one made here can only watch, so use it instead. If anyone has seen the other,
            replace the GM link in Setup.
          </Warning>
        )}
        {options.show === "character" && !character ? (
          <Problem text="The table has no characters to choose from yet. Type a character's name to get your link." />
        ) : (
          <Copyable
            label="Your overlay link"
            hint={`In OBS, add a Browser source with this URL, a width of ${width} and a height of ${height}.`}
            text={finished}
            secret
          />
        )}
      </section>
    </main>
  );
}

interface ControlProps {
  name: keyof Options;
  options: Options;
  /** The table's characters. */
  names: string[];
  onChange(value: unknown): void;
}

function Control({ name, options, names, onChange }: ControlProps) {
  const option = OPTIONS[name];
  const value = options[name];
  const shared = { label: option.label, hint: HINTS[name] };
  const read = (text: string) => onChange(option.read(text.trim()) ?? option.default);
  switch (option.type) {
    case "toggle":
      return <Checkbox {...shared} checked={!!value} onChange={onChange} />;
    case "choice": {
      const choices = option.values.map((each) => [each, wordsFor(each)] as const);
      return <Select {...shared} options={choices} value={`${value}`} onChange={read} />;
    }
    case "text": {
      if (!names.length) return <TextField {...shared} initial={`${value}`} onChange={read} />;
      const offered = new Set([...(options.show === "rolls" ? [""] : []), ...names, `${value}`]);
      const choices = [...offered].map((each) => [each, each || "Everyone"] as const);
      return <Select {...shared} options={choices} value={`${value}`} onChange={onChange} />;
    }
    case "number":
      return (
        <Field {...shared}>
          {(control) => (
            <input
              {...control}
              type="number"
              min={option.min}
              max={option.max}
              placeholder={`${option.default}`}
              defaultValue={value === option.default ? "" : `${value}`}
              onInput={({ currentTarget }) => read(currentTarget.value)}
              // Shows what a number out of range was taken as.
              onBlur={({ currentTarget }) => {
                currentTarget.value &&= `${option.read(currentTarget.value)}`;
              }}
            />
          )}
        </Field>
      );
  }
}

function wordsFor(value: string): string {
  return value === "3d" ? "3D" : humanize(value.replace("-", " "));
}
