// The manual page as man renders it, and the completions as each shell applies them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { Workspace } from "./support/workspace.mjs";

const workspace = new Workspace();
const commands = [...workspace.run("--help").stdout.split(/^subcommands:/im)[1].matchAll(/^ {2}(\w+) {2,}/gm)].map(([, name]) => name);
const optionsOf = (command) => [...workspace.run(command, "--help").stdout.matchAll(/^ +(?:-\w, *)?(--[\w-]+)/gm)].map(([, name]) => name);

function run(command, args, input) {
    const env = { PATH: process.env.PATH, HOME: workspace.folder, TERM: "dumb", LC_ALL: "C.UTF-8", MANWIDTH: "80" };
    const result = spawnSync(command, args, { cwd: workspace.folder, env, input, encoding: "utf8", timeout: 120_000 });
    assert.ifError(result.error);
    assert.equal(result.status, 0, result.stderr);
    return result;
}

/** Types each line and a Tab into a shell on a terminal, and gives the arguments that it then passes. */
function typeInto(shell, setUp, lines) {
    workspace.write("passed", "");
    const record = `animspec() { local IFS='|'; echo "$*" >>passed; }`;
    const input = [setUp, record, ...lines.map((line) => `animspec ${line}\t`), "exit 0", ""].join("\n");
    run("script", ["--quiet", "--command", shell, "/dev/null"], input);
    return workspace.read("passed").toString().trimEnd().split("\n");
}

/** The same from fish, which can say what it would offer. */
function askFish(lines) {
    const script = `source animspec.fish
        for line in $argv; complete --do-complete "animspec $line" | string split -f1 \\t | string join '|'; or true; echo .; end`;
    const answers = run("fish", ["--no-config", "--command", script, "--", ...lines]).stdout.split(/^\.\n/m);
    return lines.map((line, i) => {
        const words = line.split(" ");
        // It also offers looser matches, after any that begin with the word.
        const offered = answers[i].trim().split("|").filter((word) => word.startsWith(words.at(-1)));
        return (offered.length === 1 ? [...words.slice(0, -1), offered[0]] : words).join("|");
    });
}

const shells = {
    bash: (lines) => typeInto("bash --norc", "source animspec.bash", lines),
    zsh: (lines) => typeInto("zsh -f", "fpath=($PWD $fpath); autoload compinit; compinit -uD; KEYTIMEOUT=1", lines),
    fish: askFish,
};
workspace.write("animspec.bash", workspace.run("completions", "bash").stdout);
workspace.write("_animspec", workspace.run("completions", "zsh").stdout);
workspace.write("animspec.fish", workspace.run("completions", "fish").stdout);
workspace.write("walk cycle.spec.py", "");
workspace.write("hero.glb", "");
workspace.write("games.txt", "");
fs.mkdirSync(path.join(workspace.folder, "game"));

const completed = {
    "val": "validate",
    "--vers": "--version",
    "compile wa": "compile|walk cycle.spec.py",
    "compile --strict he": "compile|--strict|hero.glb",
    "compile a --tar": "compile|a|--target",
    "compile --target go": "compile|--target|godot",
    "compile --target=go": "compile|--target=godot",
    "compile --rig he": "compile|--rig|hero.glb",
    "compile --rig builtin:q": "compile|--rig|builtin:quadruped",
    "inspect builtin:sp": "inspect|builtin:spider",
    "preview -o he": "preview|-o|hero.glb",
    "build ga": "build|game",
    "new x --from ju": "new|x|--from|jump",
    "explain foot-sl": "explain|foot-slide",
    "completions z": "completions|zsh",
    // A number is no file, and these are not the command's own.
    "compile --tolerance he": "compile|--tolerance|he",
    "schema --tar": "schema|--tar",
    "new val": "new|val",
};
// zsh ends an option that takes a value with "=", and a folder may keep its slash.
const withoutEnding = (line) => line.replace(/[=/]$/, "");

for (const [shell, complete] of Object.entries(shells)) {
    test(`${shell} completes commands, options, choices and paths`, () => {
        assert.deepEqual(complete(Object.keys(completed)).map(withoutEnding), Object.values(completed));
    });

    test(`${shell} completes every option that --help lists`, () => {
        const pairs = commands.flatMap((command) => {
            const options = optionsOf(command);
            const isUnambiguous = (option) => options.filter((other) => other.startsWith(option.slice(0, -1))).length === 1;
            return options.filter(isUnambiguous).map((option) => [command, option]);
        });
        assert.ok(pairs.length > 50);
        const found = complete(pairs.map((pair) => pair.join(" ").slice(0, -1)));
        assert.deepEqual(found.map(withoutEnding), pairs.map((pair) => pair.join("|")));
    });
}

test("the manual page renders without warnings, with every command and its options", () => {
    const { stdout, stderr } = run("man", ["--warnings=w", "--local-file", "-"], workspace.run("man").stdout);
    assert.equal(stderr, "");
    assert.ok(commands.includes("compile"));
    for (const command of commands) {
        const section = stdout.split(`\n   ${command}\n`)[1].split("Examples:")[0];
        for (const option of optionsOf(command)) assert.ok(option === "--help" || section.includes(option), option);
    }
});

test("another shell is refused, and a clip may have a command's name", () => {
    const refused = workspace.run("completions", "csh");
    assert.deepEqual([refused.status, refused.stdout], [2, ""]);
    assert.equal(workspace.run("new", "man").status, 0);
    assert.ok(workspace.read("man.spec.py").includes('"name": "man"'));
});
