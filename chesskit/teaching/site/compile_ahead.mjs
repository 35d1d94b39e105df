// node compile_ahead.mjs PYODIDE WORK: runs compile_ahead.py in Pyodide.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
// Without the columns of each instruction, compiled code is a fifth smaller.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/work", work);
python.runPython(readFileSync(new URL("compile_ahead.py", import.meta.url), "utf8"));
