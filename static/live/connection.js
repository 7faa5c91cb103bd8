// Gives htmx its line to the server, and says so when the line is down.
import { serverNow } from "./clock.js";
import { Line } from "./line.js";
import { onUpdate } from "./updates.js";

// Not at once, or the banner would flash whenever the reader follows a link.
const BANNER_AFTER_MS = 300;
const banner = document.getElementById("offline");
const seatHeld = document.getElementById("seat-held");
const pressKept = document.getElementById("press-kept");
let line;
let heardAt;

htmx.createWebSocket = (url) => {
  line = new Line(url);
  line.addEventListener("lost", () => setTimeout(showBanner, BANNER_AFTER_MS));
  return line;
};

/** Tell the server that somebody is still here. */
export function signOfLife() {
  line?.signOfLife();
}

function showBanner() {
  if (line.readyState === line.OPEN) {
    return;
  }
  const heldFor = document.querySelector("[data-held-for]")?.dataset.heldFor;
  seatHeld.hidden = !heldFor;
  if (heldFor) {
    seatHeld.firstElementChild.dataset.until = heardAt + Number(heldFor);
  }
  pressKept.hidden &&= line.outbox.messages.length === 0;
  banner.hidden = false;
}

onUpdate(() => {
  heardAt = serverNow();
  if (!banner.hidden) {
    banner.hidden = pressKept.hidden = true;
    delete seatHeld.firstElementChild.dataset.until;
  }
});

// htmx may leave out the button that was pressed, and adds headers that the server has no use for.
document.addEventListener("htmx:wsConfigSend", (event) => {
  const submit = event.detail.triggeringEvent;
  submit.preventDefault();
  pressKept.hidden &&= banner.hidden;
  const fields = new FormData(event.target);
  fields.delete("csrfmiddlewaretoken");
  if (submit.submitter?.name) {
    fields.set(submit.submitter.name, submit.submitter.value);
  }
  event.detail.messageBody = JSON.stringify(Object.fromEntries(fields));
});
