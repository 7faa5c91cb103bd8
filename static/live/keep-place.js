// An update replaces whole regions. This puts back the reader's focus and scrolling.
import { beforeUpdate, onUpdate } from "./updates.js";

let focused;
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
});

function successor(element) {
  return element?.id && !element.isConnected ? document.getElementById(element.id) : null;
}

onUpdate(() => {
  successor(focused)?.focus({ preventScroll: true });
  for (const place of scrolled.values()) {
    const element = successor(place.target);
    if (element) {
      element.scrollTo(place.left, place.top);
      place.target = element;
    }
  }
});
