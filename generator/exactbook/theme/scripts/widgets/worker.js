// Starts Pyodide from the parts that the page sends, then passes requests to Python.
// It runs as a module worker from a data: URL, the one kind that works from file://.

const HOME = "https://python.invalid/";
const WASM = { headers: { "Content-Type": "application/wasm" } };
let pyodide, respond;

const ofCodes = (text) => new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
const fromBase64 = Uint8Array.fromBase64 ?? ((base64) => ofCodes(atob(base64)));

// Pyodide hangs on a file that it cannot read, so damage is reported from here.
function unpack(base64) {
  const { readable, writable } = new TransformStream();
  new Response(fromBase64(base64)).body
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeTo(writable, { preventAbort: true })
    .catch(() => postMessage({ error: "one of its files is damaged" }));
  return new Response(readable, WASM);
}

async function importModule(base64) {
  const module = new Blob([await unpack(base64).arrayBuffer()], { type: "text/javascript" });
  return import(URL.createObjectURL(module));
}

// The home folder is the first place where Pyodide looks for a module.
function install(bundle) {
  for (const [name, source] of Object.entries(bundle)) {
    const path = `${pyodide.FS.cwd()}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, source);
  }
}

async function start({ parts, laterModules }) {
  // Pyodide fetches these two. Nothing else may be fetched from here, by anyone.
  const files = { "pyodide.asm.wasm": parts.wasm, "python_stdlib.zip": parts.core };
  globalThis.fetch = async (url) => {
    const file = files[String(url).replace(HOME, "")];
    if (!file) throw new TypeError("This page does not use the network.");
    return unpack(file);
  };

  const [loader, glue] = await Promise.all([parts.loader, parts.glue].map(importModule));
  pyodide = await loader.loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    createPyodideModule: glue.default,
    lockFileContents: await unpack(parts.lock).text(),
  });
  for (const part of [parts.course, parts.exactbook]) if (part) install(await unpack(part).json());
  const startup = pyodide.pyimport("exactbook.startup");
  startup.install(JSON.stringify(laterModules));
  respond = startup.respond;
}

async function addLibrary(base64) {
  pyodide.FS.writeFile("/library.zip", new Uint8Array(await unpack(base64).arrayBuffer()));
}

onmessage = async ({ data: [task, argument] }) => {
  try {
    postMessage({ result: await { start, addLibrary, respond }[task](argument) });
  } catch (error) {
    postMessage({ error: String(error?.message || error) });
  }
};
