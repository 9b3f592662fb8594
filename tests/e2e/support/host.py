"""host.py LIBRARY JOBS: a threaded Python that compiles through ctypes, and prints what happened as JSON.

JOBS is a JSON list of {name, spec, options}. Each GLB is written to NAME.glb. The library is loaded by the path given,
and used from another folder.
"""

import ctypes
import json
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

home = Path.cwd()
library = ctypes.CDLL(sys.argv[1])
library.animspec_options_new.restype = ctypes.c_void_p
library.animspec_compile.restype = ctypes.c_void_p
library.animspec_compilation_glb.restype = ctypes.c_void_p


class Diagnostic(ctypes.Structure):
    _fields_ = [("severity", ctypes.c_int), ("code", ctypes.c_char_p), ("message", ctypes.c_char_p)]


library.animspec_compilation_diagnostic.restype = ctypes.POINTER(Diagnostic)


def arguments_for(option, value):
    if option == "rig_bytes":
        content = (home / value).read_bytes()
        return content, ctypes.c_size_t(len(content))
    if isinstance(value, str):
        return [value.encode()]
    return [ctypes.c_bool(value) if isinstance(value, bool) else ctypes.c_double(value)]


def run(job):
    """The first diagnostic of a job that fails."""
    options = ctypes.c_void_p(library.animspec_options_new())
    for option, value in {"name": job["name"], "folder": str(home), **job["options"]}.items():
        getattr(library, f"animspec_options_set_{option}")(options, *arguments_for(option, value))
    spec = job["spec"].encode()
    compilation = ctypes.c_void_p(library.animspec_compile(spec, ctypes.c_size_t(len(spec)), options))
    size = ctypes.c_size_t()
    glb = library.animspec_compilation_glb(compilation, ctypes.byref(size))
    error = None
    if glb:
        (home / f"{job['name']}.glb").write_bytes(ctypes.string_at(glb, size.value))
    else:
        error = library.animspec_compilation_diagnostic(compilation, ctypes.c_size_t(0)).contents.message.decode()
    library.animspec_compilation_free(compilation)
    library.animspec_options_free(options)
    return error


def process_state():
    status = Path("/proc/self/status").read_text().splitlines()
    return [line for line in status if line.startswith(("SigIgn", "SigCgt"))], sorted(os.listdir("/proc/self/fd"))


os.chdir("/")
signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # As servers do. There is then no child's status to wait for.
with ThreadPoolExecutor(4) as threads:
    threads.submit(int).result()  # The first thread adds a handler of the C library's own.
    before = process_state()
    errors = list(threads.map(run, json.loads(sys.argv[2])))
print(json.dumps({"errors": errors, "unchanged": process_state() == before}))
