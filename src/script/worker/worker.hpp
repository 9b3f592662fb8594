// What runs in a worker, in the order in which it does. Each part has a source file.
#pragma once

#include <pybind11/pybind11.h>

#include "script/fault.hpp"

namespace animspec::script {

namespace py = pybind11;

/// Starts CPython in this process, deaf to the environment and the same on every run. It is never
/// finalised. Nothing here depends on a spec.
std::optional<Fault> start_interpreter();

/// Call after Python's pre-initialisation and before its start.
void prepare_memory_limit();

/// While this lives, Python raises `MemoryError` in place of growing past `bytes`.
class MemoryLimit {
public:
    explicit MemoryLimit(std::size_t bytes);
    ~MemoryLimit();
    MemoryLimit(const MemoryLimit&) = delete;
    MemoryLimit& operator=(const MemoryLimit&) = delete;

private:
    std::size_t previous_;
};

/// Makes what Python opens, lists, imports and asks about visible to `log_reads_to`. Call it once, before
/// `os` is imported. Throws `py::error_already_set`.
void prepare_read_tracking();

/// From now on, writes a record to `file` just before each path outside the standard library is first used.
void log_reads_to(int file, Tracking tracking);

/// Runs one spec in the started interpreter, which is unfit for another afterwards, and returns the
/// message for the parent. On a crash or SIGALRM, the traceback goes to `files.crash_dump`.
std::string run_spec(const Task& task, const WorkerFiles& files);

/// `str(object)` as valid UTF-8.
std::string to_text(py::handle object);

/// The message that holds a spec's variables, or the fault if they are too deep or too many. This may
/// run the spec's own code, such as a generator, and so throw its exceptions.
std::string encode_globals(const py::dict& globals);

/// What a spec's author needs to know of an exception, placed in their own innermost frame.
Fault explain_exception(const py::error_already_set& error, const Limits& limits);

Fault memory_fault(const Limits& limits);

/// A function of ours as a method for a Python class. It gets `context` first.
py::object method_from(PyMethodDef& definition, py::handle context);

}  // namespace animspec::script
