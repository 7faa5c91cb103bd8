// Playing by keys. They act only while the focus is on the table, so they never disturb typing.
import "../live/keep-place.js";
import { beforeUpdate } from "../live/updates.js";
import { moveCard } from "./arranging.js";
import { announce, form, myCards, onNewTable, pickedCard } from "./parts.js";
import { discard, pick, press } from "./picking.js";

const BUTTONS = { d: "draw", t: "take", p: "pass", k: "end-hand", s: "sort", n: "next-hand" };
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

let hadFocus = false;

function step(by, carrying) {
  const cards = myCards();
  const from = cards.includes(document.activeElement) ? document.activeElement : pickedCard();
  const place = from ? cards.indexOf(from) + by : Math.min(by, 0);
  if (carrying && from) {
    moveCard(from, place);
    announce(`Place ${myCards().indexOf(from) + 1} of ${cards.length}.`);
  } else {
    const card = cards.at(place % cards.length);
    card.focus();
    card.click();
  }
}

form.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog")) {
    return;
  }
  const card = event.target.matches(".held input") ? event.target : null;
  const button = BUTTONS[event.key.toLowerCase()];
  if (event.key in STEPS && myCards().length) {
    step(STEPS[event.key], event.shiftKey);
  } else if (event.repeat && (button || event.key === "Enter")) {
    // A key held too long must not make the next move as well.
  } else if (event.key === "Enter" && card) {
    (card.checked ? discard : pick)(card);
  } else if (button) {
    press(button);
    if (button === "end-hand") {
      pickedCard()?.focus();
    }
  } else {
    return;
  }
  event.preventDefault();
});

beforeUpdate(() => {
  hadFocus = form.contains(document.activeElement);
});

// The button just pressed is gone or disabled. The focus goes to the new card, or rests on the table.
onNewTable(() => {
  const focused = document.activeElement;
  if (hadFocus && (focused === document.body || focused === form || focused.disabled)) {
    (form.querySelector(".held__tag")?.parentElement.firstElementChild ?? form).focus({ preventScroll: true });
  }
});

form.focus({ preventScroll: true });
