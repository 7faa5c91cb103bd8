// Marks the reader's path through the bracket: so far, and onward if they keep winning.
import { onUpdate } from "../live/updates.js";

function next(slot) {
  return document.getElementById(`match-${slot.dataset.feeds}`);
}

onUpdate(() => {
  for (const row of document.querySelectorAll(`.box__row[data-players="${document.body.dataset.me}"]`)) {
    const slot = row.closest(".slot");
    slot.classList.add("slot--path");
    if (row.classList.contains("box__row--won")) {
      slot.classList.add("slot--won");
    } else if (!row.classList.contains("box__row--out")) {
      slot.classList.add("slot--now");
      for (let ahead = next(slot); ahead; ahead = next(ahead)) {
        ahead.classList.add("slot--ahead");
      }
    }
  }
});
