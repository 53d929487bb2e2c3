/** Shows pushed notices, and opens the game when one is tapped. It caches nothing. */

/** @type {any} TypeScript cannot know a window and a service worker at once. */
const worker = self;

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { text, url, topic } = event.data.json();
  const options = { body: text, tag: topic, renotify: true, icon: "/icon-192.png", data: url };
  event.waitUntil(worker.registration.showNotification("Pencil Games", options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data, location.origin).href));
});

/** @param {string} url */
async function show(url) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (windows.find((each) => each.url === url)?.focus() ?? worker.clients.openWindow(url));
}
