/** The connection to the rules service. It queues nothing and sends nothing twice. */
import { io } from "socket.io-client";
import declared from "../declared.json";
import { explain } from "../words.js";
import { parseAddress } from "./address.js";
import { pack, parser, wellFormed } from "./parser.js";

export const PROTOCOL = declared.protocol;

const CONNECT_MS = 5000;
const PROBE_MS = 1500;
const CALL_MS = 20_000;
const RETRY_MS = { first: 100, most: 2000, refused: 10_000 };

/**
 * @typedef {"connecting" | "ok" | "down" | "bad_address" | "wrong_key" | "versions_apart" | "closed"} Status
 * @typedef {Exclude<Status, "ok" | "connecting"> | "timeout" | "too_large" | "unsendable"} Cause
 * @typedef {{kind: "hello", protocol: number, version: string, max_bytes: number}} Hello
 */

export class LinkError extends Error {
  /** @param {Cause} cause */
  constructor(cause) {
    super(explain(cause, "en"));
    this.name = "LinkError";
    /** @type {Cause} */
    this.cause = cause;
  }
}

export class Link {
  /** @type {Status} */
  status = "connecting";
  /** @type {Hello | null} What the service last said of itself. */
  hello = null;

  #url;
  #auth;
  #wary;
  /** @type {(view: any) => void} */
  #seeView = () => {};
  /** @type {import("socket.io-client").Socket | null} */
  #socket = null;
  /** @type {Set<(status: Status) => void>} */
  #listeners = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} The deadline of an attempt, or the pause before one. */
  #timer;
  #failures = 0;

  /**
   * Starts to connect, and keeps trying until it is closed.
   * A `wary` link makes sure that it is alive whenever its tab comes back, as after a phone's sleep.
   * @param {{address: string, key?: string, auth?: object, wary?: boolean}} service `auth` stands for the key.
   */
  constructor({ address, key, auth, wary = false }) {
    this.#url = parseAddress(address);
    this.#auth = /** @type {object} */ (wellFormed(auth ?? { key: String(key ?? "").trim() }));
    this.#wary = wary;
    globalThis.document?.addEventListener("visibilitychange", this.#wake);
    queueMicrotask(() => this.#connect());
  }

  get connected() {
    return this.status === "ok";
  }

  /**
   * Listens for every change of status, and returns the function that stops listening.
   * @param {(status: Status) => void} listener
   */
  onStatus(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @param {(view: any) => void} listener For the views that the service sends the page unasked. */
  onView(listener) {
    this.#seeView = listener;
  }

  /**
   * The status, once the first attempt has ended.
   * @returns {Promise<Exclude<Status, "connecting">>}
   */
  async settled() {
    while (this.status === "connecting") {
      await new Promise((resolve) => {
        const stop = this.onStatus(() => resolve(stop()));
      });
    }
    return this.status;
  }

  /**
   * Sends one request and returns its reply, of whatever kind. Rejects with a LinkError.
   * @param {string} event
   * @param {unknown} [request]
   * @param {{timeout?: number}} [options] In milliseconds.
   * @returns {Promise<any>}
   */
  async call(event, request = null, { timeout = CALL_MS } = {}) {
    const socket = this.#socket;
    if (this.status !== "ok") throw new LinkError(this.status === "connecting" ? "down" : this.status);
    if (!socket || !this.hello) throw new LinkError("down");
    const plain = sendable(request, this.hello.max_bytes);
    try {
      return await socket.timeout(timeout).emitWithAck(event, plain);
    } catch {
      throw new LinkError(socket.connected ? "timeout" : "down");
    }
  }

  close() {
    globalThis.document?.removeEventListener("visibilitychange", this.#wake);
    this.#hangUp();
    this.#become("closed");
  }

  /** A hidden tab's timers crawl, so do not wait for one when the tab comes back. */
  #wake = () => {
    const socket = this.#socket;
    if (document.hidden) return;
    if (!socket) this.#connect();
    else if (this.#wary && this.connected)
      this.call("hello", null, { timeout: PROBE_MS }).catch(
        () => socket === this.#socket && this.#fail("down"),
      );
  };

  /** Each attempt has a socket of its own, so nothing buffered in an old one can arrive late. */
  #connect() {
    if (this.status === "closed") return;
    if (!this.#url) return this.#become("bad_address");
    this.#hangUp();
    const socket = io(this.#url.origin, {
      path: `${this.#url.pathname}socket.io/`,
      transports: ["websocket"],
      auth: this.#auth,
      parser,
      forceNew: true,
      reconnection: false,
    });
    this.#socket = socket;
    this.#timer = setTimeout(() => this.#fail("down"), CONNECT_MS);
    socket.on("connect", () =>
      socket.emit("hello", null, (/** @type {Hello} */ hello) => this.#greet(hello)),
    );
    socket.on("connect_error", (/** @type {Error & {data?: {code?: string}}} */ error) =>
      this.#fail(error.data?.code === "wrong_key" ? "wrong_key" : "down"),
    );
    socket.on("view", (view) => this.#seeView(view));
    socket.on("disconnect", () => this.#fail("down"));
  }

  /** @param {Hello} hello */
  #greet(hello) {
    this.hello = hello;
    if (hello?.protocol !== PROTOCOL) return this.#fail("versions_apart");
    clearTimeout(this.#timer);
    this.#failures = 0;
    this.#become("ok");
  }

  /** @param {Status} status */
  #fail(status) {
    this.#hangUp();
    const pause = Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.most);
    this.#timer = setTimeout(() => this.#connect(), status === "down" ? pause : RETRY_MS.refused);
    this.#become(status);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#socket?.off().disconnect();
    this.#socket = null;
  }

  /** @param {Status} status */
  #become(status) {
    if (status === this.status) return;
    this.status = status;
    for (const listener of [...this.#listeners]) {
      try {
        listener(status);
      } catch (error) {
        reportError(error);
      }
    }
  }
}

/**
 * @param {unknown} request
 * @param {number} maxBytes
 */
function sendable(request, maxBytes) {
  let plain;
  let size;
  try {
    plain = wellFormed(request);
    size = pack({ data: [plain] }).length - pack({ data: [] }).length; // As deep as it will lie in a packet.
  } catch {
    throw new LinkError("unsendable");
  }
  if (size > maxBytes) throw new LinkError("too_large");
  return plain;
}
