// Moves a card within the hand. The server keeps the order, so every device shows the same one.
import { form, myCards, part } from "./parts.js";

/** `place` counts the other cards that are to stand on its left. */
export function moveCard(card, place) {
  const cards = myCards();
  const others = cards.filter((each) => each !== card);
  if (place < 0 || place > others.length || place === cards.indexOf(card)) {
    return;
  }
  const hadFocus = document.activeElement === card;
  // The page is changed at once, and again by the answer, so that the card does not spring back.
  const neighbour = (others[place] ?? others.at(-1)).parentElement;
  neighbour[others[place] ? "before" : "after"](card.parentElement);
  if (hadFocus) {
    card.focus();
  }
  const message = part("arrange");
  message.elements.deal.value = form.elements.deal.value;
  message.elements.order.value = myCards().map((each) => each.value).join(" ");
  message.requestSubmit();
}
