#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <new>

#include "platform/descriptor.hpp"
#include "script/worker/worker.hpp"

namespace animspec::script {
namespace {

struct ReadTracker {
    Descriptor file;
    ReadLog log;
};

/// Python's hooks take no context of ours, and a worker runs one spec.
std::optional<ReadTracker> read_tracker;

/// Empty for a descriptor, and for what Python is about to refuse.
std::string file_system_name(PyObject* object) {
    if (object == Py_None) return ".";
    PyObject* bytes = nullptr;
    if (PyUnicode_FSConverter(object, &bytes) != 0) return py::reinterpret_steal<py::bytes>(bytes);
    PyErr_Clear();
    return {};
}

/// To ask whether a folder exists is not to depend on all the names in it.
enum class Access { Read, Ask };

void note_access(const std::string& name, Access access) {
    if (!read_tracker || !is_users_file(name)) return;
    struct stat status {};
    if (stat(name.c_str(), &status) == 0 && !S_ISREG(status.st_mode) &&
        !(S_ISDIR(status.st_mode) && access == Access::Read))
        return;
    ReadLog& log = read_tracker->log;
    const std::size_t known = log.files().size();
    log.look_at(name);
    if (log.files().size() > known)
        read_tracker->file.write_all(encode_message(log.files().back().path, log.files().back().digest));
}

/// No C++ exception may pass through the interpreter. False if a Python one is set in its place.
template <class Action>
bool within_python(Action action) {
    try {
        action();
    } catch (py::error_already_set& error) {
        error.restore();
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    }
    return PyErr_Occurred() == nullptr;
}

void note_open(PyObject* arguments) {
    if (PyTuple_Size(arguments) != 3 || !PyLong_Check(PyTuple_GetItem(arguments, 2))) return;
    const long flags = PyLong_AsLong(PyTuple_GetItem(arguments, 2));
    if ((flags & O_ACCMODE) == O_WRONLY || (flags & (O_TRUNC | O_EXCL)) != 0) return;
    const std::string name = file_system_name(PyTuple_GetItem(arguments, 0));
    // Python trusts bytecode by its source's size and time in seconds, and so can miss an edit.
    if (name.ends_with(".pyc") && name.find("/__pycache__/") != std::string::npos && is_users_file(name)) {
        PyErr_SetString(PyExc_FileNotFoundError, "a spec's modules are read from their source");
        return;
    }
    note_access(name, Access::Read);
}

int audit_reads(const char* event, PyObject* arguments, void* /*context*/) {
    const std::string_view name = event;
    const bool opens = name == "open";
    if (!opens && name != "os.listdir" && name != "os.scandir" && name != "sqlite3.connect") return 0;
    const bool fine = within_python([&] {
        if (opens) return note_open(arguments);
        if (PyTuple_Size(arguments) > 0)
            note_access(file_system_name(PyTuple_GetItem(arguments, 0)), Access::Read);
    });
    return fine ? 0 : -1;
}

/// `os.stat`, `lstat` and `access` raise no audit event, and are how `exists`, `glob` and their kin ask.
PyObject* stat_and_note(PyObject* original, PyObject* arguments, PyObject* keywords) {
    const bool fine = within_python([&] {
        if (PyTuple_Size(arguments) > 0)
            note_access(file_system_name(PyTuple_GetItem(arguments, 0)), Access::Ask);
    });
    return fine ? PyObject_Call(original, arguments, keywords) : nullptr;
}

/// `name in listing`, for a listing that asks the file system. Compiled modules are found, but their
/// absence is not worth a record.
PyObject* folder_contains(PyObject* /*unused*/, PyObject* arguments) {
    PyObject* listing = nullptr;
    PyObject* entry = nullptr;
    if (PyArg_UnpackTuple(arguments, "__contains__", 2, 2, &listing, &entry) == 0) return nullptr;
    bool exists = false;
    const bool fine = within_python([&] {
        const std::string name = file_system_name(entry);
        const std::string path = file_system_name(py::getattr(listing, "folder").ptr()) + "/" + name;
        if (name.ends_with(".py") || name.find('.') == std::string::npos) note_access(path, Access::Ask);
        struct stat status {};
        exists = stat(path.c_str(), &status) == 0;
    });
    return fine ? PyBool_FromLong(exists ? 1 : 0) : nullptr;
}

/// In place of `FileFinder._fill_cache`, which lists each folder that an import searches. That would make
/// a spec depend on the names of all its neighbours, and take time in step with their number.
PyObject* fill_listing(PyObject* listing_type, PyObject* finder) {
    const bool fine = within_python([&] {
        const py::object listing = py::handle(listing_type)();
        py::setattr(listing, "folder", py::getattr(finder, "path"));
        py::setattr(finder, "_path_cache", listing);
    });
    return fine ? py::none().release().ptr() : nullptr;
}

py::object function_from(PyMethodDef& definition, py::handle context) {
    return py::reinterpret_steal<py::object>(PyCFunction_New(&definition, context.ptr()));
}

}  // namespace

void prepare_read_tracking() {
    // Python's table holds every kind of function as one type.
    const auto noting = reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(stat_and_note));
    static std::array<PyMethodDef, 3> askers{{{"stat", noting, METH_VARARGS | METH_KEYWORDS, nullptr},
                                              {"lstat", noting, METH_VARARGS | METH_KEYWORDS, nullptr},
                                              {"access", noting, METH_VARARGS | METH_KEYWORDS, nullptr}}};
    static PyMethodDef contains{"__contains__", folder_contains, METH_VARARGS, nullptr};
    static PyMethodDef fill{"_fill_cache", fill_listing, METH_O, nullptr};

    const py::module_ posix = py::module_::import("posix");
    for (PyMethodDef& asker : askers)
        posix.attr(asker.ml_name) = function_from(asker, py::getattr(posix, asker.ml_name));

    py::dict members;
    members["__contains__"] = method_from(contains, py::none());
    const py::object listing_type =
        py::handle(reinterpret_cast<PyObject*>(&PyType_Type))("Listing", py::tuple(), members);
    py::module_::import("_frozen_importlib_external").attr("FileFinder").attr("_fill_cache") =
        method_from(fill, listing_type);

    if (PySys_AddAuditHook(audit_reads, nullptr) != 0) throw py::error_already_set();
}

void log_reads_to(int file, Tracking tracking) {
    if (tracking != Tracking::Off) read_tracker = {Descriptor(file), ReadLog(tracking == Tracking::Digests)};
}

py::object method_from(PyMethodDef& definition, py::handle context) {
    return py::reinterpret_steal<py::object>(PyInstanceMethod_New(function_from(definition, context).ptr()));
}

}  // namespace animspec::script
