// Nobody scrolls a projector, so a list too long for the screen turns its own pages.
const EVERY_MS = 8000;
const OVERLAP = 0.85;

setInterval(() => {
  const list = document.getElementById("turning");
  const atTheEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
  list.scrollTo({ top: atTheEnd ? 0 : list.scrollTop + list.clientHeight * OVERLAP });
}, EVERY_MS);
