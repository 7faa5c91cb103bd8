// Shows each card travelling from where it was. Only faces move, never what a finger presses.
import { beforeUpdate } from "../live/updates.js";
import { cardsVersion, flyingCopy, myCards, onNewTable, part, table } from "./parts.js";

const TIMING = { duration: 320, easing: "ease-out", fill: "backwards" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let before;
let dropped;
let opponentBusyUntil = 0;

/** A card that was dragged goes on from where it was let go. */
export function setOffFrom(box) {
  dropped = box;
}

const boxOf = (element) => element?.getBoundingClientRect();
const topOf = (pile) => part(pile)?.firstElementChild;
const lastBackOf = (side) => part(`${side}-hand`)?.lastElementChild;

function slide(elements, from, to, delay = 0) {
  const [across, down] = [from.left - to.left, from.top - to.top];
  if (Math.hypot(across, down) > 2) {
    const frames = [{ translate: `${across}px ${down}px` }, { translate: "0 0" }];
    elements.forEach((element) => element.animate(frames, { ...TIMING, delay }));
  }
}

function fly(face, from, to, delay = 0) {
  const copy = flyingCopy(face, from.width);
  const at = (box) => ({ translate: `${box.left}px ${box.top}px` });
  const flight = copy.animate([at(from), at(to)], { ...TIMING, delay });
  flight.onfinish = flight.oncancel = () => copy.remove();
}

function moveMyCards(action) {
  const pile = dropped ?? boxOf(topOf(action === "take" ? "discards" : "stock"));
  // Everything is measured first, because each new animation would force another layout.
  for (const [card, box] of myCards().map((each) => [each, boxOf(each)])) {
    slide([...card.parentElement.children].slice(1), before.cards.get(card.id) ?? pile, box);
  }
}

function showDraw(side, action) {
  const face = action === "take" ? before.topDiscard : topOf("stock");
  if (face && lastBackOf(side)) {
    fly(face, boxOf(topOf(action === "take" ? "discards" : "stock")), boxOf(lastBackOf(side)));
    opponentBusyUntil = performance.now() + TIMING.duration;
  }
}

function showDiscard(side) {
  const mine = [...before.cards].find(([id]) => !part(id));
  const from = mine ? (dropped ?? mine[1]) : boxOf(lastBackOf(side));
  // A house player draws and discards in the same instant, which is shown as one after the other.
  const delay = Math.max(0, opponentBusyUntil - performance.now());
  if (from) {
    slide([topOf("discards")], from, boxOf(topOf("discards")), delay);
  }
}

beforeUpdate(() => {
  before = {
    version: cardsVersion(),
    wasPlaying: Boolean(part("stock")),
    cards: new Map(myCards().map((card) => [card.id, boxOf(card)])),
    topDiscard: topOf("discards")?.cloneNode(true),
  };
});

onNewTable(() => {
  if (before && part("stock") && !stillness.matches) {
    const hasMoved = before.wasPlaying && before.version !== cardsVersion();
    const [side, action] = hasMoved ? (table().dataset.lastMove ?? "").split(" ") : [];
    moveMyCards(action);
    if (action === "discard") {
      showDiscard(side);
    } else if (action === "draw" || action === "take") {
      showDraw(side, action);
    }
  }
  dropped = null;
});
