import { beforeUpdate, brings, onUpdateOf } from "../live/updates.js";
import "./flags.js";

const MOST_LINES = 300;
const SPOKEN_KEPT = 20;
const form = document.getElementById("say");
const field = document.getElementById("say-text");
let atBottom = true;
let lastSent = "";

beforeUpdate((event) => {
  if (brings(event, "chat")) {
    const log = document.getElementById("chat");
    atBottom = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  }
});

// The oldest go first, but a big event's calls do not push out what members last said.
function trim(log) {
  const excess = log.children.length - MOST_LINES;
  if (excess > 0) {
    const kept = new Set([...log.querySelectorAll(".said")].slice(-SPOKEN_KEPT));
    const others = [...log.children].filter((line) => !kept.has(line));
    others.slice(0, excess).forEach((line) => line.remove());
  }
}

// Someone who has scrolled up to read is left where they are.
onUpdateOf("chat", () => {
  const log = document.getElementById("chat");
  if (atBottom) {
    trim(log);
    log.scrollTop = log.scrollHeight;
  }
});

// On the window, so that it runs after the message has been made from the field.
window.addEventListener("htmx:wsConfigSend", (event) => {
  if (event.target === form) {
    lastSent = field.value;
    field.value = "";
    const log = document.getElementById("chat");
    log.scrollTop = log.scrollHeight;
  }
});

// A refused line comes back to the field, so that nothing typed is lost.
document.addEventListener("htmx:wsAfterMessage", (event) => {
  if (brings(event, "notice") && !field.value) {
    field.value = lastSent;
  }
  // Once it has appeared, a later refusal is about something else.
  if (brings(event, "chat") && document.querySelector("#chat > .is-mine:last-child")) {
    lastSent = "";
  }
});
