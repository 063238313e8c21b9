/** As much of JSON Schema as a game's settings use. */

export type Rules = Record<string, unknown>;

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string;
  enum?: string[];
  title?: string;
  description?: string;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
}

/** With each `$ref` replaced by what it names. */
export function resolved({ $ref, $defs, ...own }: Schema, definitions = $defs): Schema {
  const schema = { ...definitions?.[$ref?.split("/").at(-1) ?? ""], ...own };
  const properties = Object.entries(schema.properties ?? {});
  return {
    ...schema,
    items: schema.items && resolved(schema.items, definitions),
    properties: Object.fromEntries(
      properties.map(([name, part]) => [name, resolved(part, definitions)]),
    ),
  };
}

/** As the hub does it: a rule with fields keeps those that are left out, and any other is replaced. */
export function withChanges({ properties = {} }: Schema, base: Rules, changes: Rules): Rules {
  const merged = Object.entries(changes).map(([name, value]) => [
    name,
    properties[name]?.type === "object"
      ? { ...(base[name] as Rules), ...(value as Rules) }
      : (value ?? base[name]),
  ]);
  return { ...base, ...Object.fromEntries(merged) };
}

/** The names of its fields, at any depth. */
export function keysIn({ properties = {}, items }: Schema): string[] {
  const own = Object.entries(properties).flatMap(([key, part]) => [key, ...keysIn(part)]);
  return items ? [...own, ...keysIn(items)] : own;
}
