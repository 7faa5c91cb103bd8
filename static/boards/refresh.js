// A board has no session, and so no socket. It asks for itself again every few seconds.
const EVERY_MS = 5000;
const board = document.getElementById("board");
let shown;

function show(html) {
  const scrolled = [...board.querySelectorAll("[id][tabindex]")].map((box) => [box.id, box.scrollLeft, box.scrollTop]);
  const focused = document.activeElement?.id;
  board.innerHTML = html;
  for (const [id, left, top] of scrolled) {
    document.getElementById(id)?.scrollTo({ left, top, behavior: "instant" });
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
}

async function latest() {
  const response = await fetch("?part", { redirect: "error", cache: "no-store" });
  if (!response.ok) {
    throw new Error(response.statusText);
  }
  return response.text();
}

async function refresh() {
  const html = document.hidden ? shown ?? "" : await latest().catch(() => null);
  document.getElementById("stale").hidden = html !== null;
  if (html && html !== shown) {
    show(html);
    shown = html;
  }
  setTimeout(refresh, EVERY_MS);
}

setTimeout(refresh, EVERY_MS);
