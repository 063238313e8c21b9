// Starts one tab: builds Foundry's globals, loads the module, and fires the hooks in order.
import { ApplicationV2, instances } from "./application.js";
import { Roll, terms } from "./dice.js";
import { makeDiceSoNice } from "./dice-so-nice.js";
import { makeDocuments } from "./documents.js";
import { makeHooks } from "./hooks.js";
import { element } from "./html.js";
import { makeInterface } from "./interface.js";
import { connect } from "./server.js";
import { makeSettings } from "./settings.js";
import { fault, strict } from "./strict.js";

function makeLocalization(translations) {
  const find = (key) => key.split(".").reduce((branch, part) => branch?.[part], translations);
  const localize = (key) => {
    if (typeof find(key) !== "string") throw fault(`${key} has no translation`);
    return find(key);
  };
  const format = (key, data = {}) =>
    localize(key).replace(/{([^}]+)}/g, (_, name) => {
      if (!(name in data)) throw fault(`${key} needs ${name}`);
      return data[name];
    });
  return strict("game.i18n", { has: (key) => typeof find(key) === "string", localize, format });
}

const userId = new URLSearchParams(location.search).get("user");
const server = await connect(userId);
const { manifest, ...world } = server.world;
const version = (await import(`./v${world.generation}.js`)).default;
const inModule = (path) => `/modules/${manifest.id}/${path}`;
const english = manifest.languages.find(({ lang }) => lang === "en");
const translations = await (await fetch(inModule(english.path))).json();

globalThis.Hooks = makeHooks(version, manifest.id);
const { types, collections } = makeDocuments(server, version);
const menus = [];
const controlled = [];
const modules = new Map([[manifest.id, { flags: {}, ...manifest, active: true }]]);

/** What tests may reach for, and a module may not. */
globalThis.host = {
  thrown: [],
  throwers: [],
  disconnect: server.disconnect,
  reconnect: server.reconnect,
  lag: server.lag,
  endLag: server.endLag,
  select(names) {
    const token = (name) => strict("Token", { name, actor: game.actors.getName(name) ?? null });
    controlled.splice(0, Infinity, ...names.map(token));
  },
  runScript: (command) => new types.Macro({ type: "script", command }).execute(),
  setMode: (mode) => game.settings.set("core", version.mode.name, version.mode.values[mode]),
};

Object.assign(globalThis, {
  Roll: strict("Roll", Roll),
  ChatMessage: strict("ChatMessage", types.ChatMessage),
  Macro: strict("Macro", types.Macro),
  CONFIG: strict("CONFIG", { sounds: strict("CONFIG.sounds", { dice: "sounds/dice.wav" }) }),
  // With the canvas turned off in Foundry's settings, it has no layers.
  canvas: strict("canvas", {
    tokens: world.canvas ? strict("canvas.tokens", { controlled }) : undefined,
  }),
  foundry: strict("foundry", {
    applications: strict("applications", {
      api: strict("applications.api", { ApplicationV2 }),
      instances,
    }),
    dice: strict("foundry.dice", { Roll, terms: strict("foundry.dice.terms", terms) }),
  }),
  game: strict("game", {
    ready: false,
    release: strict("game.release", { generation: version.generation }),
    world: strict("game.world", { id: world.id }),
    system: strict("game.system", { id: world.system }),
    modules: strict("game.modules", { get: (id) => modules.get(id) }),
    i18n: makeLocalization(translations),
    settings: makeSettings(server, collections.Setting, version, menus),
    socket: server.socketFor(manifest),
    dice3d: world.diceSoNice ? makeDiceSoNice(host) : undefined,
    // These exist only from `setup` on.
    ...Object.fromEntries(["user", "users", "actors", "macros", "messages"].map((key) => [key])),
  }),
});

for (const path of manifest.styles) {
  document.head.append(element("link", { rel: "stylesheet", href: inModule(path) }));
}
for (const path of manifest.esmodules) await import(inModule(path));

Hooks.callAll("init");
Hooks.callAll("i18nInit");
Object.assign(game, {
  user: collections.User.get(userId),
  users: collections.User,
  actors: collections.Actor,
  macros: collections.Macro,
  messages: collections.ChatMessage,
});
Hooks.callAll("setup");
globalThis.ui = makeInterface(version, menus);
server.on("userConnected", (id, here) => Hooks.callAll("userConnected", game.users.get(id), here));
game.ready = true;
server.catchUp();
Hooks.callAll("ready");
