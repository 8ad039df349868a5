// A widget's state in an address: #ID?1.STATE, where 1 is the format's version and STATE is the
// base64url of deflated JSON. The checksum of that format shows up a link that was cut or changed.
exactbook.link = (() => {
  const VERSION = "1.";
  const MOST_BYTES = 4_000_000;

  const prefix = (id) => `#${encodeURIComponent(id)}?`;
  const isFor = (id) => location.hash.startsWith(prefix(id));

  async function write(id, state) {
    const json = new Blob([JSON.stringify(state)]).stream();
    const packed = await new Response(
      json.pipeThrough(new CompressionStream("deflate")),
    ).arrayBuffer();
    const base64 = btoa(
      Array.from(new Uint8Array(packed), (it) => String.fromCharCode(it)).join(""),
    );
    const safe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    return new URL(prefix(id) + VERSION + safe, location).href;
  }

  function limited() {
    let size = 0;
    return new TransformStream({
      transform(chunk, stream) {
        if ((size += chunk.length) > MOST_BYTES) throw new RangeError("too long");
        stream.enqueue(chunk);
      },
    });
  }

  // Only the controls in `names` are taken from a link, so that it can neither hold nor run code.
  async function read(id, names) {
    const text = location.hash.slice(prefix(id).length);
    if (!text.startsWith(VERSION)) throw new TypeError("unknown version");
    const base64 = text.slice(VERSION.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]).stream();
    const json = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited());
    const { parameters, step } = await new Response(json).json();
    const fits = ([name, value]) => names.includes(name) && typeof value === "string";
    if (!Number.isInteger(step) || !Object.entries(parameters).every(fits)) {
      throw new TypeError("not this widget's state");
    }
    return { parameters, step };
  }

  // Once the reader has changed something, a reload must not bring the link's state back.
  function forget(id) {
    if (isFor(id)) history.replaceState(history.state, "", `#${id}`);
  }

  return { isFor, write, read, forget };
})();
