// The page's connection to the table. It notices when that has died, finds out why, and mends it.
const SILENCE_MS = 5000; // the table sends something every two seconds
const PING_TIMEOUT_MS = 3500;
const PINGS_UNTIL_UNREACHABLE = 6;
// How often the table is looked for, in each state in which it is.
const RETRY_MS = { opening: 800, reconnecting: 800, unreachable: 1200, closed: 3000 };

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const address = (path) => new URL(path, import.meta.url).href;

// Its `state` is "opening", "open", "reconnecting" or "unreachable". Or else it says why there is
// no table: the link is "old", the host has "closed" it, or the guest is "gone" or "displaced".
export class TableSocket {
  state = "opening";
  #tab = newId();
  #socket = null;
  #timer = null;
  #pings = 0;

  constructor(onUpdate, onState) {
    Object.assign(this, { onUpdate, onState });
    // A phone that was locked has a socket that looks open, and may not be.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && !["gone", "old"].includes(this.state)) this.reopen();
    });
    if (!document.hidden) this.#open();
  }

  send(message) {
    if (this.state === "open") this.#socket.send(JSON.stringify(message));
  }

  reopen() {
    this.#drop(this.state in RETRY_MS ? this.state : "opening");
    this.#ping();
  }

  #enter(state) {
    if (state !== this.state) this.onState((this.state = state));
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  #drop(state) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#enter(state);
  }

  #retry() {
    const wasOpen = this.state === "open";
    this.#drop(wasOpen || this.state === "opening" ? "reconnecting" : this.state);
    this.#after(wasOpen ? 0 : RETRY_MS[this.state], () => this.#ping());
  }

  // Pings overlap, so that one which was lost doesn't hold up the next. A hidden tab waits until
  // it is looked at, since its seat may be in use on another.
  async #ping() {
    if (document.hidden) return;
    if (this.state !== "closed" && ++this.#pings > 1) {
      this.#enter(this.#pings > PINGS_UNTIL_UNREACHABLE ? "unreachable" : "reconnecting");
    }
    this.#after(RETRY_MS[this.state], () => this.#ping());
    const request = new AbortController();
    setTimeout(() => request.abort(), PING_TIMEOUT_MS);
    const reply = await fetch(address(`ping?${newId()}`), { signal: request.signal }).catch(() => {});
    if (this.#socket || document.hidden || !(this.state in RETRY_MS)) return;
    if (reply?.ok) this.#open();
    else if (reply?.status === 404) this.#drop("old");
  }

  #open() {
    this.#socket = new WebSocket(address(`socket?tab=${this.#tab}`).replace(/^http/, "ws"));
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#retry();
    this.#after(SILENCE_MS, () => this.#retry());
  }

  #receive(update) {
    this.#after(SILENCE_MS, () => this.#retry());
    this.onUpdate(update);
    if (update.parts) {
      this.#pings = 0;
      this.#enter("open");
    }
    if (update.closed) this.#drop(update.closed);
    if (update.closed === "closed") this.#retry();
  }
}
