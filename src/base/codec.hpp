// Field tables. A struct lists its keys once, and that list drives decoding, "did you mean", the JSON
// Schema and the reference page.
#pragma once

#include <array>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/value.hpp"

namespace animspec {

/// A value being decoded, with its place and somewhere to report mistakes.
struct Cursor {
    const Value& value;
    Origin origin;
    Diagnostics& diagnostics;

    Cursor at(const Value::Entry& entry) const { return {entry.second, origin / entry.first, diagnostics}; }
    Cursor at(std::size_t index) const { return {value.list()[index], origin / index, diagnostics}; }

    /// Reports "expected `wanted`, found ...". Returns false, for a codec to pass on.
    bool reject(const std::string& wanted, std::string help = {}) const;
};

struct Range {
    double low = -1e9;
    double high = 1e9;
    bool excludes_low = false;

    static Range positive(double high = 1e9) { return {0, high, true}; }
    static Range from(double low) { return {low}; }
};

struct Shape;
using ShapePtr = std::shared_ptr<const Shape>;

/// One key of a record.
struct KeyInfo {
    std::string_view key;
    std::string_view help;
    ShapePtr shape;
    std::vector<std::string_view> aliases;
    bool required = false;
    std::vector<std::string_view> excused_by;  ///< Keys whose presence makes a required one optional.
};

/// What a codec accepts, for the schema and the manual.
struct Shape {
    enum class Kind { Any, Flag, Number, Integer, Text, Choice, List, Map, Record, Either };

    Kind kind = Kind::Any;
    std::string_view name;  ///< A record's name in messages, or a number's unit.
    Range range;
    std::vector<std::string> choices;
    std::size_t length = 0;         ///< Of a list whose length is fixed.
    std::vector<ShapePtr> members;  ///< A list's or map's item, or the alternatives.
    std::vector<KeyInfo> keys;
    bool open = false;  ///< A record that skips keys it does not know.
};

/// Reads a `T` from a `Value`. `read` reports each mistake, and returns whether the result is usable.
template <class T>
struct Codec {
    ShapePtr shape;
    std::function<bool(const Cursor&, T&)> read;
};

/// One row of a field table: a key, and how it is stored in a `T`.
template <class T>
struct Field {
    KeyInfo info;
    std::function<bool(const Cursor&, T&)> read;

