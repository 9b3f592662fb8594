// Specs as people save and paste them.
import assert from "node:assert/strict";
import test from "node:test";
import { Workspace, keyed } from "./support/workspace.mjs";

const text = `ANIMATION = ${JSON.stringify(keyed({ 0: {}, 20: { Head: { pitch: -20 } } }), null, 2)}\n`;

function compileText(bytes) {
    const workspace = new Workspace();
    return { workspace, result: workspace.run("compile", workspace.write("clip.spec.py", bytes), "out.glb") };
}

function clipOf(bytes) {
    const { workspace, result } = compileText(bytes);
    return workspace.outputOf(result);
}

test("a pasted or converted spec gives the same clip", async () => {
    const wanted = await clipOf(text);
    const forms = {
        windows: `\uFEFF${text.replaceAll("\n", "\r\n")}`,
        fenced: `Here's the spec:\n\`\`\`python\n${text}\`\`\`\nEnjoy!`,
        typeset: text.replace(/"(\w+)"/g, "“$1”").replaceAll("-", "−").replaceAll(" ", "\u00A0"),
        indented: text.replace(/^/gm, "    "),
    };
    for (const [name, bytes] of Object.entries(forms)) assert.ok(wanted.equals(await clipOf(bytes)), name);
});

test("a mistake inside a fence keeps its line", () => {
    const { result } = compileText("Prose.\n\n```python\nANIMATION = {'loop': true}\n```\n");
    assert.equal(result.status, 1);
    assert.match(result.stderr, /clip\.spec\.py:4:22/);
});
