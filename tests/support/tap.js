/** A module that loads before Mischia and listens on its wires, so that tests can wait for it and cut it off. */

const sockets = new Set();

globalThis.tap = {
  /** The frames sent to the service, in base 64. */
  frames: [],
  traffic: 0,
  /** Called with "sending" or "received" and the frame as text. If it returns true, the link drops there. */
  cuts: () => false,
  state: () => [tap.traffic, [...sockets].some((socket) => socket.unanswered > 0)],
};

globalThis.WebSocket = class extends WebSocket {
  unanswered = 0;

  constructor(...args) {
    super(...args);
    sockets.add(this);
    this.addEventListener("close", () => sockets.delete(this));
    this.addEventListener("message", (event) => {
      if (typeof event.data === "string") return;
      this.unanswered--;
      if (this.#cut("received", event.data)) event.stopImmediatePropagation();
    });
  }

  #cut(when, data) {
    tap.traffic++;
    const cut = tap.cuts(when, new TextDecoder().decode(data));
    if (cut) super.close();
    return cut;
  }

  close() {
    sockets.delete(this);
    super.close();
  }

  send(data) {
    if (typeof data === "string") return super.send(data);
    this.unanswered++;
    const bytes = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
    tap.frames.push(btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
    if (!this.#cut("sending", data)) super.send(data);
  }
};

const { emit } = game.socket;
game.socket.emit = (channel, message) => {
  tap.traffic++;
  if (message.kind === "error") standin.errors.push(`Mischia caught: ${message.body.cause}`);
  emit(channel, message);
};
