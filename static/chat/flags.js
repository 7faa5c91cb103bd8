// The flags that report a line share one stop of the Tab key, and the arrows move between them.
// Otherwise sixty of them would stand between the log and the box that a member writes in.
import { onUpdateOf } from "../live/updates.js";

const STEPS = { ArrowUp: -1, ArrowDown: 1 };
const ON_OTHERS_LINES = `.said:not([data-players="${document.body.dataset.me}"]) .said__flag`;

function flags() {
  return [...document.querySelectorAll(ON_OTHERS_LINES)];
}

function keepOneStop() {
  const all = flags();
  const stop = all.includes(document.activeElement) ? document.activeElement : all.at(-1);
  for (const flag of all) {
    flag.tabIndex = flag === stop ? 0 : -1;
  }
}

onUpdateOf("chat", keepOneStop);

document.addEventListener("keydown", (event) => {
  if (event.key in STEPS && event.target.matches(".said__flag")) {
    event.preventDefault();
    const all = flags();
    all[all.indexOf(event.target) + STEPS[event.key]]?.focus();
    keepOneStop();
  }
});
