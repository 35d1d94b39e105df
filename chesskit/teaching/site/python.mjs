// Starts Python as soon as a worker imports this. JupyterLite loads it in place of Pyodide.
// The build puts FILES and LOCK above this line.

import { loadPyodide as startPyodide } from "./pyodide.mjs";

// The large files are stored gzipped, since not every web host compresses what it sends.
// They are fetched one at a time, in the order needed. On a slow connection, Python can then start
// while the last one arrives, and there is bandwidth left for the lesson's page to load.
const download = fetch;
let previous = Promise.resolve();
function unzipped(name, type) {
  return (previous = previous.then(async () => {
    const response = await download(new URL(FILES[name], import.meta.url));
    if (!response.ok) throw new Error(`${response.url} is missing`);
    const content = await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).blob();
    return new Response(content, { headers: { "Content-Type": type } });
  }));
}
const arriving = {
  "pyodide.asm.mjs": unzipped("pyodide.asm.mjs", "text/javascript"),
  "pyodide.asm.wasm": unzipped("pyodide.asm.wasm", "application/wasm"),
  "python_stdlib.zip": unzipped("python_stdlib.zip", "application/zip"),
  "libraries.zip": unzipped("libraries.zip", "application/zip"),
};
// Pyodide has no option for the address of its WebAssembly, so we intercept its fetch.
self.fetch = (url, ...rest) => arriving[String(url).split("/").pop()] ?? download(url, ...rest);

// Pyodide's own unpackArchive runs in Python, and is ten times as slow. Our zip isn't compressed.
function unpack(zip, files, folder) {
  const [numbers, FILE_HEADER, HEADER_SIZE] = [new DataView(zip), 0x04034b50, 30];
  for (let at = 0; numbers.getUint32(at, true) === FILE_HEADER; ) {
    const [size, nameSize] = [numbers.getUint32(at + 18, true), numbers.getUint16(at + 26, true)];
    const name = new TextDecoder().decode(new Uint8Array(zip, at + HEADER_SIZE, nameSize));
    const start = at + HEADER_SIZE + nameSize + numbers.getUint16(at + 28, true);
    files.mkdirTree(`${folder}/${name}`.replace(/[^/]*$/, ""));
    files.writeFile(`${folder}/${name}`, new Uint8Array(zip, start, size));
    at = start + size;
  }
}

async function start() {
  const script = URL.createObjectURL(await (await arriving["pyodide.asm.mjs"]).blob());
  const python = await startPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: (await import(script)).default,
    lockFileContents: LOCK,
  });
  const libraries = await (await arriving["libraries.zip"]).arrayBuffer();
  for (const name of Object.keys(arriving)) delete arriving[name];
  unpack(libraries, python.FS, python.runPython("import site; site.getsitepackages()[0]"));
  python.pyimport("warm_up").start_kernel();
  return python;
}

const started = start();
let isTaken = false;

started.then(async (python) => {
  for (const name of python.pyimport("warm_up").MODULES) {
    python.pyimport(name);
    await new Promise((resume) => setTimeout(resume)); // lets the notebook's first message in
    if (isTaken) break;
  }
});

export async function loadPyodide() {
  isTaken = true;
  return started;
}
