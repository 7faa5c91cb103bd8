// Android has no `new Notification()`, so every browser is given a service worker's.

async function activeWorker() {
  const registration = await navigator.serviceWorker.register(new URL("worker.js", import.meta.url));
  // `serviceWorker.ready` would wait for ever, since this worker controls no page.
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/** Should two tabs show one notice at the same moment, its tag makes them one notification. */
export async function show({ notice, title, text, path }) {
  const registration = await activeWorker();
  await registration.showNotification(title, { tag: notice, body: text, data: path });
}
