// Keeps pictures and fonts across versions. They are served under /a/VERSION/, which changes when any
// of them does. This asks the server whether the copy from an earlier version still holds.

const VERSIONED = /^\/a\/([^/]+)(\/.+)/;
const CHECKED_AT = "Herumon-Version";

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const [, version, name] = VERSIONED.exec(new URL(event.request.url).pathname) ?? [];
  // Its name has its own hash, so each style sheet would be kept for good. The browser's cache has it.
  if (name && event.request.method === "GET" && !name.endsWith(".css")) {
    // A browser may refuse storage, as in a private window.
    event.respondWith(serve(event, version, name).catch(() => fetch(event.request)));
  }
});

async function serve(event, version, name) {
  const files = await caches.open("files");
  const kept = await files.match(name);
  if (kept?.headers.get(CHECKED_AT) === version) return kept;

  const tag = kept?.headers.get("ETag");
  const answer = await fetch(event.request.url, { headers: tag ? { "If-None-Match": tag } : {} });
  const current = answer.status === 304 ? kept : answer;
  if (!current.ok) return answer;

  const checked = new Response(current.body, current);
  checked.headers.set(CHECKED_AT, version);
  event.waitUntil(files.put(name, checked.clone()));
  return checked;
}
