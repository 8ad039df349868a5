// The page's one Python: loaded when first asked for, and given one request at a time.
exactbook.python = (() => {
  // A damaged interpreter can hang without an error. The wait starts once the parts have arrived.
  const START_LIMIT_MS = 60_000;
  const { parts: paths, laterModules, worker: workerSource } = exactbook.runtime;

  class Stopped extends Error {}

  let parts = {};
  let worker, started, call, failure;
  // A script added any sooner would keep the page loading until all of Python had arrived.
  let queue = new Promise((done) => addEventListener("load", () => setTimeout(done)));

  const isSolving = () => call?.task === "respond";

  function load(name) {
    if (parts[name]) return parts[name];
    return new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = new URL(paths[name], exactbook.root);
      script.onload = script.onerror = (event) => {
        script.remove();
        const fault = event.type === "load" ? "is damaged" : "could not be loaded";
        if (parts[name]) resolve(parts[name]);
        else reject(new Error(`the file ${paths[name]} ${fault}`));
      };
      document.head.append(script);
    });
  }

  function send(task, argument) {
    return new Promise((resolve, reject) => {
      call = { task, resolve, reject };
      worker.postMessage([task, argument]);
    }).finally(() => (call = null));
  }

  async function start() {
    if (!globalThis.WebAssembly) throw new Error("this browser has WebAssembly turned off");
    const needed = Object.keys(paths).filter((name) => name !== "library");
    const loaded = Object.fromEntries(
      await Promise.all(needed.map(async (name) => [name, await load(name)])),
    );
    if (exactbook.coursePython) loaded.course = exactbook.coursePython;

    const source = `data:text/javascript,${encodeURIComponent(workerSource)}`;
    worker = new Worker(source, { type: "module" });
    worker.onmessage = ({ data }) =>
      "error" in data ? call?.reject(new Error(data.error)) : call?.resolve(data.result);
    worker.onerror = (event) => call?.reject(new Error(event.message || "its worker was refused"));
    const watchdog = setTimeout(() => call?.reject(new Error("it took too long")), START_LIMIT_MS);
    await send("start", { parts: loaded, laterModules }).finally(() => clearTimeout(watchdog));
  }

  async function exchange(compose) {
    if (failure) throw failure;
    try {
      await (started ??= start());
      const message = JSON.stringify(compose());
      const reply = JSON.parse(await send("respond", message));
      if (!reply.needsLibrary) return reply;
      await send("addLibrary", await load("library"));
      return JSON.parse(await send("respond", message));
    } catch (error) {
      worker?.terminate();
      started = null;
      if (!(error instanceof Stopped)) [failure, parts] = [error, {}];
      throw error;
    }
  }

  return {
    Stopped,
    receive: (name, base64) => (parts[name] = base64),

    // The request is composed only when its turn comes, so that it holds the latest edits.
    ask(compose) {
      const reply = queue.then(() => exchange(compose));
      queue = reply.catch(() => {});
      return reply;
    },

    // Running Python cannot be interrupted from file://, so its worker is ended instead.
    stop: () => isSolving() && call.reject(new Stopped()),
    isSolving,

    retry() {
      failure = null;
      dispatchEvent(new Event("python-retry"));
    },
  };
})();
