// Runs specs in Pyodide, on a thread of Node's or a browser's. It says once that it has started, and then answers each request.
import { IS_NODE, readOwnFile } from "./program.js";

/** @typedef {{request: string, folder: string, files?: Record<string, Uint8Array | string>}} Errand */

const threads = IS_NODE ? await import("node:worker_threads") : undefined;
/** @type {{port?: any, signal?: Int32Array, folders?: [string, string][]}} */
const { port = threads?.parentPort ?? globalThis, signal, folders } = threads?.workerData ?? {};

/** @param {string} message */
function send(message) {
    port.postMessage(message);
    if (!signal) return;
    Atomics.store(signal, 0, 1);
    Atomics.notify(signal, 0);
}

async function startPython() {
    const folder = new URL(import.meta.url).searchParams.get("pyodide");
    const { loadPyodide } = await import(IS_NODE ? "pyodide" : `${folder}pyodide.mjs`);
    const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", HOME: "/" } });
    if (folders) (await import("./disks.js")).mountFolders(pyodide.FS, pyodide.FS.filesystems.NODEFS, folders);
    pyodide.runPython(new TextDecoder().decode(await readOwnFile(new URL("runner.py", import.meta.url))));
    return pyodide;
}

let starting = startPython();

/** @param {Errand} errand */
async function answer({ request, folder, files = {} }) {
    const paths = Object.keys(files).map((name) => `${folder}/${name}`);
    try {
        const { FS, globals } = await starting;
        Object.values(files).forEach((bytes, i) => {
            FS.mkdirTree(paths[i].slice(0, paths[i].lastIndexOf("/")));
            FS.writeFile(paths[i], bytes);
        });
        const text = globals.get("answer")(request, folder);
        for (const path of paths.filter((own) => FS.analyzePath(own).exists)) FS.unlink(path);
        return text;
    } catch (error) {
        starting = startPython();
        starting.catch(() => {});
        const fault = { message: `Pyodide failed: ${String(error).split("\n")[0]}`, help: "", frames: [] };
        return JSON.stringify({ fault, printed: "", reads: [] });
    }
}

await starting.catch(() => {});
port.addEventListener("message", async (/** @type {{data: Errand}} */ { data }) => send(await answer(data)));
port.start?.();
send("started");
