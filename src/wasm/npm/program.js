// Runs the compiler once. Each run has an instance of its own, so that nothing is left over from the last.

/** @typedef {{processId: number, hasProcess: (id: number) => boolean, runPython: (request: string) => string}} Host */
/** @typedef {{FS: any, NODEFS: any, ENV: Record<string, string>}} Machine */

export const IS_NODE = typeof process === "object" && Boolean(process.versions?.node);
export const WASM_URL = new URL("compiler.wasm", import.meta.url);

/**
 * A file of this package.
 * @param {URL} url
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function readOwnFile(url) {
    if (IS_NODE) return new Uint8Array(await (await import("node:fs/promises")).readFile(url));
    const response = await fetch(url);
    if (!response.ok) throw new Error(`cannot fetch ${url}: ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/**
 * @param {string[]} args
 * @param {Host} host
 * @param {(machine: Machine) => void} prepare Gives it its files.
 * @param {{stdout: (byte: number) => void, stderr: (byte: number) => void}} streams
 * @returns {Promise<{status: number, machine: Machine}>}
 */
export async function runProgram(args, host, prepare, streams) {
    compiled ??= readOwnFile(WASM_URL).then((bytes) => WebAssembly.compile(bytes));
    const module = await compiled;
    const { default: instantiate } = await import(new URL("compiler.mjs", import.meta.url).href);
    const machine = await instantiate({
        host,
        ...streams,
        thisProgram: "animspec",
        preRun: [prepare],
        /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
        instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done),
    });
    // Emscripten takes the program's status for the whole process's.
    const exitCode = IS_NODE ? process.exitCode : undefined;
    try {
        return { status: machine.callMain([...args]), machine };
    } finally {
        if (IS_NODE) process.exitCode = exitCode;
    }
}
