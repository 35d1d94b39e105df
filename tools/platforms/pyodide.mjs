// node pyodide.mjs STORE ROOT WORDS...  runs pytest WORDS in Pyodide, in the folder ROOT.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [store, root, ...words] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(store, "node_modules/pyodide/pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", root);
pyodide.mountNodeFS("/libraries", join(store, "libraries"));
pyodide.globals.set("words", pyodide.toPy(words));
process.exitCode = pyodide.runPython(`
import os, sys
os.chdir("/project")
sys.path += ["/project", "/libraries"]
import pytest
int(pytest.main(words))
`);
