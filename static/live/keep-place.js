// An update replaces whole regions. This puts back the reader's focus, scrolling and picked card.
import { beforeUpdate, onUpdate } from "./updates.js";

let focused;
let picked;
const scrolled = new Map();

document.addEventListener(
  "scroll",
  ({ target }) => {
    if (target.id) {
      scrolled.set(target.id, { target, left: target.scrollLeft, top: target.scrollTop });
    }
  },
  { capture: true, passive: true },
);

beforeUpdate(() => {
  focused = document.activeElement;
  picked = document.querySelector("input[type=radio]:checked");
});

function successor(element) {
  return element?.id && !element.isConnected ? document.getElementById(element.id) : null;
}

onUpdate(() => {
  const radio = successor(picked);
  if (radio && !radio.disabled) {
    radio.checked = true;
  }
  successor(focused)?.focus({ preventScroll: true });
  for (const place of scrolled.values()) {
    const element = successor(place.target);
    if (element) {
      element.scrollTo(place.left, place.top);
      place.target = element;
    }
  }
});
