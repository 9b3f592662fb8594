#include "project/batch/cache.hpp"

#include <cstring>
#include <stdexcept>
#include <type_traits>

namespace animspec::batch {
namespace {

/// Change the number with the layout. The byte order is the machine's: no other reads its cache.
constexpr std::string_view kCacheHeader = "animspec cache 2\n";

enum class ValueTag : char { None, Flag, Integer, Number, Text, List, Dict };

template <class T, class Wanted>
concept SameAs = std::is_same_v<std::remove_const_t<T>, Wanted>;

template <class T>
concept PlainBytes = std::is_arithmetic_v<T> || std::is_enum_v<T> || SameAs<T, Digest> || SameAs<T, Stamp>;

// Each struct's fields, once for both directions.
void each_field(auto& archive, SameAs<KnownFile> auto& file) {
    archive(file.stamp, file.digest);
}
void each_field(auto& archive, SameAs<Output> auto& output) {
    archive(output.path, output.digest, output.clips);
}
void each_field(auto& archive, SameAs<MotionFact> auto& fact) {
    archive(fact.bone, fact.first_frame, fact.last_frame, fact.size, fact.unit);
}
void each_field(auto& archive, SameAs<Diagnostic> auto& item) {
    archive(item.code, item.severity, item.message, item.help, item.fact);
    archive(item.span.file, item.span.line, item.span.column, item.span.length, item.span.excerpt,
            item.span.excerpt_column);
}
void each_field(auto& archive, SameAs<Record> auto& record) {
    archive(record.compiler, record.settings, record.inputs, record.outputs, record.diagnostics);
    archive(record.has_warnings, record.other_asset, record.failed_since);
}

class CacheWriter {
public:
    void operator()(const auto&... items) { (put(items), ...); }
    std::string take() { return std::move(bytes_); }

private:
    template <class T>
    void put(const T& item) {
        if constexpr (PlainBytes<T>) {
            bytes_.append(reinterpret_cast<const char*>(&item), sizeof item);
        } else if constexpr (requires { item.second; }) {
            (*this)(item.first, item.second);
        } else if constexpr (requires { item.has_value(); }) {
            put(item.has_value());
            if (item) put(*item);
        } else if constexpr (requires { item.size(); }) {
            put(item.size());
            for (const auto& element : item) put(element);
        } else {
            each_field(*this, item);
        }
    }

    void put(const std::string& text) {
        put(text.size());
        bytes_ += text;
    }

    void put(const Value& value) {
        if (value.is_bool()) return (*this)(ValueTag::Flag, value.flag());
        if (value.is_integer()) return (*this)(ValueTag::Integer, value.integer());
        if (value.is_number()) return (*this)(ValueTag::Number, value.number());
        if (value.is_text()) return (*this)(ValueTag::Text, value.text());
        if (value.is_list()) return (*this)(ValueTag::List, value.list());
        if (value.is_dict()) return (*this)(ValueTag::Dict, value.dict());
        put(ValueTag::None);
    }

    std::string bytes_{kCacheHeader};
};

/// Throws `std::out_of_range` where the bytes end too soon.
class CacheReader {
public:
    explicit CacheReader(std::string_view bytes) : rest_(bytes) {}
    void operator()(auto&... items) { (get(items), ...); }

private:
    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_ = rest_.substr(size);
        return taken;
    }

    template <class T>
    T next() {
        T item{};
        get(item);
        return item;
    }

    template <class T>
    void get(T& item) {
        if constexpr (PlainBytes<T>) {
            std::memcpy(&item, take(sizeof item).data(), sizeof item);
        } else if constexpr (requires { item.second; }) {
            (*this)(item.first, item.second);
        } else if constexpr (requires { item.has_value(); }) {
            if (next<bool>()) get(item.emplace());
        } else if constexpr (requires { typename T::mapped_type; }) {
            for (auto left = next<std::size_t>(); left > 0; --left)
                get(item.try_emplace(item.end(), next<std::string>())->second);
        } else if constexpr (requires { item.size(); }) {
            for (auto left = next<std::size_t>(); left > 0; --left) get(item.emplace_back());
        } else {
            each_field(*this, item);
        }
    }

    void get(std::string& text) { text = take(next<std::size_t>()); }
    void get(Value& value) { value = next_value(); }

    Value next_value() {
        switch (next<ValueTag>()) {
            case ValueTag::Flag:
                return next<bool>();
            case ValueTag::Integer:
                return next<std::int64_t>();
            case ValueTag::Number:
                return next<double>();
            case ValueTag::Text:
                return next<std::string>();
            case ValueTag::List:
                return next<Value::List>();
            case ValueTag::Dict:
                return next<Value::Dict>();
            default:
                return {};
        }
    }

    std::string_view rest_;
};

std::string checksum_of(std::string_view bytes) {
    const Digest digest = digest_of(bytes);
    return {reinterpret_cast<const char*>(&digest), sizeof digest};
}

}  // namespace

std::vector<std::string> paths_of(const std::vector<Output>& outputs) {
    std::vector<std::string> paths;
    paths.reserve(outputs.size());
    for (const Output& output : outputs) paths.push_back(output.path);
    return paths;
}

std::string encode_cache(const Cache& cache) {
    CacheWriter writer;
    writer(cache.records, cache.files, cache.manifest);
    std::string bytes = writer.take();
    bytes += checksum_of(bytes);
    return bytes;
}

Cache decode_cache(std::string_view bytes) {
    if (bytes.size() < kCacheHeader.size() + sizeof(Digest) || !bytes.starts_with(kCacheHeader)) return {};
    const std::string_view body = bytes.substr(0, bytes.size() - sizeof(Digest));
    if (!bytes.ends_with(checksum_of(body))) return {};
    try {
        Cache cache;
        CacheReader(body.substr(kCacheHeader.size()))(cache.records, cache.files, cache.manifest);
        return cache;
    } catch (const std::out_of_range&) {
        return {};
    }
}

}  // namespace animspec::batch
