/** Run `work` now, and again after each message from the server has been swapped in. */
export function onUpdate(work) {
  work();
  document.addEventListener("htmx:wsAfterMessage", work);
}

/** Like `onUpdate`, but only for messages that bring this region. */
export function onUpdateOf(id, work) {
  onUpdate((event) => (!event || brings(event, id)) && work());
}

export function brings(event, id) {
  return event.detail.message.includes(` id="${id}"`);
}

export function beforeUpdate(work) {
  document.addEventListener("htmx:wsBeforeMessage", work);
}
