// Presses that the server has not yet given a receipt for. Each new connection is sent them again.
const RECEIPT = /<!--received (\w+)-->/g;
const LONGEST_MESSAGE = 4096;

export class Outbox {
  #waiting = new Map();

  get messages() {
    return [...this.#waiting.values()];
  }

  /** Returns the message with the name that its receipt will carry. */
  add(message) {
    const press = crypto.getRandomValues(new Uint32Array(2)).join("x");
    const named = JSON.stringify({ ...JSON.parse(message), press });
    // One that is too long is refused unread, so it would never get a receipt.
    if (new Blob([named]).size <= LONGEST_MESSAGE) {
      this.#waiting.set(press, named);
    }
    return named;
  }

  /** Returns the rest of what the server sent. */
  takeReceiptsFrom(html) {
    for (const [, press] of html.matchAll(RECEIPT)) {
      this.#waiting.delete(press);
    }
    return html.replace(RECEIPT, "");
  }
}
