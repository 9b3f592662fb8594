#include <csignal>
#include <new>

#include "script/worker/worker.hpp"

namespace animspec::script {
namespace {

py::object checked(PyObject* result) {
    if (result == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(result);
}

py::object path_object(const Path& path) {
    return checked(PyUnicode_DecodeFSDefault(path.c_str()));
}

/// `faulthandler` is safe in a signal handler, so it finds the line even inside a long call into C.
void dump_traceback_on_death(int file) {
    const py::module_ handler = py::module_::import("faulthandler");
    const bool all_threads = false;
    const bool then_previous_handler = true;
    handler.attr("enable")(file, all_threads);
    handler.attr("register")(SIGALRM, file, all_threads, then_previous_handler);
}

/// A real module, since `dataclasses` and `pickle` look a class's module up by name.
py::dict new_spec_module(const Path& path) {
    const py::handle module = PyImport_AddModule("__animspec__");
    if (!module) throw py::error_already_set();
    py::dict globals = module.attr("__dict__");
    globals["__file__"] = path_object(path);
    globals["__builtins__"] = py::module_::import("builtins");
    return globals;
}

/// The spec's folder comes first, as for a script. We import nothing after this, so no file there can
/// stand in for a module of ours.
void present_as_script(const Path& path) {
    py::handle(PySys_GetObject("path")).attr("insert")(0, path_object(path.parent_path()));
    py::list arguments;
    arguments.append(path_object(path));
    PySys_SetObject("argv", arguments.ptr());
}

py::dict execute(const Source& source) {
    const Path path = python_path_of(source);
    py::dict globals = new_spec_module(path);
    present_as_script(path);
    PyCompilerFlags flags{PyCF_SOURCE_IS_UTF8 | PyCF_IGNORE_COOKIE, PY_MINOR_VERSION};
    const py::object code = checked(
        Py_CompileStringObject(source.text.c_str(), path_object(path).ptr(), Py_file_input, &flags, 0));
    checked(PyEval_EvalCode(code.ptr(), globals.ptr(), globals.ptr()));
    return globals;
}

}  // namespace

std::string run_spec(const Task& task, const WorkerFiles& files) {
    const Limits& limits = task.limits;
    try {
        dump_traceback_on_death(files.crash_dump);
        log_reads_to(files.reads, task.tracking);
        const MemoryLimit limit(limits.memory_bytes);  // Lifted on the way out, to leave room for the report.
        return encode_globals(execute(task.source));
    } catch (const py::error_already_set& error) {
        return encode_fault(explain_exception(error, limits));
    } catch (const std::bad_alloc&) {
        return encode_fault(memory_fault(limits));
    }
}

}  // namespace animspec::script
