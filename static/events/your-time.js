// Pages show the club's time. A reader whose device is in another zone is shown theirs beside it.
import { onUpdate } from "../live/updates.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const known = document.cookie.split("; ").includes(`zone=${encodeURIComponent(zone)}`);

// The calendar is laid out by the server, which learns the zone from this cookie.
if (zone && !known) {
  document.cookie = `zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;
  if (document.querySelector("[data-follows-device]") && document.cookie.includes("zone=")) {
    location.reload();
  }
}

onUpdate(() => {
  for (const note of document.querySelectorAll("[data-your-time]")) {
    const start = new Date(note.dataset.yourTime);
    if (start.getTimezoneOffset() * -60 !== Number(note.dataset.offset)) {
      const time = start.toLocaleString("en-US", { weekday: "short", hour: "numeric", minute: "2-digit" });
      note.textContent = `(${time.replace(/[AP]M$/, (half) => half.toLowerCase())} your time)`;
      note.hidden = false;
    }
  }
});
