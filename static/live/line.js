// What htmx takes for the page's WebSocket. It never closes: behind it, sockets are opened as
// often as needed, and polls carry the messages whenever no socket does.
// Each new socket or run of polls begins with the whole state.
import { Outbox } from "./outbox.js";
import { Polls } from "./polls.js";

const TURNED_AWAY = [4401, 4403];
const HEARTBEAT_ANSWER = "here";
// The server beats every five seconds.
const OVERDUE_MS = 7000;
const SILENCE_MS = 12000;
const RECEIPT_WITHIN_MS = 3000;
const POLL_AFTER_MS = 2500;
const LOOK_FOR_A_SOCKET_MS = 30000;

export class Line extends EventTarget {
  OPEN = WebSocket.OPEN;
  readyState = WebSocket.CONNECTING;
  outbox = new Outbox();
  #url;
  #socket;
  #socketHasSpoken = false;
  #polls;
  #heardAt = Date.now();
  #socketTimer;
  #pollTimer;

  constructor(url) {
    super();
    this.#url = url;
    this.#openSocket();
    this.#pollIn(POLL_AFTER_MS);
    setInterval(() => this.#distrustAfter(SILENCE_MS), 1000);
    // A tablet that has slept may hold a socket that looks open and is dead.
    document.addEventListener("visibilitychange", () => this.#distrustAfter(OVERDUE_MS));
    addEventListener("pageshow", () => this.#distrustAfter(OVERDUE_MS));
    addEventListener("offline", () => this.#distrustAfter(-1));
    addEventListener("online", () => this.#socketHasSpoken || this.#openSocket());
  }

  send(message) {
    this.#carrier.send(this.outbox.add(message));
    const [socket, heardAt] = [this.#socket, this.#heardAt];
    const isUnanswered = () => socket === this.#socket && heardAt === this.#heardAt && this.outbox.messages.length;
    setTimeout(() => isUnanswered() && this.#distrustAfter(-1), RECEIPT_WITHIN_MS);
  }

  get #carrier() {
    return this.#socketHasSpoken ? this.#socket : this.#polls;
  }

  #sendAgain() {
    this.outbox.messages.forEach((message) => this.#carrier.send(message));
  }

  /** A poll is a sign of life by itself. */
  signOfLife() {
    if (this.#socketHasSpoken) {
      this.#socket.send(HEARTBEAT_ANSWER);
    }
  }

  #openSocket() {
    this.#dropSocket();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => this.#heardFromSocket(data);
    this.#socket.onclose = ({ code }) => (TURNED_AWAY.includes(code) ? reload() : this.#retry());
    // Some proxies neither connect a socket nor refuse it.
    this.#socketTimer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #dropSocket() {
    clearTimeout(this.#socketTimer);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#socketHasSpoken = false;
  }

  #retry() {
    // A socket that was working gets one more chance. One that never spoke may be blocked.
    const patience = this.#socketHasSpoken ? POLL_AFTER_MS : 0;
    this.#dropSocket();
    const pollsWork = this.#polls && this.readyState === this.OPEN;
    if (!pollsWork) {
      this.#lost();
      this.#pollIn(patience);
    }
    // Otherwise the wait stays short, because twenty seconds away is a boot.
    const wait = pollsWork ? LOOK_FOR_A_SOCKET_MS : 500 + Math.random() * 1500;
    this.#socketTimer = setTimeout(() => this.#openSocket(), wait);
  }

  #distrustAfter(quiet) {
    if (this.#socketHasSpoken && Date.now() - this.#heardAt > quiet) {
      this.#retry();
    }
  }

  #pollIn(milliseconds) {
    const listener = { heard: (html) => this.#heard(html), lost: () => this.#lost(), turnedAway: reload };
    clearTimeout(this.#pollTimer);
    this.#pollTimer = setTimeout(() => {
      if (!this.#polls) {
        this.#polls = new Polls(listener);
        this.#sendAgain();
      }
    }, milliseconds);
  }

  #heardFromSocket(html) {
    if (!this.#socketHasSpoken) {
      this.#socketHasSpoken = true;
      clearTimeout(this.#socketTimer);
      clearTimeout(this.#pollTimer);
      this.#polls?.stop();
      this.#polls = null;
      this.#sendAgain();
    }
    this.#heard(html);
    if (html.includes('id="pulse"')) {
      this.signOfLife();
    }
  }

  #heard(html) {
    this.#heardAt = Date.now();
    const data = this.outbox.takeReceiptFrom(html);
    if (data) {
      this.dispatchEvent(new MessageEvent("message", { data }));
    }
    if (this.readyState !== this.OPEN) {
      this.readyState = this.OPEN;
      // This has htmx send whatever was pressed in the meantime.
      this.onopen(new Event("open"));
    }
  }

  #lost() {
    this.readyState = WebSocket.CONNECTING;
    this.dispatchEvent(new Event("lost"));
  }
}

function reload() {
  location.replace(location.pathname + location.search);
}
