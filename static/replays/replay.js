// Steps through a hand. The slider holds the move; the buttons and the arrow keys move the slider.
import { spoken } from "../live/spoken.js";
import { sealKept } from "./seals.js";

const part = (id) => document.getElementById(id);
const slider = part("steps").elements.step;

function stepBy(moves) {
  slider.value = Number(slider.value) + moves;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

part("steps").addEventListener("click", (event) => {
  if (event.target.dataset.by) {
    event.preventDefault();
    stepBy(Number(event.target.dataset.by));
  }
});

document.addEventListener("keydown", (event) => {
  const moves = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (moves && !event.altKey && !event.metaKey && !event.target.matches("input")) {
    stepBy(moves);
  }
});

document.addEventListener("htmx:afterSettle", () => {
  // On a small screen the headings make way, so that both hands are in view.
  part("steps").parentElement.scrollIntoView({ block: "nearest" });
  history.replaceState(null, "", `?step=${part("position").dataset.step}`);
  part("link").value = location.href;
  part("copy-link").textContent = "Copy the link";
  part("announcer").textContent = spoken(part("moment"));
});

// The newer clipboard call exists only over HTTPS, which a club's own network may not have.
part("copy-link").addEventListener("click", (event) => {
  part("link").select();
  if (document.execCommand("copy")) {
    event.target.textContent = "Copied";
  }
});

const { seal, table, hand } = part("deal").dataset;
const shown = sealKept(table, hand);
if (seal && shown) {
  part(shown === seal ? "seen-same" : "seen-other").hidden = false;
  part("seen-other").querySelector("code").textContent = shown;
}
