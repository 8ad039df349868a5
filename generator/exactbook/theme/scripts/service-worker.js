// Keeps one whole release of the site for reading offline. The build puts RELEASE above this line.
//
// Pages come from the network whenever it answers, and name their assets by content, so neither a
// new page nor a saved one can meet a solver that is not its own.
const { scope } = registration;
const CACHE = `${scope} ${RELEASE.id}`;
const FILES = new Set(RELEASE.files);
const HASHED = /^assets\/.*\.[0-9a-f]{12}\.\w+$/;
const NAMED_ASSET = /<(?:script|link|dialog)\b[^>]*"(?:\.\.?\/)+(assets\/[^"]+)"/g;
const PATIENCE_MS = 4000;

const urlOf = (path) => scope + path.split("/").map(encodeURIComponent).join("/");

async function save(cache, path) {
  const kept = HASHED.test(path) && (await caches.match(urlOf(path)));
  const response = kept || (await fetch(urlOf(path), { cache: "reload" }));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const body = await response.blob();
  if (path.endsWith(".html")) {
    // In the middle of an upload, a host serves pages of one release beside files of another.
    for (const [, asset] of (await body.text()).matchAll(NAMED_ASSET)) {
      if (HASHED.test(asset) && !FILES.has(asset)) throw new Error(`${path} is of another release`);
    }
  }
  // A new response, because one that was redirected may not answer a navigation.
  await cache.put(urlOf(path), new Response(body));
}

/** All or nothing: if any file fails, the release that was saved before stays in use. */
async function install() {
  const inUse = await caches.has(CACHE);
  const cache = await caches.open(CACHE);
  const waiting = [...FILES];
  const lane = async () => {
    while (waiting.length > 0) await save(cache, waiting.pop());
  };
  try {
    await Promise.all(Array.from({ length: 6 }, lane));
  } catch (error) {
    waiting.length = 0;
    if (!inUse) await caches.delete(CACHE);
    throw error;
  }
  await skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request, path) {
  const saved = await caches.match(urlOf(path), { cacheName: CACHE });
  if (!saved) return fetch(request);
  if (HASHED.test(path)) return saved;
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 500 ? response : saved),
    () => saved,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, saved))]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const asked = decodeURIComponent(request.url.slice(scope.length).replace(/[?#].*/, ""));
  // Hosts serve a folder as its index, and some drop the ".html".
  const path = [asked, `${asked}index.html`, `${asked}.html`].find((name) => FILES.has(name));
  if (path) event.respondWith(answer(request, path));
});
