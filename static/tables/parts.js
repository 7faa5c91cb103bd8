// An update may replace any of the table's parts, so they are looked up afresh every time.
import { onUpdateOf } from "../live/updates.js";

export const form = document.getElementById("moves");

export const part = (id) => document.getElementById(id);
export const table = () => part("table");
export const cardsVersion = () => table().dataset.cardsVersion;
export const myCards = () => [...form.querySelectorAll(".held input")];
export const pickedCard = () => form.querySelector(".held input:checked");
export const faceOf = (card) => card.nextElementSibling;
export const onNewTable = (work) => onUpdateOf("table", work);

/** A copy of a card's face, to move about above the table. */
export function flyingCopy(face, width) {
  const copy = face.cloneNode(true);
  copy.classList.add("flying");
  copy.classList.remove("card--stack");
  copy.setAttribute("aria-hidden", "true");
  copy.style.setProperty("--card", `${width}px`);
  document.body.append(copy);
  return copy;
}

export function announce(words) {
  part("announcer").textContent = words;
}
