// This tab's connection to the world's server, which server.py plays.
import { fault, only, strict } from "./strict.js";

export async function connect(user) {
  let listeners = [];
  const replies = new Map();
  const fire = (name, ...args) => {
    for (const each of listeners) if (each.name === name) each.listener(...args);
  };
  const on = (name, listener) => void listeners.push({ name, listener });
  const unsent = [];
  /** Foundry keeps what it hears while a world loads, and applies it just before `ready`. */
  let early = [];
  const catchUp = () => {
    for (const { name, args } of early) fire(name, ...args);
    early = null;
  };
  /** What a slow link has yet to deliver. */
  let delayed = null;
  const lag = async () => {
    // Replies come in order, so none to an earlier request is held back.
    if (socket.readyState === WebSocket.OPEN) await request("ping");
    delayed = [];
  };
  const endLag = () => {
    const frames = delayed;
    delayed = null;
    for (const frame of frames) receive(frame);
  };
  const receive = ({ name, args }) => {
    if (delayed) delayed.push({ name, args });
    else if (early && name !== "world" && name !== "reply") early.push({ name, args });
    else fire(name, ...args);
  };
  let lastRequest = 0;
  let socket;

  /** Like Socket.IO, it sends what piled up, and hears nothing of what it missed. */
  function connect() {
    socket = new WebSocket(`ws://${location.host}/socket?user=${user}`);
    socket.onopen = () => {
      for (const text of unsent.splice(0)) socket.send(text);
      fire("connect");
    };
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = () => fire("disconnect");
  }
  connect();
  on("reply", (request, result, error) => replies.get(request)(result, error));

  const request = (action, details) =>
    new Promise((resolve, reject) => {
      replies.set(++lastRequest, (result, error) =>
        error ? reject(new Error(error)) : resolve(result),
      );
      const text = JSON.stringify({ action, request: lastRequest, ...details });
      if (socket.readyState === WebSocket.OPEN) socket.send(text);
      else unsent.push(text);
    });

  /** `game.socket`. The server relays a module's messages only if its manifest asks for that. */
  const socketFor = (manifest) => {
    const channel = manifest.socket && `module.${manifest.id}`;
    return strict("game.socket", {
      get connected() {
        return socket.readyState === WebSocket.OPEN;
      },
      on(name, listener) {
        if (![channel, "connect", "disconnect"].includes(name)) throw fault(`nobody sends ${name}`);
        on(name, listener);
      },
      off(name, listener) {
        listeners = listeners.filter((each) => each.name !== name || each.listener !== listener);
      },
      emit(name, data, options) {
        if (name !== channel) throw fault(`the server does not relay ${name}`);
        only("game.socket.emit", options, ["recipients"]);
        void request("relay", { name, data, recipients: options?.recipients });
      },
    });
  };

  const world = await new Promise((resolve) => on("world", resolve));
  const activeUsers = new Set(world.active);
  on("userConnected", (id, here) => (here ? activeUsers.add(id) : activeUsers.delete(id)));
  return {
    world,
    activeUsers,
    on,
    request,
    socketFor,
    lag,
    endLag,
    catchUp,
    reconnect: connect,
    disconnect: () => socket.close(),
  };
}
