#include "project/batch/cache.hpp"

#include "platform/message.hpp"

namespace animspec {

void each_field(auto& archive, SameAs<MotionFact> auto& fact) {
    archive(fact.bone, fact.first_frame, fact.last_frame, fact.size, fact.unit);
}

void each_field(auto& archive, SameAs<Diagnostic> auto& item) {
    archive(item.code, item.severity, item.message, item.help, item.fact);
    archive(item.span.file, item.span.line, item.span.column, item.span.length, item.span.excerpt,
            item.span.excerpt_column);
}

}  // namespace animspec

namespace animspec::batch {

/// Change the number with the layout. The byte order is the machine's: no other reads its cache.
constexpr std::string_view kCacheHeader = "animspec cache 3\n";

void each_field(auto& archive, SameAs<Output> auto& output) {
    archive(output.path, output.digest, output.clips);
}

void each_field(auto& archive, SameAs<Record> auto& record) {
    archive(record.compiler, record.settings, record.inputs, record.outputs, record.diagnostics);
    archive(record.has_warnings, record.other_asset, record.failed_since);
}

void each_field(auto& archive, SameAs<Cache> auto& cache) {
    archive(cache.records, cache.files, cache.manifest);
}

std::string encode_cache(const Cache& cache) {
    const std::string body = encode_message(cache);
    return std::string(kCacheHeader) + encode_message(digest_of(body)) + body;
}

Cache decode_cache(std::string_view bytes) {
    if (!bytes.starts_with(kCacheHeader)) return {};
    bytes.remove_prefix(kCacheHeader.size());
    const std::optional<Digest> checksum = take_message<Digest>(bytes);
    return checksum == digest_of(bytes) ? take_message<Cache>(bytes).value_or(Cache()) : Cache();
}

}  // namespace animspec::batch
