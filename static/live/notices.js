// A notice lies over the page, so it goes when pressed, or after time enough to read it twice.
import { onUpdate } from "./updates.js";

const SHOWN_FOR_MS = 9000;
const notices = document.getElementById("notice");
const seen = new WeakSet();

function clear() {
  notices.replaceChildren();
}

notices.addEventListener("click", clear);
document.addEventListener("htmx:wsAfterSend", clear);

onUpdate(() => {
  for (const notice of notices.children) {
    if (!seen.has(notice)) {
      seen.add(notice);
      setTimeout(() => notice.remove(), SHOWN_FOR_MS);
    }
  }
});
