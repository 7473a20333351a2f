/**
 * Messages between tabs, over the module's own channel of Foundry's socket. Unlike a query, a message reaches
 * every tab of every user, and the server says who sent it.
 */

const CHANNEL = "module.mischia";

/** @type {Map<string, (body: any, sender: User) => void>} */
const listeners = new Map();

/**
 * @param {{kind: string, body: unknown}} message
 * @param {string} senderId
 */
function deliver(message, senderId) {
  const sender = game.users.get(senderId);
  if (sender) listeners.get(message?.kind)?.(message.body ?? {}, sender);
}

export const openChannel = () => game.socket.on(CHANNEL, deliver);

/**
 * Tells every tab, this one too.
 * @param {string} kind
 * @param {object} [body] Plain JSON.
 */
export function announce(kind, body = {}) {
  game.socket.emit(CHANNEL, { kind, body });
  deliver({ kind, body }, game.user.id);
}

/**
 * @param {string} kind
 * @param {(body: any, sender: User) => void} listener
 */
export const hear = (kind, listener) => void listeners.set(kind, listener);

/**
 * @param {string} kind
 * @param {(body: any) => void} listener
 */
export const hearGM = (kind, listener) => hear(kind, (body, sender) => sender.isGM && listener(body));
