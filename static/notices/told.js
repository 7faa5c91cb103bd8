// Raises each notice that arrives as a browser notification, once for all tabs.
import { onUpdateOf } from "../live/updates.js";

const KEY = "notices-told";
const REMEMBERED = 100;
let hasLoaded = false;

function untold() {
  const notices = [...document.querySelectorAll("[data-notice]")].map((each) => each.dataset);
  const told = localStorage.getItem(KEY)?.split(" ") ?? [];
  const found = notices.filter(({ notice }) => !told.includes(notice));
  if (found.length) {
    told.push(...found.map(({ notice }) => notice));
    localStorage.setItem(KEY, told.slice(-REMEMBERED).join(" "));
  }
  return found;
}

onUpdateOf("told", () => {
  // What a page opens with is no news to someone who is looking at it.
  const isNews = hasLoaded || document.hidden;
  const notices = untold();
  hasLoaded = true;
  if (notices.length && isNews && window.Notification?.permission === "granted") {
    import("./show.js").then(({ show }) => notices.forEach(show));
  }
});
