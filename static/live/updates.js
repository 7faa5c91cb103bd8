/** Run `work` now, and again after each message from the server has been swapped in. */
export function onUpdate(work) {
  work();
  document.addEventListener("htmx:wsAfterMessage", work);
}

export function beforeUpdate(work) {
  document.addEventListener("htmx:wsBeforeMessage", work);
}
