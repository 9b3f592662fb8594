// A small FBX file with two bones, a skinned mesh and a clip.
const list = (name, numbers) => `${name}: *${numbers.length} {\n a: ${numbers.join(",")}\n}`;
const at = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
const model = (id, name, kind, z) => `Model: ${id}, "Model::${name}", "${kind}" {
Version: 232
Properties70: {
P: "Lcl Translation", "Lcl Translation", "", "A",0,0,${z}
}
}`;
const setting = (name, value) => `P: "${name}", "int", "Integer", "",${value}`;
const links = (pairs) => pairs.map(([from, to, key]) => `C: "${key ? "OP" : "OO"}",${from},${to}${key ? `, "${key}"` : ""}`);

// In centimetres with Z up. The tip is bound at 100 but saved at 70, and rises from 100 to 150 in 2 seconds.
export const fbx = `; FBX 7.4.0 project file
FBXHeaderExtension: {
FBXVersion: 7400
}
GlobalSettings: {
Properties70: {
${[setting("UpAxis", 2), setting("FrontAxis", 1), setting("FrontAxisSign", -1), setting("TimeMode", 11)].join("\n")}
}
}
Objects: {
${[model(1, "base", "LimbNode", 0), model(2, "tip", "LimbNode", 70), model(3, "flag", "Mesh", 0)].join("\n")}
Geometry: 4, "Geometry::flag", "Mesh" {
${list("Vertices", [0, 0, 100, 50, 0, 100, 0, 0, 200])}
${list("PolygonVertexIndex", [0, 1, -3])}
LayerElementUV: 0 {
MappingInformationType: "ByPolygonVertex"
ReferenceInformationType: "Direct"
${list("UV", [0, 0, 1, 0, 0, 1])}
}
LayerElementMaterial: 0 {
MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
${list("Materials", [0])}
}
Layer: 0 {
${["UV", "Material"].map((kind) => `LayerElement: {\nType: "LayerElement${kind}"\nTypedIndex: 0\n}`).join("\n")}
}
}
Deformer: 5, "Deformer::skin", "Skin" {
Version: 101
}
Deformer: 6, "SubDeformer::tip", "Cluster" {
${list("Indexes", [0, 1, 2])}
${list("Weights", [1, 1, 1])}
${list("Transform", at(0, 0, -100))}
${list("TransformLink", at(0, 0, 100))}
}
Material: 7, "Material::cloth", "" {
ShadingModel: "phong"
Properties70: {
P: "DiffuseColor", "Color", "", "A",1,0.5,0
}
}
Texture: 8, "Texture::cloth", "" {
RelativeFilename: "C:\\art\\cloth.png"
}
AnimationStack: 10, "AnimStack::Armature|Rise", "" {
Version: 100
}
AnimationLayer: 11, "AnimLayer::layer", "" {
Version: 100
}
AnimationCurveNode: 12, "AnimCurveNode::T", "" {
Version: 100
}
AnimationCurve: 13, "AnimCurve::", "" {
${list("KeyTime", [0, 2 * 46186158000])}
${list("KeyValueFloat", [100, 150])}
}
}
Connections: {
${links([[1, 0], [2, 1], [3, 0], [4, 3], [5, 4], [6, 5], [2, 6], [7, 3], [8, 7, "DiffuseColor"]]).join("\n")}
${links([[11, 10], [12, 11], [12, 2, "Lcl Translation"], [13, 12, "d|Z"]]).join("\n")}
}
`;
