#include "script/plain/reader.hpp"

#include <array>
#include <vector>

#include "base/lists.hpp"
#include "script/plain/expression.hpp"

namespace animspec::script {
namespace {

constexpr std::array<std::string_view, 3> kContainerTypes{"dict", "list", "tuple"};
constexpr std::array<std::string_view, 5> kSimpleTypes{"bool", "float", "int", "object", "str"};

const char* python_type_of(const Object& object) {
    const Value& value = object.value;
    if (value.is_none()) return "NoneType";
    if (value.is_bool()) return "bool";
    if (value.is_number()) return value.is_integer() ? "int" : "float";
    if (value.is_text()) return "str";
    if (value.is_list()) return object.is_tuple ? "tuple" : "list";
    return "dict";
}

/// Expressions with commas between them, outside any brackets.
struct Series {
    std::vector<Object> objects;
    bool has_comma = false;

    Object as_one() && {
        if (!has_comma) return std::move(objects.front());
        Value::List items;
        items.reserve(objects.size());
        for (Object& object : objects) items.push_back(std::move(object.value));
        return {std::move(items), true};
    }
};

class StatementReader {
public:
    explicit StatementReader(const std::string& text) : scanner_(text) {}

    PlainData read_all() && {
        while (scanner_.find_statement()) {
            read_statement();
            while (scanner_.take(';') && !at_line_end()) read_statement();
            if (!at_line_end()) throw Obstacle{Obstacle::Kind::NoSeparator, scanner_.offset()};
        }
        Value::Dict globals;
        globals.reserve(names_.size());
        for (const std::string_view name : names_) {
            Object& object = variables_.at(name);
            globals.emplace_back(name, contains(kSpecVariables, name)
                                           ? std::move(object.value)
                                           : Value::Opaque{python_type_of(object)});
        }
        return {std::move(globals), expressions_.repeats_a_key()};
    }

private:
    bool at_line_end() const { return scanner_.peek() == '\n' || scanner_.at_end(); }

    bool at_statement_end() const { return at_line_end() || scanner_.peek() == ';'; }

    /// Without targets it is a docstring, or another value that Python would drop.
    void read_statement() {
        const std::size_t start = scanner_.offset();
        const std::vector<std::string_view> targets = read_targets();
        Series series = read_series();
        if (targets.size() == 1) return assign(targets.front(), std::move(series).as_one());
        if (!targets.empty() && targets.size() != series.objects.size())
            throw Obstacle{Obstacle::Kind::Unsupported, start,
                           "unpacking, without a value written for each name,"};
        for (std::size_t index = 0; index < targets.size(); ++index)
            assign(targets[index], std::move(series.objects[index]));
    }

    /// Passes `A =`, `A, B =` or `A: type =`. Anything else stays, and gives no names.
    std::vector<std::string_view> read_targets() {
        const std::size_t start = scanner_.offset();
        std::vector<std::string_view> names;
        bool all_are_names = true;
        while (all_are_names && (names.empty() || scanner_.take(','))) {
            const std::size_t at = scanner_.offset();
            const std::string_view name = names.emplace_back(scanner_.take_name());
            // Some of these change how Python runs the file.
            if (name.starts_with("__"))
                throw Obstacle{Obstacle::Kind::Unsupported, at, "a name that starts with two underscores"};
            all_are_names = !name.empty() && !is_keyword(name);
        }
        if (all_are_names && names.size() == 1 && scanner_.take(':')) {
            skip_annotation(names.front());
            if (at_statement_end())
                throw Obstacle{Obstacle::Kind::Unsupported, start, "an annotation without a value"};
            scanner_.expect('=');
            return names;
        }
        if (all_are_names && !scanner_.take("==") && scanner_.take('=')) return names;
        scanner_.go_back_to(start);
        return {};
    }

    /// Python evaluates an annotation, after it has assigned `target`. Built-in types cannot fail.
    void skip_annotation(std::string_view target) {
        const std::size_t at = scanner_.offset();
        const std::string_view name = scanner_.take_name();
        const bool is_container = contains(kContainerTypes, name);
        if ((!is_container && !contains(kSimpleTypes, name)) || name == target || variables_.contains(name))
            throw Obstacle{Obstacle::Kind::Unsupported, at, "an annotation that is not a built-in type"};
        if (!is_container || scanner_.peek() != '[') return;
        expressions_.open_bracket();
        skip_annotation(target);
        while (scanner_.take(',') && scanner_.peek() != ']') {
            if (!scanner_.take("...")) skip_annotation(target);
        }
        scanner_.close_bracket(']');
    }

    Series read_series() {
        Series series;
        series.objects.push_back(expressions_.read());
        while (scanner_.take(',')) {
            series.has_comma = true;
            if (at_statement_end()) break;
            series.objects.push_back(expressions_.read());
        }
        return series;
    }

    void assign(std::string_view name, Object object) {
        if (variables_.insert_or_assign(name, std::move(object)).second) names_.push_back(name);
    }

    Scanner scanner_;
    Variables variables_;
    std::vector<std::string_view> names_;  ///< In the order of their first assignments.
    ExpressionReader expressions_{scanner_, variables_};
};

}  // namespace

std::variant<Obstacle, PlainData> read_plain_data(const std::string& text) {
    try {
        return StatementReader(text).read_all();
    } catch (const Obstacle& obstacle) {
        return obstacle;
    }
}

}  // namespace animspec::script
