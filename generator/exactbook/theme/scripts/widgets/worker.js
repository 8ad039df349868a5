// Starts Pyodide from the parts that the page sends, then passes requests to Python.
// It runs as a module worker from a data: URL, the one kind that works from file://.

const HOME = "https://python.invalid/";
let pyodide, respond;

function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer().catch(() => {
    throw new Error("one of its files is damaged");
  });
}

const importModule = (bytes) =>
  import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));

// The home folder is the first place where Pyodide looks for a module.
function install(bundle) {
  for (const [name, source] of Object.entries(JSON.parse(new TextDecoder().decode(bundle)))) {
    const path = `${pyodide.FS.cwd()}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, source);
  }
}

async function start({ parts, laterModules }) {
  const bytes = {};
  await Promise.all(Object.keys(parts).map(async (it) => (bytes[it] = await unpack(parts[it]))));

  // Pyodide fetches these two. Nothing else may be fetched from here, by anyone.
  const files = { "pyodide.asm.wasm": bytes.wasm, "python_stdlib.zip": bytes.core };
  globalThis.fetch = async (url) => {
    const file = files[String(url).replace(HOME, "")];
    if (!file) throw new TypeError("This page does not use the network.");
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };

  const [loader, glue] = await Promise.all([bytes.loader, bytes.glue].map(importModule));
  pyodide = await loader.loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    createPyodideModule: glue.default,
    lockFileContents: new TextDecoder().decode(bytes.lock),
  });
  for (const bundle of [bytes.course, bytes.exactbook].filter(Boolean)) install(bundle);
  const startup = pyodide.pyimport("exactbook.startup");
  startup.install(JSON.stringify(laterModules));
  respond = startup.respond;
}

async function addLibrary(base64) {
  pyodide.FS.writeFile("/library.zip", new Uint8Array(await unpack(base64)));
}

onmessage = async ({ data: [task, argument] }) => {
  try {
    postMessage({ result: await { start, addLibrary, respond }[task](argument) });
  } catch (error) {
    postMessage({ error: String(error?.message || error) });
  }
};