    Field required() && {
        info.required = true;
        return std::move(*this);
    }
    Field required_unless(std::initializer_list<std::string_view> other_keys) && {
        info.excused_by = other_keys;
        return std::move(*this).required();
    }
    Field alias(std::string_view other_key) && {
        info.aliases.push_back(other_key);
        return std::move(*this);
    }
};

namespace codec {

using Triple = std::array<double, 3>;

ShapePtr share(Shape shape);

/// Whether a key is free text: `description`, or one that starts with an underscore.
bool is_remark(std::string_view key);

Codec<Value> any();
Codec<bool> flag();
Codec<double> number(std::string_view unit = {}, Range range = {});
Codec<int> integer(std::string_view unit = {}, Range range = {});
Codec<std::string> text();

namespace detail {
using ReadKey = std::function<bool(std::size_t field, const Cursor&)>;
bool read_record(const Cursor& cursor, const Shape& shape, const ReadKey& read_key);
std::optional<std::size_t> read_choice(const Cursor& cursor, const Shape& shape);
bool expect_list(const Cursor& cursor, const Shape& shape);
}  // namespace detail

/// One of several words, whatever its case and separators.
template <class T>
Codec<T> choice(std::vector<std::pair<std::string_view, T>> options) {
    Shape shape{.kind = Shape::Kind::Choice};
    for (const auto& option : options) shape.choices.emplace_back(option.first);
    const ShapePtr shared = share(std::move(shape));
    return {shared, [shared, table = std::move(options)](const Cursor& cursor, T& out) {
                const auto index = detail::read_choice(cursor, *shared);
                if (index) out = table[*index].second;
                return index.has_value();
            }};
}

/// A list. An item that is not usable is left out, so that the others can still be checked.
template <class T>
Codec<std::vector<T>> list(Codec<T> item) {
    const ShapePtr shape = share({.kind = Shape::Kind::List, .members = {item.shape}});
    return {shape, [shape, read = std::move(item.read)](const Cursor& cursor, std::vector<T>& out) {
                if (!detail::expect_list(cursor, *shape)) return false;
                for (std::size_t i = 0; i < cursor.value.list().size(); ++i) {
                    T decoded{};
                    if (!cursor.value.list()[i].is_none() && read(cursor.at(i), decoded))
                        out.push_back(std::move(decoded));
                }
                return true;
            }};
}

/// A list of exactly `N` items.
template <std::size_t N, class T>
Codec<std::array<T, N>> tuple(Codec<T> item) {
    const ShapePtr shape = share({.kind = Shape::Kind::List, .length = N, .members = {item.shape}});
    return {shape, [shape, read = std::move(item.read)](const Cursor& cursor, std::array<T, N>& out) {
                if (!detail::expect_list(cursor, *shape)) return false;
                bool usable = true;
                for (std::size_t i = 0; i < N; ++i) usable = read(cursor.at(i), out[i]) && usable;
                return usable;
            }};
}

/// An entry of a dict whose keys the user chooses.
template <class T>
struct Named {
    Located<std::string> name;
    T value{};
};

/// A dict whose keys the user chooses. An entry that is not usable keeps its name, so that what refers
/// to it raises no second error. A remark is skipped, unless it is a sound entry.
template <class T>
Codec<std::vector<Named<T>>> map(Codec<T> item) {
    const ShapePtr shape = share({.kind = Shape::Kind::Map, .members = {item.shape}});
    return {shape, [read = std::move(item.read)](const Cursor& cursor, std::vector<Named<T>>& out) {
                if (!cursor.value.is_dict()) return cursor.reject("a dict");
                for (const Value::Entry& entry : cursor.value.dict()) {
                    if (entry.second.is_none()) continue;
                    const Cursor inner = cursor.at(entry);
                    Named<T> named{{entry.first, inner.origin.key()}};
                    if (is_remark(entry.first)) {
                        Diagnostics mistakes;
                        if (!entry.second.is_text())
                            read({entry.second, inner.origin, mistakes}, named.value);
                        if (entry.second.is_text() || mistakes.has_errors()) continue;
                    } else {
                        read(inner, named.value);
                    }
                    out.push_back(std::move(named));
                }
                return true;
            }};
}

enum class OtherKeys { Refuse, Skip };

/// A dict with fixed keys. It is usable when each required key is. If `T` has an `origin`, that is set.
template <class T>
Codec<T> record(std::string_view name, std::vector<Field<T>> fields, OtherKeys others = OtherKeys::Refuse) {
    Shape shape{.kind = Shape::Kind::Record, .name = name, .open = others == OtherKeys::Skip};
    for (const Field<T>& row : fields) shape.keys.push_back(row.info);
    const ShapePtr shared = share(std::move(shape));
    const auto table = std::make_shared<const std::vector<Field<T>>>(std::move(fields));
    return {shared, [shared, table](const Cursor& cursor, T& out) {
                if constexpr (requires { out.origin = cursor.origin; }) out.origin = cursor.origin;
                return detail::read_record(cursor, *shared, [&](std::size_t row, const Cursor& inner) {
                    return (*table)[row].read(inner, out);
                });
            }};
}

/// `first` for the values that `picks_first` accepts, and `second` for all others.
template <class T>
Codec<T> either(bool (*picks_first)(const Value&), Codec<T> first, Codec<T> second) {
    const ShapePtr shape = share({.kind = Shape::Kind::Either, .members = {first.shape, second.shape}});
    return {shape, [picks_first, one = std::move(first.read), other = std::move(second.read)](
                       const Cursor& cursor, T& out) {
                return picks_first(cursor.value) ? one(cursor, out) : other(cursor, out);
            }};
}

/// Reads with `inner`, then has `store(cursor, decoded, out)` check the result and make a `T` of it.
template <class T, class Inner, class Store>
Codec<T> convert(Codec<Inner> inner, Store store) {
    return {inner.shape, [read = std::move(inner.read), store](const Cursor& cursor, T& out) {
                Inner decoded{};
                return read(cursor, decoded) && store(cursor, std::move(decoded), out);
            }};
}

/// Reads with `inner`, then has `check(cursor, out)` look at the whole.
template <class T, class Check>
Codec<T> checked(Codec<T> inner, Check check) {
    return {inner.shape, [read = std::move(inner.read), check](const Cursor& cursor, T& out) {
                return read(cursor, out) && check(cursor, out);
            }};
}

namespace detail {
// A member is the decoded type itself, or that type inside std::optional, Located or both.
template <class V>
void store(V& member, V&& decoded, const Origin& /*origin*/) {
    member = std::forward<V>(decoded);
}
template <class V>
void store(Located<V>& member, V&& decoded, const Origin& origin) {
    member = {std::forward<V>(decoded), origin};
}
template <class M, class V>
void store(std::optional<M>& member, V&& decoded, const Origin& origin) {
    member = M{};
    store(*member, std::forward<V>(decoded), origin);
}
}  // namespace detail

/// Reads a value into one member of a `T`: a short form, such as a name in place of a dict.
template <class T, class Member, class V>
Codec<T> into(Member T::*member, Codec<V> inner) {
    return {inner.shape, [member, read = std::move(inner.read)](const Cursor& cursor, T& out) {
                V decoded{};
                if (!read(cursor, decoded)) return false;
                detail::store(out.*member, std::move(decoded), cursor.origin);
                return true;
            }};
}

template <class T>
Codec<Located<T>> located(Codec<T> inner) {
    return convert<Located<T>>(std::move(inner), [](const Cursor& cursor, T decoded, Located<T>& out) {
        out = {std::move(decoded), cursor.origin};
        return true;
    });
}

/// A key whose codec fills the record itself, for a nested dict that needs no struct of its own.
template <class T>
Field<T> field(std::string_view key, Codec<T> whole, std::string_view help) {
    return {{key, help, std::move(whole.shape)}, std::move(whole.read)};
}

template <class T, class Member, class V>
Field<T> field(std::string_view key, Member T::*member, Codec<V> inner, std::string_view help) {
    return field(key, into(member, std::move(inner)), help);
}

/// A key that is accepted and has no effect. Unless its value is False or empty, a note says `why`.
template <class T>
Field<T> unused_field(std::string_view key, std::string_view why) {
    return {{key, why, any().shape}, [key, why](const Cursor& cursor, T& /*out*/) {
                const Value& value = cursor.value;
                if (value != Value(false) && value != Value(Value::Dict{}) && value != Value(Value::List{})) {
                    cursor.diagnostics.add(Code::KeyNotUsed, cursor.origin.key(),
                                           '"' + std::string(key) + "\" is not used", std::string(why));
                }
                return true;
            }};
}

}  // namespace codec
}  // namespace animspec
