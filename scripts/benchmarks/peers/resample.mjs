// node resample.mjs [IN.glb OUT.glb [TOLERANCE]]: glTF-Transform's resample. Alone, it prints its version.
import { Logger, NodeIO, VERSION } from "@gltf-transform/core";
import { resample } from "@gltf-transform/functions";

const [input, output, tolerance] = process.argv.slice(2);
if (input) {
    const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.WARN));
    const document = await io.read(input);
    await document.transform(resample(tolerance ? { tolerance: Number(tolerance) } : {}));
    await io.write(output, document);
} else {
    console.log(`glTF-Transform ${VERSION.replace("v", "")}`);
}
