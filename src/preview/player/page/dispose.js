import * as THREE from "three";

/**
 * Takes an object out of the scene and frees its graphics memory, which garbage collection does not.
 * @param {THREE.Object3D} root
 */
export function dispose(root) {
    root.removeFromParent();
    root.traverse((object) => {
        if (object instanceof THREE.SkinnedMesh) object.skeleton.dispose();
        if (!(object instanceof THREE.Mesh || object instanceof THREE.Line)) return;
        object.geometry.dispose();
        for (const material of [object.material].flat()) {
            for (const value of Object.values(material)) if (value instanceof THREE.Texture) value.dispose();
            material.dispose();
        }
    });
}
