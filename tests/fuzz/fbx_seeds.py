"""One small FBX scene with something of every kind that the reader knows, as text and as binary."""

import struct
import zlib
from collections.abc import Iterator
from typing import Any

SECOND = 46186158000
IDENTITY = [float(i % 5 == 0) for i in range(16)]

# A name, values and children. A list among the values is an array.
Record = tuple[str, list[Any], list[Any]]


def fields(**values: Any) -> list[Record]:
    return [(name.replace("_", "-"), [value], []) for name, value in values.items()]


def properties(**values: Any) -> Record:
    return "Properties70", [], [("P", [name.replace("_", " "), "", "", "", *numbers], [])
                                for name, numbers in values.items()]


def scene() -> list[Record]:
    objects: list[Record] = []
    links: list[Record] = []

    def add(title: str, owners: list[Any], *children: Record) -> int:
        name, _, kind = title.partition("/")
        number = len(objects) + 1
        objects.append((name, [number, f"x::n{number}", kind], list(children)))
        for owner in owners:
            links.append(("C", ["OP", number, *owner] if isinstance(owner, tuple) else ["OO", number, owner], []))
        return number

    def element(kind: str, mapping: str, **arrays: Any) -> Record:
        return "LayerElement" + kind, [0], fields(MappingInformationType=mapping, **arrays)

    top = add("Model/LimbNode", [0], properties(Lcl_Scaling=[1, 2, 1], RotationPivot=[0, 1, 0]))
    model = add("Model/Mesh", [top], properties(GeometricScaling=[1, 1, -1], InheritType=[0]))
    mesh = add("Geometry/Mesh", [model],
               *fields(Vertices=[0.0, 0, 0, 2, 0, 0, 1, 1, 0, 1, 3, 0], PolygonVertexIndex=[0, 1, 2, -4, 0, 1, -3]),
               element("UV", "ByVertice", UV=[0.5, 1], UVIndex=[0, 0, 0, 0]),
               element("Color", "AllSame", Colors=[0.5, 1, 0, 1]), element("Material", "ByPolygon", Materials=[0, 1]))
    cluster = add("Deformer/Cluster", [add("Deformer/Skin", [mesh])],
                  *fields(Indexes=[0, 1], Weights=[0.5, 1], Transform=IDENTITY, TransformLink=IDENTITY))
    tip = add("Model/LimbNode", [top, cluster], properties(InheritType=[2], RotationOrder=[3], PreRotation=[9, 0, 0]))
    add("Pose/BindPose", [], ("PoseNode", [], fields(Node=top, Matrix=IDENTITY)))
    slider = add("Deformer/BlendShapeChannel", [add("Deformer/BlendShape", [mesh])], *fields(FullWeights=[50.0, 100]))
    add("Geometry/Shape", [slider, slider], *fields(Indexes=[1], Vertices=[0.5, 0, 0]))
    texture = add("Texture", [(add("Material", [model]), "DiffuseColor")])
    add("Video", [texture], *fields(Filename="a.png", Content="iVBORw0KGgo="))

    take = add("AnimationStack", [], properties(LocalStop=[SECOND]))
    base = add("AnimationLayer", [take])
    upper = add("AnimationLayer", [take], properties(BlendMode=[2]))
    driven = [(tip, "Lcl Rotation"), (top, "Lcl Scaling"), (slider, "DeformPercent"), (top, "Visibility")]
    nodes = [add("AnimationCurveNode", [base, *driven]), add("AnimationCurveNode", [upper, *driven]),
             add("AnimationCurveNode", [upper, (upper, "Weight")])]
    add("AnimationCurve", [(node, "d|X") for node in nodes],
        *fields(KeyTime=[SECOND // 8 * i for i in range(5)], KeyValueFloat=[1.0, 2, 4, 3, 5],
                KeyAttrFlags=[0x3000408, 0x4108, 0x208, 0x102], KeyAttrDataFloat=[0.5] * 16,
                KeyAttrRefCount=[1, 1, 1, 2]),
        ("Post-Extrapolation", [], fields(Type=ord("M"), Repetition=2)))
    settings = properties(TimeMode=[14], CustomFrameRate=[8], UnitScaleFactor=[1], CoordAxis=[0], CoordAxisSign=[-1])
    return [("GlobalSettings", [], [settings]), ("Objects", [], objects), ("Connections", [], links)]


def as_text(records: list[Record]) -> str:
    def word(value: Any) -> str:
        if isinstance(value, list):
            return f"*{len(value)} {{a: {','.join(map(str, value))}}}"
        return f'"{value}"' if isinstance(value, str) else str(value)

    return "".join(f"{name}: {','.join(map(word, values))}" + (f" {{\n{as_text(children)}}}\n" if children else "\n")
                   for name, values, children in records)


def binary_field(value: Any, deflates: bool) -> bytes:
    if isinstance(value, str):
        return b"S" + struct.pack("<I", len(value)) + value.encode()
    if not isinstance(value, list):
        return b"L" + struct.pack("<q", value)
    letter, code = (b"f", "f") if isinstance(value[0], float) else (b"l", "q")
    data = struct.pack(f"<{len(value)}{code}", *value)
    data = zlib.compress(data) if deflates else data
    return letter + struct.pack("<III", len(value), deflates, len(data)) + data


def as_binary(records: list[Record], start: int, is_new: bool) -> bytes:
    header = struct.Struct("<QQQB" if is_new else "<IIIB")
    file = b""
    for name, values, children in records:
        data = b"".join(binary_field(value, is_new) for value in values)
        inside = start + len(file) + header.size + len(name) + len(data)
        nested = as_binary(children, inside, is_new) if children else b""
        file += header.pack(inside + len(nested), len(values), len(data), len(name)) + name.encode() + data + nested
    return file + bytes(header.size)


def fbx_seeds() -> Iterator[tuple[str, bytes]]:
    yield "text", as_text(scene()).encode()
    for version in (7400, 7500):
        start = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", version)
        yield str(version), start + as_binary(scene(), len(start), version >= 7500)
