// A region marked `data-patch` is changed in place and not replaced, so the browser lays out and
// paints only what differs, and a press that spans an update still lands. htmx 2 has no such swap,
// and its extension for one is not packaged for Python. The region may hold no htmx attributes.

function isCounterpart(have, want) {
  return have.nodeName === want.nodeName && have.id === want.id && have.classList?.[0] === want.classList?.[0];
}

function counterpartFrom(node, want) {
  if (want.nodeType !== Node.ELEMENT_NODE) {
    return node?.nodeType === want.nodeType ? node : null;
  }
  while (node && !isCounterpart(node, want)) {
    node = node.nextSibling;
  }
  return node;
}

function removeFrom(node, end) {
  while (node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

function patchAttributes(have, want) {
  for (const name of have.getAttributeNames().filter((each) => !want.hasAttribute(each))) {
    have.removeAttribute(name);
  }
  for (const { name, value } of want.attributes) {
    if (have.getAttribute(name) !== value) {
      have.setAttribute(name, value);
    }
  }
}

function patch(have, want) {
  if (have.isEqualNode(want)) {
    return;
  }
  if (have.nodeType !== Node.ELEMENT_NODE) {
    have.nodeValue = want.nodeValue;
    return;
  }
  patchAttributes(have, want);
  let next = have.firstChild;
  for (const child of [...want.childNodes]) {
    const counterpart = counterpartFrom(next, child);
    if (counterpart) {
      removeFrom(next, counterpart);
      next = counterpart.nextSibling;
      patch(counterpart, child);
    } else {
      have.insertBefore(child, next);
    }
  }
  removeFrom(next, null);
}

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target.hasAttribute("data-patch")) {
    detail.shouldSwap = false;
    patch(detail.target, detail.fragment.firstElementChild);
  }
});
