// Dragging, by mouse or finger: a pile to the hand, a card to the discard pile or along the hand.
// A drag holds ids and not elements, because an update may replace the table in the middle of it.
import { moveCard } from "./arranging.js";
import { setOffFrom } from "./motion.js";
import { cardsVersion, faceOf, flyingCopy, form, myCards, onNewTable, part } from "./parts.js";
import { discard, pick, pickPile, press } from "./picking.js";

// An unsteady finger moves a little during a tap.
const STARTS_AFTER_PX = 12;
const NEAR_ENOUGH_PX = 24;
const MARKS = ["is-lifted", "is-target", "is-target-after"];

let drag;

function isOver(element, { x, y }) {
  const box = element.getBoundingClientRect();
  const beyond = Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom);
  return beyond <= NEAR_ENOUGH_PX;
}

function faceBeingDragged() {
  const source = part(drag.id);
  return drag.isPile ? source.firstElementChild : faceOf(source);
}

/** What a drop here would do, and the element to mark for it. */
function dropAt(point) {
  const source = part(drag.id);
  if (drag.isPile) {
    if (isOver(source, point)) {
      return { act: () => pickPile(drag.id) };
    }
    return isOver(part("hand"), point) ? { act: () => press(drag.id) } : null;
  }
  if (isOver(part("discards"), point)) {
    const isCurrent = drag.version === cardsVersion();
    return isCurrent ? { marked: part("discard") && part("discards"), act: () => discard(source) } : null;
  }
  return isOver(part("hand"), point) ? placeInHand(source, point) : null;
}

function placeInHand(source, { x, y }) {
  const measured = myCards().map((card) => {
    const box = card.getBoundingClientRect();
    const across = x - (box.left + box.width / 2);
    // The row decides first, so that the end of one row is not taken for the middle of the other.
    const distance = Math.abs(across) + 100 * Math.abs(y - (box.top + box.height / 2));
    return { card, isAfter: across > 0, distance };
  });
  const { card, isAfter } = measured.reduce((one, other) => (other.distance < one.distance ? other : one));
  const place = myCards().filter((each) => each !== source).indexOf(card) + isAfter;
  // A drag that ends where it began was most likely meant as a tap.
  if (card === source || place === myCards().indexOf(source)) {
    return { act: () => pick(source) };
  }
  return { marked: card.parentElement, isAfter, act: () => moveCard(source, place) };
}

function clearMarks() {
  for (const marked of form.querySelectorAll(MARKS.map((mark) => `.${mark}`).join())) {
    marked.classList.remove(...MARKS);
  }
}

function show() {
  const { x, y } = drag.point;
  drag.copy.style.translate = `${x - drag.grip.x}px ${y - drag.grip.y}px`;
  clearMarks();
  part(drag.id).closest(".held")?.classList.add("is-lifted");
  const drop = dropAt(drag.point);
  drop?.marked?.classList.add(drop.isAfter ? "is-target-after" : "is-target");
}

function lift(pointerId) {
  const box = faceBeingDragged().getBoundingClientRect();
  drag.grip = { x: drag.start.x - box.left, y: drag.start.y - box.top };
  drag.copy = flyingCopy(faceBeingDragged(), box.width);
  // The form outlasts updates. With the pointer captured, letting go is also not a click on a card.
  form.setPointerCapture(pointerId);
}

function end() {
  drag?.copy?.remove();
  drag = null;
  clearMarks();
}

form.addEventListener("pointerdown", (event) => {
  const source = event.target.closest(".held input, .pile:enabled");
  if (source && event.isPrimary && event.button === 0) {
    end();
    drag = {
      id: source.id,
      isPile: source.matches(".pile"),
      pointerId: event.pointerId,
      start: { x: event.clientX, y: event.clientY },
      version: cardsVersion(),
      deal: form.elements.deal.value,
    };
  }
});

addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.pointerId) {
    return;
  }
  drag.point = { x: event.clientX, y: event.clientY };
  if (!drag.copy && Math.hypot(drag.point.x - drag.start.x, drag.point.y - drag.start.y) > STARTS_AFTER_PX) {
    lift(event.pointerId);
  }
  if (drag.copy) {
    show();
  }
});

addEventListener("pointerup", (event) => {
  if (event.pointerId !== drag?.pointerId) {
    return;
  }
  const drop = drag.copy && dropAt({ x: event.clientX, y: event.clientY });
  if (drop) {
    setOffFrom(drag.copy.getBoundingClientRect());
    drop.act();
  }
  end();
});

addEventListener("pointercancel", (event) => event.pointerId === drag?.pointerId && end());
addEventListener("keydown", (event) => event.key === "Escape" && end());
// Chrome takes a quick drag for a fling, and would swallow the next tap to stop it.
form.addEventListener("touchmove", (event) => drag?.copy && event.preventDefault(), { passive: false });
form.addEventListener("contextmenu", (event) => drag && event.preventDefault());

onNewTable(() => {
  if (!drag) {
    return;
  }
  const source = part(drag.id);
  const hasLapsed = drag.isPile ? drag.version !== cardsVersion() : drag.deal !== form.elements.deal.value;
  if (!source || source.disabled || hasLapsed) {
    end();
  } else if (drag.copy) {
    show();
  }
});
