#include "script/task.hpp"

#include "platform/message.hpp"

namespace animspec::script {

std::string encode_read(const FileRead& file) {
    return encode_message(Value::List{file.path.native(), file.digest ? file.digest->hex() : ""});
}

std::vector<FileRead> decode_reads(std::string_view records) {
    std::vector<FileRead> files;
    while (const std::optional<Value> record = take_message(records)) {
        // The spec's own process wrote it.
        const Value::List parts = record->is_list() ? record->list() : Value::List();
        if (parts.size() == 2 && parts[0].is_text() && parts[1].is_text())
            files.push_back({parts[0].text(), Digest::from_hex(parts[1].text())});
    }
    return files;
}

bool send_task(int socket, const Task& task) {
    return send_message(socket,
                        Value::List{task.source.path.native(), task.source.text, task.limits.timeout_seconds,
                                    task.limits.memory_bytes, static_cast<int>(task.tracking)});
}

bool receive_task(int socket, Task& task) {
    const std::optional<Value> message = receive_message(socket);
    if (!message) return false;
    const Value::List& parts = message->list();
    task = {{parts[0].text(), parts[1].text()},
            {parts[2].number(), static_cast<std::size_t>(parts[3].integer())},
            static_cast<Tracking>(parts[4].integer())};
    return true;
}

bool send_report(int socket, const Report& report) {
    const Report::Ending& ending = report.ending;
    return send_message(socket, Value::List{report.bytes, ending.timed_out, ending.exit_status, ending.signal,
                                            report.crash_dump, report.reads, report.printed});
}

bool receive_report(int socket, Report& report) {
    const std::optional<Value> message = receive_message(socket);
    if (!message) return false;
    const Value::List& parts = message->list();
    report = {parts[0].text(),
              {parts[1].flag(), static_cast<int>(parts[2].integer()), static_cast<int>(parts[3].integer())},
              parts[4].text(),
              parts[5].text(),
              parts[6].text()};
    return true;
}

}  // namespace animspec::script
