// Ticking names off and moving seeds must not reload the page, since the live list shows the change.
const stay = Object.assign(document.createElement("input"), { type: "hidden", name: "stay" });
document.getElementById("tick").append(stay);

// An update would close the menu under the TD's finger.
let menuIsOpen = false;

document.addEventListener("htmx:wsBeforeMessage", () => {
  menuIsOpen = document.getElementById("more").open;
});

document.addEventListener("htmx:wsAfterMessage", () => {
  document.getElementById("more").open = menuIsOpen;
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#more")) {
    document.getElementById("more").open = false;
  }
});
