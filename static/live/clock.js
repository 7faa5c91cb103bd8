// The server's time, from each heartbeat. A device's own clock may be hours out, so it is not used.
let pulse;
let serverAhead = 0;

export function serverNow() {
  const onThisPage = performance.now() / 1000;
  const latest = document.getElementById("pulse");
  if (latest !== pulse) {
    pulse = latest;
    serverAhead = pulse.dataset.now - onThisPage;
  }
  return onThisPage + serverAhead;
}

export function secondsLeft(element) {
  return Math.max(0, element.dataset.until - serverNow());
}
