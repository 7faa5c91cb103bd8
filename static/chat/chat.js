import { brings, onUpdateOf } from "../live/updates.js";
import "./flags.js";

const MOST_LINES = 300;
const SPOKEN_KEPT = 20;
const form = document.getElementById("say");
const field = document.getElementById("say-text");
const currentLog = () => document.getElementById("chat");
let isFollowing = true;
let followedTo = 0;
let lastSent = "";

export function showTheNewest() {
  const log = currentLog();
  log.scrollTop = log.scrollHeight;
  [isFollowing, followedTo] = [true, log.scrollTop];
}

// Only scrolling up stops the following. A turned tablet or a banner moves the end away too.
function noteScrolling({ target }) {
  if (target.id === "chat") {
    const isAtTheEnd = target.scrollHeight - target.scrollTop - target.clientHeight < 40;
    isFollowing = isAtTheEnd || (isFollowing && target.scrollTop >= followedTo);
    followedTo = target.scrollTop;
  }
}

document.addEventListener("scroll", noteScrolling, { capture: true });
new ResizeObserver(() => isFollowing && showTheNewest()).observe(currentLog().parentElement);

// The oldest go first, but a big event's calls do not push out what members last said.
function trim(log) {
  const excess = log.children.length - MOST_LINES;
  if (excess > 0) {
    const kept = new Set([...log.querySelectorAll(".said")].slice(-SPOKEN_KEPT));
    const others = [...log.children].filter((line) => !kept.has(line));
    others.slice(0, excess).forEach((line) => line.remove());
  }
}

onUpdateOf("chat", () => {
  if (isFollowing) {
    trim(currentLog());
    showTheNewest();
  }
});

// On the window, so that it runs after the message has been made from the field.
window.addEventListener("htmx:wsConfigSend", (event) => {
  if (event.target === form) {
    lastSent = field.value;
    field.value = "";
    showTheNewest();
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
