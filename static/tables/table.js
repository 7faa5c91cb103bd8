// Pick, then press. The server decides everything; this only shows what the pick would do.
import { onUpdate } from "../live/updates.js";

const form = document.getElementById("moves");

function showPick() {
  const pick = form.querySelector("input[name=card]:checked");
  const discard = document.getElementById("discard");
  if (!pick || !discard) {
    return;
  }
  const chip = pick.nextElementSibling.cloneNode(true);
  chip.classList.replace("card", "chip");
  discard.replaceChildren("Discard ", chip);

  const after = document.getElementById("after");
  after.firstElementChild.textContent = pick.dataset.after;
  after.hidden = false;

  const endHand = document.getElementById("end-hand");
  if (!endHand.disabled) {
    endHand.textContent = pick.dataset.ends || endHand.dataset.best;
  }
}

function showQuestion() {
  const dialog = form.querySelector("dialog");
  const table = document.getElementById("table");
  if (!dialog) {
    return;
  }
  if (!dialog.dataset.cardsVersion) {
    dialog.dataset.cardsVersion = table.dataset.cardsVersion;
    dialog.removeAttribute("open");
    dialog.showModal();
  }
  // A question about a move lapses once the cards move. One about conceding lasts the match.
  const cardsMoved = dialog.dataset.cardsVersion !== table.dataset.cardsVersion;
  if (table.matches(".table--over") || (cardsMoved && !dialog.querySelector("[value=concede]"))) {
    dialog.close();
  }
}

form.addEventListener("change", showPick);

form.addEventListener("click", (event) => {
  if (event.target.closest("[data-go-back]")) {
    event.preventDefault();
    event.target.closest("dialog").close();
  }
});

// The second half of a double press would land on whichever button the first half brought there.
form.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) {
    event.preventDefault();
  }
});

form.addEventListener("htmx:wsAfterSend", () => form.querySelector("dialog")?.close());

onUpdate(showPick);
onUpdate(showQuestion);
