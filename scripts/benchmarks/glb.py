"""As much of the GLB format as the benchmarks need."""

import json
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]

COMPONENT_TYPES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "f": 5126}  # By `struct` format.
ACCESSOR_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
COMPRESSION = "EXT_meshopt_compression"


class Buffer:
    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def add(self, code: str, rows: Sequence[Sequence[float]]) -> int:
        """Stores rows in the `struct` format `code`, and gives their accessor's index."""
        row_format = struct.Struct(f"<{len(rows[0])}{code}")
        packed = b"".join(row_format.pack(*row) for row in rows)
        columns = list(zip(*row_format.iter_unpack(packed)))
        self.accessors.append({
            "bufferView": len(self.views), "componentType": COMPONENT_TYPES[code], "count": len(rows),
            "type": ACCESSOR_TYPES[len(columns)], "min": list(map(min, columns)), "max": list(map(max, columns))})
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        return len(self.accessors) - 1


def pack_glb(content: Json, buffer: Buffer) -> bytes:
    document = {"asset": {"version": "2.0"}, **content, "accessors": buffer.accessors, "bufferViews": buffer.views,
                "buffers": [{"byteLength": len(buffer.data)}]}
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer.data), b"BIN")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(buffer.data)) + chunks + buffer.data


def element_format(accessor: Json) -> struct.Struct:
    code = next(code for code, number in COMPONENT_TYPES.items() if number == accessor["componentType"])
    width = next(width for width, name in ACCESSOR_TYPES.items() if name == accessor["type"])
    return struct.Struct(f"<{width}{code}")


class ClipFile:
    """A GLB that has one clip."""

    def __init__(self, path: Path) -> None:
        content = path.read_bytes()
        end_of_text = 20 + int.from_bytes(content[12:16], "little")
        self.document: Json = json.loads(content[20:end_of_text])
        self.data = content[end_of_text + 8:]
        (self.clip,) = self.document["animations"]

    def rows(self, index: int) -> list[tuple[float, ...]]:
        """Of an accessor that is neither interleaved nor compressed."""
        accessor = self.document["accessors"][index]
        view = self.document["bufferViews"][accessor["bufferView"]]
        start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        element = element_format(accessor)
        return list(element.iter_unpack(self.data[start:start + accessor["count"] * element.size]))

    def key_bytes(self) -> int:
        """The times and values as they are stored. What tracks share counts once."""
        used = {sampler[part] for sampler in self.clip["samplers"] for part in ("input", "output")}
        plain, compressed = 0, {}
        for accessor in (self.document["accessors"][index] for index in used):
            extensions = self.document["bufferViews"][accessor["bufferView"]].get("extensions", {})
            if COMPRESSION in extensions:
                compressed[accessor["bufferView"]] = int(extensions[COMPRESSION]["byteLength"])
            else:
                plain += accessor["count"] * element_format(accessor).size
        return plain + sum(compressed.values())
