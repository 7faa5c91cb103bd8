// Says whether this browser can show notifications, and asks it only when the button is pressed.
import { show } from "./show.js";

function state() {
  if (!window.isSecureContext) {
    return "insecure";
  }
  return window.Notification && navigator.serviceWorker ? Notification.permission : "unable";
}

function say(which) {
  for (const words of document.querySelectorAll("#permission [data-when]")) {
    words.hidden = words.dataset.when !== which;
  }
}

function showOne() {
  const sample = {
    notice: `sample-${Date.now()}`,
    title: "Notifications are on",
    text: "This is how you will be told that your match is called.",
    path: location.pathname,
  };
  show(sample).catch(() => say("unable"));
}

document.getElementById("allow").addEventListener("click", async () => {
  await Notification.requestPermission();
  say(state());
  if (state() === "granted") {
    document.getElementById("try").focus();
    showOne();
  }
});
document.getElementById("try").addEventListener("click", showOne);
// The permission may have been changed in the browser's own settings meanwhile.
window.addEventListener("focus", () => say(state()));
say(state());
