// The socket's work by POST, for a network that blocks WebSockets.
const GIVE_UP_AFTER_MS = 8000;
const RETRY_MS = 1000;
// A redirect, which leads to the sign-in page, has the status 0.
const TURNED_AWAY = [0, 403, 404];

export class Polls {
  #listener;
  #cursor = "";
  #unsent = [];
  #stopped = false;
  #hurry = () => {};

  constructor(listener) {
    this.#listener = listener;
    this.#run();
  }

  send(message) {
    this.#unsent.push(message);
    this.#hurry();
  }

  stop() {
    this.#stopped = true;
  }

  async #run() {
    while (!this.#stopped) {
      const answered = await this.#poll();
      if (!answered || this.#unsent.length === 0) {
        await this.#wait(answered ? document.body.dataset.pollSeconds * 1000 : RETRY_MS);
      }
    }
  }

  #wait(milliseconds) {
    return new Promise((resolve) => {
      this.#hurry = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  async #poll() {
    const message = this.#unsent.shift();
    const answer = await this.#ask(message).catch(() => null);
    if (this.#stopped) {
      return false;
    }
    if (answer) {
      this.#cursor = answer.cursor;
      this.#listener.heard(answer.html);
    } else {
      // It may have arrived after all, and then the server knows it by its name.
      this.#unsent.unshift(...(message ? [message] : []));
      this.#listener.lost();
    }
    return Boolean(answer);
  }

  async #ask(message) {
    const body = new URLSearchParams(new FormData(document.getElementById("post")));
    body.set("cursor", this.#cursor);
    if (message) {
      body.set("message", message);
    }
    const signal = AbortSignal.timeout?.(GIVE_UP_AFTER_MS);
    const options = { method: "POST", body, redirect: "manual", signal };
    const response = await fetch(document.body.dataset.poll, options);
    if (TURNED_AWAY.includes(response.status)) {
      this.#listener.turnedAway();
    }
    // Asking again would not make an oversized message fit, and would hold up the rest.
    if (message && [400, 413].includes(response.status)) {
      return this.#ask();
    }
    return response.ok ? response.json() : null;
  }
}
