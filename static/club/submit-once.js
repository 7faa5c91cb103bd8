// A double press must not post a form twice. Forms that go over the socket have their own guard,
// and one marked `data-repeats` is meant to be sent many times in a row.
const PAUSE_MS = 3000;
const sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  if (event.target.matches("[ws-send], [data-repeats]")) {
    return;
  }
  if (event.timeStamp - sentAt.get(event.target) < PAUSE_MS) {
    event.preventDefault();
  } else {
    sentAt.set(event.target, event.timeStamp);
  }
});
