// Plays a GLB's clip in PlayCanvas, with no display.
import * as pc from "playcanvas";

function headlessApp() {
    const canvas = /** @type {HTMLCanvasElement} */ ({ id: "canvas", width: 1, height: 1 });
    const options = new pc.AppOptions();
    options.graphicsDevice = new pc.NullGraphicsDevice(canvas);
    options.componentSystems = [pc.AnimComponentSystem, pc.RenderComponentSystem];
    options.resourceHandlers = [pc.ContainerHandler, pc.RenderHandler];
    const app = new pc.AppBase(canvas);
    app.init(options);
    return app;
}

const app = headlessApp();

/**
 * @param {Uint8Array} glb
 * @returns {Promise<pc.ContainerResource>}
 */
function loadContainer(glb) {
    // The loader keeps what it has read by URL, though it fetches nothing when given the contents.
    const url = `${app.assets.list().length}.glb`;
    const asset = new pc.Asset(url, "container", { url, contents: new Uint8Array(glb).buffer });
    return new Promise((resolve, reject) => {
        asset.once("load", () => resolve(/** @type {pc.ContainerResource} */ (asset.resource)));
        asset.once("error", reject);
        app.assets.add(asset);
        app.assets.load(asset);
    });
}

/** @type {import("./motion.mjs").Engine} */
export async function playInPlayCanvas(glb, joints, times) {
    const container = await loadContainer(glb);
    const model = container.instantiateRenderEntity();
    app.root.addChild(model);
    try {
        const nodes = joints.map((name) => model.findByName(name));
        const anim = /** @type {pc.AnimComponent} */ (model.addComponent("anim"));
        const track = /** @type {pc.AnimTrack} */ (container.animations[0].resource);
        anim.assignAnimation("clip", track, undefined, 1, false);
        anim.update(0); // Enters the clip's state.
        return times.map((time) => {
            anim.baseLayer.activeStateCurrentTime = time;
            anim.update(0);
            return nodes.map((node) => Array.from(node.getWorldTransform().data));
        });
    } finally {
        model.destroy();
    }
}
