// A button with `data-copy` puts that text on the clipboard.

/** A club on its own network has no HTTPS, and so no `navigator.clipboard`. */
function copyBySelecting(text) {
  const box = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
  document.body.prepend(box);
  box.setSelectionRange(0, text.length);
  box.focus({ preventScroll: true });
  const copied = document.execCommand("copy");
  box.remove();
  return copied;
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text);
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button) {
    const copied = await copy(button.dataset.copy);
    const notice = Object.assign(document.createElement("p"), {
      className: copied ? "notice" : "notice notice--error",
      textContent: copied ? "Copied. Now paste it." : "This browser would not let Upcard copy it.",
    });
    document.getElementById("notice").replaceChildren(notice);
    button.focus();
  }
});
