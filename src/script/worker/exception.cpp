#include <array>
#include <vector>

#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "script/slips.hpp"
#include "script/worker/worker.hpp"

namespace animspec::script {
namespace {

constexpr std::size_t kMaxExceptionText = 2000;

int number_or(const py::object& number, int otherwise) {
    return PyLong_Check(number.ptr()) ? static_cast<int>(PyLong_AsLong(number.ptr())) : otherwise;
}

std::string file_name(const py::object& name) {
    if (!PyUnicode_Check(name.ptr())) return {};
    return py::bytes(name.attr("encode")("utf-8", "surrogateescape"));
}

Site site_of_traceback(const py::object& traceback) {
    const py::object code = traceback.attr("tb_frame").attr("f_code");
    Site site{file_name(code.attr("co_filename")), number_or(traceback.attr("tb_lineno"), 0)};
#if PY_VERSION_HEX >= 0x030B0000
    int end_line = 0;
    PyCode_Addr2Location(reinterpret_cast<PyCodeObject*>(code.ptr()),
                         number_or(traceback.attr("tb_lasti"), 0), &site.line, &site.begin, &end_line,
                         &site.end);
    if (end_line != site.line) site.end = -1;
    site.in_bytes = true;
#endif
    return site;
}

Site site_of_syntax_error(const py::object& error) {
    Site site{file_name(error.attr("filename")), number_or(error.attr("lineno"), 0),
              number_or(error.attr("offset"), 0) - 1};
    if (site.begin >= 0) site.end = site.begin + 1;
    if (number_or(error.attr("end_lineno"), 0) == site.line)
        site.end = std::max(site.end, number_or(error.attr("end_offset"), 0) - 1);
    return site;
}

/// The entries of a traceback that lie in the user's files, innermost first.
std::vector<py::object> users_entries(py::object traceback) {
    std::vector<py::object> entries;
    for (; traceback && !traceback.is_none(); traceback = traceback.attr("tb_next")) {
        if (is_users_file(file_name(traceback.attr("tb_frame").attr("f_code").attr("co_filename"))))
            entries.push_back(traceback);
    }
    std::ranges::reverse(entries);
    return entries;
}

std::string missing_module_help(const std::string& name) {
    for (const std::string_view blenders : {"bpy", "bpy_extras", "bmesh", "mathutils"}) {
        if (name == blenders)
            return "a spec runs without Blender: remove the import, and write plain numbers and lists";
    }
    if (name == "numpy" || name == "scipy")
        return "a spec runs without installed packages: use the standard library's math module, and lists";
    return "a spec can import the standard library and the modules beside it";
}

std::string nearest_name_help(const std::string& name, std::initializer_list<py::object> scopes) {
    std::vector<std::string> names;
    for (const py::object& scope : scopes) {
        for (const py::handle known : scope) names.push_back(to_text(known));
    }
    const auto nearest = nearest_word(name, names);
    return nearest && *nearest != name ? "did you mean " + in_quotes(*nearest) + "?" : "";
}

std::string name_error_help(const std::string& name, const py::object& frame) {
    if (const auto help = foreign_word_help(name)) return *help;
    if (py::handle(PySys_GetObject("stdlib_module_names")).contains(name)) return "add `import " + name + "`";
    return nearest_name_help(name,
                             {frame.attr("f_locals"), frame.attr("f_globals"), frame.attr("f_builtins")});
}

std::string exception_help(const py::error_already_set& error, const py::object& traceback) {
    if (error.matches(PyExc_SystemExit)) return "remove the call to exit: a spec must run to its end";
    const py::object name = py::getattr(error.value(), "name", py::none());
    if (error.matches(PyExc_ModuleNotFoundError)) return missing_module_help(to_text(name));
    if (name.is_none() || traceback.is_none()) return {};
    if (error.matches(PyExc_NameError)) return name_error_help(to_text(name), traceback.attr("tb_frame"));
    if (!error.matches(PyExc_AttributeError)) return {};
    return nearest_name_help(to_text(name),
                             {py::module_::import("builtins").attr("dir")(error.value().attr("obj"))});
}

void add_details(Fault& fault, const py::error_already_set& error) {
    const std::vector<py::object> entries = users_entries(error.trace());
    auto frames = collect<Site>(entries, site_of_traceback);
    if (error.matches(PyExc_SyntaxError)) {
        if (Site site = site_of_syntax_error(error.value()); is_users_file(site.file))
            frames.insert(frames.begin(), std::move(site));
    }
    place_in_frames(fault, frames);
    if (error.matches(PyExc_MemoryError)) return;

    py::object detail = error.value();
    if (error.matches(PyExc_SyntaxError)) detail = detail.attr("msg");
    const std::string text = to_text(detail);
    if (!text.empty()) fault.message.append(": ").append(cut_to(text, kMaxExceptionText));
    if (text.size() > kMaxExceptionText) fault.message += "...";
    fault.help = exception_help(error, entries.empty() ? py::object(py::none()) : entries.front());
}

}  // namespace

Fault memory_fault(const Limits& limits) {
    return {Code::LimitExceeded,
            "the spec needs more than " + std::to_string(limits.memory_bytes >> 20U) + " MB of memory",
            "look for a list or text that grows without end"};
}

Fault explain_exception(const py::error_already_set& error, const Limits& limits) {
    Fault fault = error.matches(PyExc_MemoryError)
                      ? memory_fault(limits)
                      : Fault{Code::PythonError, Py_TYPE(error.value().ptr())->tp_name};
    try {
        add_details(fault, error);
    } catch (const py::error_already_set&) {
        // The exception's own methods may fail too. Its type and place still tell enough.
    }
    return fault;
}

}  // namespace animspec::script
