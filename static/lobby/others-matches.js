// The stylesheet hides the lines. This remembers the choice on this device.
import { showTheNewest } from "../chat/chat.js";

const KEY = "hides-others-matches";
const box = document.getElementById("others-matches");

box.addEventListener("change", () => {
  showTheNewest();
  try {
    localStorage.setItem(KEY, !box.checked);
  } catch {
    // A browser that refuses storage asks again at the next visit.
  }
});

try {
  box.checked = localStorage.getItem(KEY) !== "true";
} catch {
  box.checked = true;
}
showTheNewest();
