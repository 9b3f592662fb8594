"""Runs one spec after another in Pyodide, each as if the interpreter were new. hosted_python.cpp reads the answers."""

import contextlib
import importlib
import io
import itertools
import json
import math
import os
import random
import sys
import traceback
import types
from collections.abc import Iterator, KeysView, ItemsView, Mapping, ValuesView
from typing import Any

sys.dont_write_bytecode = True
reads: set[str] = set()
seeds: Iterator[int] = itertools.count()
seed_as_told = random.Random.seed


class TooMuchData(Exception):
    pass


def is_users(path: object) -> bool:
    return isinstance(path, str) and not path.startswith(("<", "/lib/"))


def note_read(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("open", "os.listdir", "os.scandir") and not isinstance(arguments[0], int):
        path = os.path.abspath(os.fsdecode(arguments[0] or "."))
        # The importer lists the spec's folder, whose other files are nothing to the spec.
        if is_users(path) and not sys._getframe(1).f_code.co_name == "_fill_cache":
            reads.add(path)


def seed_repeatably(generator: random.Random, a: Any = None, version: int = 2) -> None:
    seed_as_told(generator, next(seeds) if a is None else a, version)


class Encoder:
    def __init__(self, most_depth: int, most_values: int) -> None:
        self.most_depth = most_depth
        self.values_left = most_values
        self.drained: dict[int, tuple[object, list[Any]]] = {}

    def encode(self, value: Any, depth: int = 0) -> Any:
        self.values_left -= 1
        if depth > self.most_depth or self.values_left < 0:
            raise TooMuchData("the spec's data is too large, or nested too deeply")
        if value is None or isinstance(value, (bool, str)):
            return value
        if isinstance(value, Iterator):
            # An iterator runs only once, and would be empty in the second place that uses it.
            value = self.drained.setdefault(id(value), (value, list(itertools.islice(value, self.values_left + 1))))[1]
        if isinstance(value, (list, tuple, range, KeysView, ValuesView, ItemsView)):
            return ["list", *(self.encode(item, depth + 1) for item in value)]
        if isinstance(value, Mapping):
            keys = ((key if isinstance(key, str) else str(key), key) for key in value)
            return ["dict", *([text, self.encode(value[key], depth + 1)] for text, key in keys)]
        if hasattr(value, "__index__") and abs(value.__index__()) < 2**63:
            return value.__index__()
        if hasattr(value, "__float__"):
            return float(value) if math.isfinite(value) else ["float", repr(float(value))]
        return ["other", type(value).__name__]


def fault_of(error: BaseException) -> dict[str, Any]:
    frames = [[frame.filename, frame.lineno] for frame in reversed(traceback.extract_tb(error.__traceback__))]
    detail = str(error)
    if isinstance(error, SyntaxError):
        frames.insert(0, [error.filename, error.lineno or 0])
        detail = error.msg
    is_missing = isinstance(error, ModuleNotFoundError)
    fault: dict[str, Any] = {
        "message": type(error).__name__ + (f": {detail[:2000]}" if detail else ""),
        "help": "a spec can import the standard library and the modules beside it" if is_missing else "",
        "frames": [frame for frame in frames if is_users(frame[0])],
    }
    if isinstance(error, TooMuchData):
        fault |= {"is_too_large": True, "message": detail}
    return fault


def variables_of(request: dict[str, Any]) -> list[Any]:
    module = sys.modules["__animspec__"] = types.ModuleType("__animspec__")
    module.__file__ = request["path"]
    exec(compile(request["text"], request["path"], "exec"), module.__dict__)
    encoder = Encoder(request["mostDepth"], request["mostValues"])
    return ["dict"] + [
        [name, encoder.encode(value) if name in request["variables"] else ["other", type(value).__name__]]
        for name, value in list(module.__dict__.items())
        if not name.startswith("__")
    ]


@contextlib.contextmanager
def as_a_script(path: str, folder: str) -> Iterator[None]:
    global seeds
    seeds = itertools.count()
    random.seed()
    reads.clear()
    search_path = sys.path[:]
    os.makedirs(folder, exist_ok=True)
    os.chdir(folder)
    sys.path[:] = [os.path.dirname(path), *filter(None, search_path)]
    sys.argv = [path]
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path[:] = search_path
        for name, module in list(sys.modules.items()):
            if is_users(getattr(module, "__file__", None)):
                del sys.modules[name]


def answer(request_text: str, folder: str) -> str:
    request = json.loads(request_text)
    printed = io.StringIO()
    result: dict[str, Any] = {}
    with as_a_script(request["path"], folder), contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            result["globals"] = variables_of(request)
        except BaseException as error:
            result["fault"] = fault_of(error)
    text = json.dumps(result | {"printed": printed.getvalue(), "reads": sorted(reads)}, ensure_ascii=False)
    return text.encode(errors="replace").decode()


sys.addaudithook(note_read)
setattr(random.Random, "seed", seed_repeatably)
setattr(random, "seed", getattr(random, "_inst").seed)
