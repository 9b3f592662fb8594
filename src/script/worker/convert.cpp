#include <cmath>
#include <unordered_map>

#include "base/lists.hpp"
#include "script/worker/worker.hpp"

namespace animspec::script {
namespace {

struct TooMuchData {
    std::string problem;
    std::string help;
};

bool is_sequence(PyObject* object) {
    return PyList_Check(object) || PyTuple_Check(object) || PyRange_Check(object) ||
           PyDictKeys_Check(object) || PyDictValues_Check(object) || PyDictItems_Check(object);
}

bool is_mapping(py::handle object) {
    return PyDict_Check(object.ptr()) || (PyMapping_Check(object.ptr()) != 0 && py::hasattr(object, "keys"));
}

Value type_of(py::handle object) {
    return Value::Opaque{Py_TYPE(object.ptr())->tp_name};
}

class ObjectEncoder {
public:
    explicit ObjectEncoder(MessageWriter& writer) : writer_(writer) {}

    void write(py::handle object, int depth) {
        check_size(++values_);
        if (depth > kMaxDepth)
            throw TooMuchData{"is nested more than " + std::to_string(kMaxDepth) + " levels deep",
                              "look for a dict or list that holds itself"};
        PyObject* raw = object.ptr();
        if (object.is_none())
            writer_(ValueTag::None);
        else if (PyBool_Check(raw))
            writer_(ValueTag::Flag, raw == Py_True);
        else if (PyLong_Check(raw))
            write_integer(raw);
        else if (PyFloat_Check(raw))
            writer_(ValueTag::Real, PyFloat_AS_DOUBLE(raw));
        else if (PyUnicode_Check(raw))
            write_text(object);
        else if (is_sequence(raw))
            write_list(object, depth);
        else if (is_mapping(object))
            write_dict(object, depth);
        else if (PyIter_Check(raw) != 0)
            write_list(items_of_iterator(object), depth);
        else if (!write_number_like(raw))
            writer_(type_of(object));
    }

private:
    void check_size(std::size_t values) const {
        if (values > kMaxValues || writer_.size() > kMaxMessageBytes)
            throw TooMuchData{"holds more than " + std::to_string(kMaxValues / 1'000'000) +
                                  " million values or " + std::to_string(kMaxMessageBytes >> 20U) + " MB",
                              "a list or dict counts again in each place where it is used"};
    }

    void write_integer(PyObject* integer) {
        int overflow = 0;
        const std::int64_t number = PyLong_AsLongLongAndOverflow(integer, &overflow);
        if (overflow == 0) return writer_(ValueTag::Integer, number);
        const double rounded = PyLong_AsDouble(integer);
        writer_(ValueTag::Real, PyErr_Occurred() == nullptr ? rounded : overflow * HUGE_VAL);
        PyErr_Clear();
    }

    bool write_number_like(PyObject* object) {
        const PyNumberMethods* methods = Py_TYPE(object)->tp_as_number;
        if (methods == nullptr || (methods->nb_index == nullptr && methods->nb_float == nullptr))
            return false;
        const auto number = py::reinterpret_steal<py::object>(
            methods->nb_index != nullptr ? PyNumber_Index(object) : PyNumber_Float(object));
        if (number) {
            write(number, 0);
            return true;
        }
        // Arrays have these methods too, and refuse in this way.
        if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw py::error_already_set();
        PyErr_Clear();
        return false;
    }

    /// A string enum gives its value here, where `str` would give its name.
    void write_text(py::handle object) {
        Py_ssize_t size = 0;
        const char* bytes =
            PyUnicode_Check(object.ptr()) ? PyUnicode_AsUTF8AndSize(object.ptr(), &size) : nullptr;
        if (bytes != nullptr) return writer_(ValueTag::Text, std::string_view(bytes, size));
        PyErr_Clear();
        writer_(ValueTag::Text, to_text(object));
    }

    void write_list(py::handle items, int depth) {
        writer_(ValueTag::List);
        for (const py::handle item : items) write(item, depth + 1);
        writer_(ValueTag::End);
    }

    void write_dict(py::handle mapping, int depth) {
        writer_(ValueTag::Dict);
        const py::object keys = PyDict_CheckExact(mapping.ptr()) ? py::reinterpret_borrow<py::object>(mapping)
                                                                 : mapping.attr("keys")();
        for (const py::handle key : keys) {
            write_text(key);
            write(py::object(mapping[key]), depth + 1);
        }
        writer_(ValueTag::End);
    }

    /// An iterator runs only once, and would be empty in the second place that uses it.
    py::handle items_of_iterator(py::handle iterator) {
        const auto [place, is_new] = drained_.try_emplace(iterator.ptr());
        py::list& items = place->second;
        if (!is_new) return items;
        iterator.inc_ref();  // Never released, so that no later object has its address.
        for (const py::handle item : iterator) {
            check_size(values_ + items.size());
            items.append(item);
        }
        return items;
    }

    MessageWriter& writer_;
    std::size_t values_ = 0;
    std::unordered_map<PyObject*, py::list> drained_;
};

}  // namespace

std::string to_text(py::handle object) {
    PyObject* bytes = PyUnicode_AsEncodedString(py::str(object).ptr(), "utf-8", "backslashreplace");
    if (bytes == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::bytes>(bytes);
}

std::string encode_globals(const py::dict& globals) {
    MessageWriter writer;
    ObjectEncoder encoder(writer);
    writer(ValueTag::Dict);
    const py::dict snapshot = globals.attr("copy")();  // A generator may add variables as it runs.
    for (const auto& [key, value] : snapshot) {
        const std::string name = to_text(key);
        if (name.starts_with("__")) continue;
        writer(ValueTag::Text, name);
        try {
            if (contains(kSpecVariables, name))
                encoder.write(value, 0);
            else
                writer(type_of(value));
        } catch (const TooMuchData& excess) {
            return encode_fault({Code::LimitExceeded, name + " " + excess.problem, excess.help, {}, name});
        }
    }
    writer(ValueTag::End, std::optional<Fault>());
    return std::move(writer).finish();
}

}  // namespace animspec::script
