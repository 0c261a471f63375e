// The page's connection to the table. It notices when that has died, finds out why, and mends it.
const SILENCE_MS = 5000; // the table sends something every two seconds
const RETRY_MS = 800;
const GENTLE_RETRY_MS = 3000;
const PING_TIMEOUT_MS = 3500;
const PINGS_UNTIL_UNREACHABLE = 6;
const PINGS_UNTIL_GENTLE = 150;

export const newId = () => Math.random().toString(36).slice(2);
const address = (path) => new URL(path, import.meta.url).href;

// What all of this browser's tabs share. Reading it throws where cookies are blocked.
export const stored = (() => {
  try {
    return localStorage ?? {};
  } catch {
    return {};
  }
})();

// `onState` is told "opening", "open", "reconnecting" or "unreachable". Or else it is told why there
// is no table: the link is "old", the host has "closed" it, the guest is "gone" or "displaced".
export class TableSocket {
  #tab = newId();
  #socket = null;
  #timer = null;
  #pings = 0;
  state = "opening";

  constructor(onUpdate, onState) {
    Object.assign(this, { onUpdate, onState });
    // A phone that was locked has a socket that looks open, and may not be.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && !["gone", "old"].includes(this.state)) this.reconnect();
    });
    if (!document.hidden) this.#open();
  }

  send(message) {
    if (this.state === "open") this.#socket.send(JSON.stringify(message));
  }

  reconnect() {
    this.#drop(["closed", "unreachable"].includes(this.state) ? this.state : "reconnecting");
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

  // Pings overlap, so that one which was lost doesn't hold up the next. A hidden tab waits until
  // it is looked at, since its seat may be in use on another.
  async #ping() {
    if (document.hidden) return;
    const isGentle = this.state === "closed" || ++this.#pings > PINGS_UNTIL_GENTLE;
    this.#after(isGentle ? GENTLE_RETRY_MS : RETRY_MS, () => this.#ping());
    if (this.#pings > PINGS_UNTIL_UNREACHABLE && this.state !== "closed") this.#enter("unreachable");
    const request = new AbortController();
    setTimeout(() => request.abort(), PING_TIMEOUT_MS);
    const reply = await fetch(address(`ping?${newId()}`), { signal: request.signal }).catch(() => null);
    const isStillWanted = ["reconnecting", "unreachable", "closed"].includes(this.state);
    if (!isStillWanted || this.#socket || document.hidden) return;
    if (reply?.ok) this.#open();
    else if (reply?.status === 404) this.#drop("old");
  }

  #open() {
    stored.lastTab = this.#tab;
    this.#socket = new WebSocket(address("socket").replace(/^http/, "ws"));
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#retry(this.state === "open" ? 0 : RETRY_MS);
    this.#after(SILENCE_MS, () => this.reconnect());
  }

  #retry(milliseconds) {
    this.#drop(["open", "opening"].includes(this.state) ? "reconnecting" : this.state);
    this.#after(milliseconds, () => this.#ping());
  }

  #receive(update) {
    this.#after(SILENCE_MS, () => this.reconnect());
    if (update.closed === "displaced" && stored.lastTab === this.#tab) {
      this.#retry(0); // by a socket that this tab had given up on
    } else if (update.closed) {
      this.#drop(update.closed);
      if (update.closed === "closed") this.#retry(GENTLE_RETRY_MS);
    } else {
      this.onUpdate(update);
      if (update.parts) {
        this.#pings = 0;
        this.#enter("open");
      }
    }
  }
}
