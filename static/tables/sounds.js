// Two short tunes, made here so that there is no file to fetch. They are low, for older ears.
const TUNES = { turn: [523, 784], hurry: [880, 880, 880] };
const NOTE_SECONDS = 0.16;
const wanted = document.querySelector("[name=sounds]");
let audio;

function wake() {
  if (wanted.checked) {
    audio ??= new AudioContext();
    audio.resume();
  }
}

export function chime(name) {
  if (!wanted.checked || !audio) {
    return;
  }
  TUNES[name].forEach((frequency, place) => {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.linearRampToValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(0.4, start + 0.01);
    loudness.gain.linearRampToValueAtTime(0, start + NOTE_SECONDS);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + NOTE_SECONDS);
  });
}

// A browser lets a page make sound only after a press on it, or on the page that led here.
if (navigator.userActivation?.hasBeenActive) {
  wake();
}
addEventListener("pointerup", wake);
addEventListener("keydown", wake);
wanted.addEventListener("change", () => {
  wake();
  chime("turn");
});
