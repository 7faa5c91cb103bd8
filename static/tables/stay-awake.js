// A tablet that dims and locks would drop its connection, and that is a boot.
// Browsers offer the lock only over HTTPS or on localhost, and take it back from a hidden page.
import { onNewTable, table } from "./parts.js";

let asked;

async function keepAwake() {
  const isWanted = !document.hidden && !table().matches(".table--over");
  if (isWanted && !asked) {
    asked = navigator.wakeLock?.request("screen").catch(() => null);
    const lock = await asked;
    if (lock) {
      lock.onrelease = () => (asked = null);
    } else {
      asked = null;
    }
  } else if (!isWanted) {
    (await asked)?.release();
  }
}

onNewTable(keepAwake);
document.addEventListener("visibilitychange", keepAwake);
