// The button that saves a hosted course in this browser. service-worker.js does the saving.
(async () => {
  const section = document.querySelector(".colophon .offline");
  if (!section || !location.protocol.startsWith("http") || !navigator.serviceWorker) return;
  const button = section.querySelector("button");
  const status = section.querySelector("[role=status]");
  const scope = exactbook.root.href;

  async function registration() {
    // A course higher up on the same host may have a worker too.
    const nearest = await navigator.serviceWorker.getRegistration(scope);
    return nearest?.scope === scope ? nearest : undefined;
  }

  const copies = async () => (await caches.keys()).filter((name) => name.startsWith(`${scope} `));
  const isSaved = async () => Boolean((await registration())?.active && (await copies()).length);

  async function show(otherwise = "") {
    const saved = await isSaved();
    button.textContent = saved ? "Remove the offline copy" : "Save for offline use";
    status.textContent = saved ? "Saved in this browser: the whole course opens offline." : otherwise;
    button.hidden = false;
  }

  async function save() {
    status.textContent = "Saving the course…";
    // A worker that was just removed would be revived as it was, with nothing saved.
    const script = new URL(`service-worker.js?saved=${Date.now()}`, scope);
    const { installing } = await navigator.serviceWorker.register(script, { updateViaCache: "none" });
    while (!["activated", "redundant"].includes(installing.state)) {
      await new Promise((resolve) => (installing.onstatechange = resolve));
    }
  }

  async function remove() {
    await (await registration()).unregister();
    await Promise.all((await copies()).map((name) => caches.delete(name)));
  }

  button.addEventListener("click", async () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    const failure = "The course could not be saved. Check the connection and free space, and retry.";
    const removing = await isSaved();
    await (removing ? remove() : save()).catch(console.warn);
    await show(removing ? "The offline copy is removed. Your notes are untouched." : failure);
    button.ariaDisabled = null;
  });

  // Where site data is blocked the button stays hidden, and the zip is the way to go offline.
  await show().catch(console.warn);
  // Being offline is no fault: the copy that is saved stays.
  registration().then((saved) => saved?.update()).catch(() => {});
})();
