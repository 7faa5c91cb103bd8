/** An element's text as a screen reader should say it: cards by name, and no ticking clocks. */
export function spoken(element) {
  const copy = element.cloneNode(true);
  for (const silent of copy.querySelectorAll("[data-unspoken]")) {
    silent.remove();
  }
  for (const card of copy.querySelectorAll("[role=img]")) {
    card.textContent = `the ${card.getAttribute("aria-label")}`;
  }
  return copy.textContent.replace(/\s+/g, " ").trim();
}
