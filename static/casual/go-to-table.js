// Takes a waiting host to their table when it opens: once, and never away from something typed.
import { onUpdate } from "../live/updates.js";

function isFillingIn() {
  return document.querySelector("main .form") || document.getElementById("say-text")?.value;
}

if (document.getElementById("table")) {
  sessionStorage.setItem("went-to", location.href);
}

onUpdate(() => {
  const link = document.querySelector("a[data-go]");
  if (link && !isFillingIn() && sessionStorage.getItem("went-to") !== link.href) {
    sessionStorage.setItem("went-to", link.href);
    location.assign(link.href);
  }
});
