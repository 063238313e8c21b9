// Documents. The server stores them and tells every tab, whoever the document is meant for.
// biome-ignore-all lint/complexity/noThisInStatic: each subclass has its own schema
import { Roll } from "./dice.js";
import { fault, only, strict } from "./strict.js";

class Collection {
  constructor() {
    this._byId = new Map();
  }
  get contents() {
    return [...this._byId.values()];
  }
  get size() {
    return this._byId.size;
  }
  get = (id) => this._byId.get(id);
  has = (id) => this._byId.has(id);
  getName = (name) => this.find((each) => each.name === name);
  find = (test) => this.contents.find(test);
  filter = (test) => this.contents.filter(test);
  some = (test) => this.contents.some(test);
  map = (transform) => this.contents.map(transform);
  [Symbol.iterator] = () => this._byId.values();
}

export function makeDocuments(server, version) {
  class Document {
    static FIELDS = [];
    static CREATE_OPTIONS = [];

    constructor(source) {
      this._source = source;
      for (const field of this.constructor.FIELDS.filter((field) => !(field in this))) {
        Object.defineProperty(this, field, { get: () => this._source[field] });
      }
    }

    static async create(data, options = {}) {
      only(`${this.name}.create`, data, ["_id", "flags", ...this.FIELDS]);
      only(`${this.name}.create`, options, ["keepId", "render", ...this.CREATE_OPTIONS]);
      const source = this._preCreate(JSON.parse(JSON.stringify(data)), options);
      if (!options.keepId) delete source._id;
      return collections[this.name].get(
        await server.request("create", { type: this.name, source }),
      );
    }

    static _preCreate = (source) => source;

    get id() {
      return this._source._id;
    }
    get flags() {
      return this._source.flags ?? {};
    }
    get isOwner() {
      return this.testUserPermission(game.user, "OWNER");
    }

    toObject() {
      return structuredClone(this._source);
    }

    testUserPermission(user, level) {
      if (level !== "OWNER") throw fault(`the permission level ${level} is not modelled`);
      const { author, ownership = {} } = this._source;
      return user.isGM || author === user.id || ownership[user.id] === 3;
    }

    canUserModify(user, _action) {
      return this.testUserPermission(user, "OWNER");
    }

    async update(changes) {
      const { name, FIELDS } = this.constructor;
      const fields = Object.fromEntries(Object.keys(changes).map((key) => [key.split(".")[0], 0]));
      only(`${name}#update`, fields, ["flags", ...FIELDS]);
      await server.request("update", { type: name, id: this.id, changes });
      return this;
    }

    getFlag(scope, key) {
      if (!game.modules.get(scope)) throw fault(`${scope} is not a scope for flags`);
      return this.flags[scope]?.[key];
    }
    setFlag = (scope, key, value) => this.update({ flags: { [scope]: { [key]: value } } });
    unsetFlag = (scope, key) => this.update({ flags: { [scope]: { [`-=${key}`]: null } } });
  }

  class User extends Document {
    static FIELDS = ["name", "role", "hotbar"];
    get isGM() {
      return this.role >= 3;
    }
    get active() {
      return server.activeUsers.has(this.id);
    }
    get character() {
      return game.actors.get(this._source.character) ?? null;
    }
    can(permission) {
      if (permission !== "MACRO_SCRIPT") throw fault(`${permission} is not modelled`);
      return this.isGM || this._source.scripts;
    }
    async assignHotbarMacro(macro, slot) {
      const slots = Array.from({ length: 50 }, (_, index) => index + 1);
      const chosen = slot ?? slots.find((each) => !(each in this.hotbar));
      if (!chosen) throw new Error("No available Hotbar slot exists");
      return this.update({ hotbar: { [chosen]: macro.id } });
    }
  }

  class Actor extends Document {
    static FIELDS = ["name", "type", "system"];
    get items() {
      const items = new Collection();
      for (const item of this._source.items) items._byId.set(item.name, strict("Item", item));
      return strict("Actor#items", items);
    }
  }

  class Authored extends Document {
    get author() {
      return game.users.get(this._source.author);
    }
    get isAuthor() {
      return this.author === game.user;
    }
  }

  class Macro extends Authored {
    static FIELDS = ["name", "type", "command", "img", "author"];
    static _preCreate = (source) => ({ author: game.user.id, type: "chat", ...source });

    async execute() {
      if (this.type === "chat") return ui.chat.processMessage(this.command);
      if (!game.user.can("MACRO_SCRIPT")) throw fault("this user may not run script macros");
      const AsyncFunction = (async () => {}).constructor;
      const [token] = canvas.tokens?.controlled ?? [];
      const { character } = game.user;
      const scope = { speaker: {}, actor: token?.actor ?? character, token, character };
      const script = new AsyncFunction(...Object.keys(scope), `{${this.command}\n}`);
      return script(...Object.values(scope));
    }
  }

  class ChatMessage extends Authored {
    static FIELDS = "author content flavor speaker whisper blind rolls sound timestamp".split(" ");
    static CREATE_OPTIONS = [version.mode.name];

    /** A mode applies only where it is passed. Inline rolls in the content are rolled here. */
    static _preCreate(source, options) {
      const rolls = (source.rolls ?? []).map((roll) => (roll.class ? roll : JSON.parse(roll)));
      if (rolls.some((roll) => !roll.evaluated)) throw fault("a roll is not evaluated");
      if (/\[\[[^/].*?\]\]/.test(source.content)) throw fault("Foundry would roll this content");
      const { name, values } = version.mode;
      const mode = options[name] ?? values.public;
      if (!Object.values(values).includes(mode)) throw fault(`${mode} is not a ${name}`);
      const open = mode === values.public || mode === values.ic;
      return {
        author: game.user.id,
        speaker: {},
        ...source,
        rolls,
        whisper: open ? [] : game.users.filter((user) => user.isGM).map((user) => user.id),
        blind: mode === values.blind,
      };
    }

    get alias() {
      return this.speaker.alias ?? game.actors.get(this.speaker.actor)?.name ?? this.author.name;
    }

    get rolls() {
      return this._source.rolls.map(Roll.fromData);
    }
  }

  class Setting extends Document {
    static FIELDS = ["value"];
  }

  const types = { User, Actor, Macro, ChatMessage, Setting };
  const collections = {};
  const keep = (type, source) =>
    collections[type]._byId.set(source._id, strict(type, new types[type](source)));

  for (const type of Object.keys(types)) {
    collections[type] = strict(`The ${type} collection`, new Collection());
    for (const source of server.world.documents[type]) keep(type, source);
  }
  server.on("create", (type, source, userId) => {
    keep(type, source);
    Hooks.callAll(`create${type}`, collections[type].get(source._id), {}, userId);
  });
  server.on("update", (type, source, changes, userId) => {
    collections[type].get(source._id)._source = source;
    Hooks.callAll(`update${type}`, collections[type].get(source._id), changes, {}, userId);
  });
  server.on("delete", (type, id, userId) => {
    const gone = collections[type].get(id);
    collections[type]._byId.delete(id);
    Hooks.callAll(`delete${type}`, gone, {}, userId);
  });
  return { types, collections };
}
