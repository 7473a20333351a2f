/** The page's link to the world server. Everything crosses it as JSON. */
import { standin } from "./probe.js";

const waiting = new Map();
const channels = new Map();
let link;
let lastId = 0;

/** Handlers for what the server pushes, by kind. */
export const receivers = {
  reply({ id, result, error }) {
    const { resolve, reject } = waiting.get(id);
    waiting.delete(id);
    if (error) reject(new Error(error));
    else resolve(result);
  },
  emit({ channel, args }) {
    for (const listener of channels.get(channel) ?? []) listener(...args);
  },
  async query({ ticket, name, data, timeout }) {
    try {
      send("answer", { ticket, result: await CONFIG.queries[name](data, { timeout }) });
    } catch (error) {
      send("answer", { ticket, error: error.message });
    }
  },
};

export const send = (kind, body) => link.send(JSON.stringify({ kind, ...body }));

export function request(kind, body = {}) {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    send(kind, { id, ...body });
    waiting.set(id, { resolve, reject });
  });
}

/** Resolve with the world, and a function that lets through what was pushed while it loaded. */
export function connect() {
  link = new WebSocket(`${location.origin.replace("http", "ws")}/socket${location.search}`);
  const held = [];
  const receive = (message) => receivers[message.kind](message);
  let deliver = (message) => held.push(message);
  const release = () => {
    deliver = receive;
    held.forEach(receive);
  };
  return new Promise((resolve) => {
    link.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.kind === "world") resolve({ ...message, release });
      else deliver(message);
    };
  });
}

/** `game.socket`: a module's own channel, which reaches every other tab with the sender's id added. */
export const socket = {
  connected: true,
  on: (channel, listener) => channels.set(channel, [...(channels.get(channel) ?? []), listener]),
  emit: (channel, ...args) => send("emit", { channel, args }),
};

export async function query(user, name, data, { timeout } = {}) {
  if (!(name in CONFIG.queries)) throw new Error(`User query '${name}' is not registered`);
  if (user.isSelf && !standin.switches.self_query) throw new Error("A user cannot query itself");
  const answer = request("query", { user: user.id, name, data, timeout });
  if (!timeout) return answer;
  const late = new Promise((_, reject) => setTimeout(reject, timeout, new Error("operation has timed out")));
  return Promise.race([answer, late]);
}
