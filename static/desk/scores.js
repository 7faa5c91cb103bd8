// A round's scores from the number pad alone: Enter moves on, and from the last box goes to Save.
const boxes = [...document.querySelectorAll("#scores .score")];
const STEPS = { Enter: 1, ArrowDown: 2, ArrowUp: -2 };

document.getElementById("scores").addEventListener("keydown", (event) => {
  const here = boxes.indexOf(event.target);
  const step = event.key === "Enter" && event.shiftKey ? -1 : STEPS[event.key];
  if (here >= 0 && step) {
    event.preventDefault();
    const next = here + step < boxes.length ? boxes[here + step] : document.getElementById("save");
    next?.focus();
    next?.select?.();
  }
});

const first = boxes.find((box) => box.matches("[aria-invalid]")) ?? boxes[0];
first?.focus();
first?.select();
