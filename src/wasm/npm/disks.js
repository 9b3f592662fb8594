// The compiler knows only paths with forward slashes from one root. On Windows, C:\game is /C:/game to it.
import fs from "node:fs";

/**
 * The folders of this machine that it is given, each with the path that it knows it by.
 * @returns {[string, string][]}
 */
export function diskFolders() {
    if (process.platform === "win32") {
        const drives = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].filter((letter) => fs.existsSync(`${letter}:\\`));
        return drives.map((letter) => [`/${letter}:`, `${letter}:/`]);
    }
    // Emscripten and Pyodide keep these for themselves.
    const names = fs.readdirSync("/").filter((name) => !["dev", "proc", "lib"].includes(name));
    const isFolder = (/** @type {string} */ name) => fs.statSync(`/${name}`, { throwIfNoEntry: false })?.isDirectory();
    return names.filter(isFolder).map((name) => [`/${name}`, fs.realpathSync(`/${name}`)]);
}

/**
 * A word of a command line, with any Windows path in it as the compiler needs it. A clip's name after "#" stays.
 * @param {string} word
 * @param {string} [platform]
 */
export function portableArgument(word, platform = process.platform) {
    if (platform !== "win32") return word;
    const [, option, path, clip] = /^(--[\w-]+=|)(.*?)((?<=\.\w+)#.*|)$/s.exec(word) ?? [];
    const forward = path.replace(/^\\\\\?\\/, "").replaceAll("\\", "/");
    return option + forward.replace(/^([a-z]):\//i, (_, letter) => `/${letter.toUpperCase()}:/`) + clip;
}

/**
 * @param {any} files Emscripten's file system.
 * @param {any} driver Its NODEFS.
 * @param {[string, string][]} folders
 */
export function mountFolders(files, driver, folders) {
    for (const [known, root] of folders) {
        files.mkdirTree(known);
        files.mount(driver, { root }, known);
    }
}
