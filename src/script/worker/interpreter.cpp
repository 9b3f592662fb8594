#include "script/worker/worker.hpp"

namespace animspec::script {
namespace {

PyStatus choose_utf8() {
    PyPreConfig config;
    PyPreConfig_InitIsolatedConfig(&config);
    config.utf8_mode = 1;
    return Py_PreInitialize(&config);
}

PyStatus initialise_isolated() {
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = 0;
    config.write_bytecode = 0;
    config.buffered_stdio = 0;  // What a spec printed before it hung or crashed must be seen.
    config.use_hash_seed = 1;
    config.hash_seed = 0;
    // Left to search, Python takes the standard library of the first python3 on PATH.
    PyConfig_SetBytesString(&config, &config.home, python_place(ANIMSPEC_PYTHON_HOME).c_str());
    PyConfig_SetBytesString(&config, &config.executable, python_place(ANIMSPEC_PYTHON_PROGRAM).c_str());
    config.module_search_paths_set = 1;
    for (const char* folder : {ANIMSPEC_PYTHON_LIBRARY, ANIMSPEC_PYTHON_EXTENSIONS}) {
        wchar_t* wide = Py_DecodeLocale(python_place(folder).c_str(), nullptr);
        PyWideStringList_Append(&config.module_search_paths, wide);
        PyMem_RawFree(wide);
    }
    const PyStatus status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    return status;
}

/// `base.seed(generator, seed)`, with 0, 1, 2 and so on where it would ask the system for a seed.
PyObject* seed_repeatably(PyObject* base, PyObject* arguments) {
    static long next_seed = 0;
    PyObject* generator = nullptr;
    PyObject* seed = Py_None;
    if (PyArg_UnpackTuple(arguments, "seed", 1, 2, &generator, &seed) == 0) return nullptr;
    if (seed == Py_None) return PyObject_CallMethod(base, "seed", "Ol", generator, next_seed++);
    return PyObject_CallMethod(base, "seed", "OO", generator, seed);
}

/// Importing `random` costs as much as starting Python, so this changes the built-in class under it.
void make_random_repeatable() {
    static PyMethodDef definition{"seed", seed_repeatably, METH_VARARGS, nullptr};
    const py::module_ core = py::module_::import("_random");
    const py::object base = core.attr("Random");
    py::dict members;
    members["seed"] = method_from(definition, base);
    core.attr("Random") = py::type::handle_of(base)("Random", py::make_tuple(base), members);
}

Fault start_fault(const std::string& cause) {
    return {Code::PythonError, "cannot start Python: " + cause,
            "animspec needs the standard library that it was built with, in " +
                python_place(ANIMSPEC_PYTHON_LIBRARY)};
}

}  // namespace

std::optional<Fault> start_interpreter() {
    PyStatus status = choose_utf8();
    if (PyStatus_Exception(status) == 0) {
        prepare_memory_limit();
        status = initialise_isolated();
    }
    if (PyStatus_Exception(status) != 0)
        return start_fault(status.err_msg == nullptr ? "it exited" : status.err_msg);
    try {
        make_random_repeatable();
        prepare_read_tracking();
        py::module_::import("faulthandler");  // Every worker needs it.
    } catch (const py::error_already_set& error) {
        return start_fault(error.what());
    }
    return std::nullopt;
}

}  // namespace animspec::script
