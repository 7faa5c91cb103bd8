// Shows the time left to each `data-until`. The server's clock decides; these only display it.
import { signOfLife } from "./connection.js";
import { onUpdate } from "./updates.js";

let pulse;
let serverAhead = 0;
const expired = new WeakSet();

function secondsOnThisPage() {
  return performance.now() / 1000;
}

function show(element) {
  const left = Math.max(0, element.dataset.until - (secondsOnThisPage() + serverAhead));
  const whole = Math.ceil(Math.min(left, element.dataset.span ?? Infinity));
  const digits = element.querySelector("[data-digits]") ?? element;
  const clock = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  digits.textContent = digits.dataset.digits === "seconds" ? whole : clock;
  if (element.dataset.span) {
    element.style.setProperty("--left", left / element.dataset.span);
  }
  // The server waits to hear whether a player who ran out of time is here or was cut off.
  if (left === 0 && !expired.has(element)) {
    expired.add(element);
    signOfLife();
  }
}

function showAll() {
  const latest = document.getElementById("pulse");
  if (latest !== pulse) {
    pulse = latest;
    serverAhead = pulse.dataset.now - secondsOnThisPage();
  }
  document.querySelectorAll("[data-until]").forEach(show);
}

onUpdate(showAll);
setInterval(showAll, 250);
