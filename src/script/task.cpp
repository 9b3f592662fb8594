#include "script/task.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <initializer_list>

namespace animspec::script {
namespace {

/// The part of a `Task` that can travel as it lies in memory.
struct TaskSettings {
    Limits limits;
    Tracking tracking = Tracking::Off;
};

template <class T>
std::string_view memory_of(const T& item) {
    return {reinterpret_cast<const char*>(&item), sizeof item};
}

/// A fixed head, the size of each text, then the texts. One write wakes the other side once.
template <class Head>
bool send_parts(int socket, const Head& head, std::initializer_list<std::string_view> texts) {
    std::string bytes(memory_of(head));
    for (const std::string_view text : texts) bytes.append(memory_of(text.size()));
    for (const std::string_view text : texts) bytes.append(text);
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t count = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

bool receive_exactly(int socket, void* target, std::size_t size) {
    for (std::size_t filled = 0; filled < size;) {
        const ssize_t count = recv(socket, static_cast<char*>(target) + filled, size - filled, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) filled += static_cast<std::size_t>(count);
    }
    return true;
}

template <class Head>
bool receive_parts(int socket, Head& head, std::initializer_list<std::string*> texts) {
    std::vector<std::size_t> sizes(texts.size());
    if (!receive_exactly(socket, &head, sizeof head) ||
        !receive_exactly(socket, sizes.data(), sizes.size() * sizeof(std::size_t)))
        return false;
    auto size = sizes.begin();
    for (std::string* text : texts) {
        text->resize(*size++);
        if (!receive_exactly(socket, text->data(), text->size())) return false;
    }
    return true;
}

}  // namespace

std::string encode_read(const FileRead& file) {
    return (file.digest ? file.digest->hex() : "") + " " + file.path.native() + '\0';
}

std::vector<FileRead> decode_reads(std::string_view records) {
    std::vector<FileRead> files;
    for (std::size_t end = records.find('\0'); end != std::string_view::npos; end = records.find('\0')) {
        if (const std::size_t gap = records.find(' '); gap < end)
            files.push_back(
                {records.substr(gap + 1, end - gap - 1), Digest::from_hex(records.substr(0, gap))});
        records.remove_prefix(end + 1);
    }
    return files;
}

bool send_task(int socket, const Task& task) {
    return send_parts(socket, TaskSettings{task.limits, task.tracking},
                      {task.source.path.native(), task.source.text});
}

bool receive_task(int socket, Task& task) {
    TaskSettings settings;
    std::string path;
    std::string text;
    if (!receive_parts(socket, settings, {&path, &text})) return false;
    task = {{path, std::move(text)}, settings.limits, settings.tracking};
    return true;
}

bool send_report(int socket, const Report& report) {
    return send_parts(socket, report.ending, {report.bytes, report.crash_dump, report.reads, report.printed});
}

bool receive_report(int socket, Report& report) {
    return receive_parts(socket, report.ending,
                         {&report.bytes, &report.crash_dump, &report.reads, &report.printed});
}

}  // namespace animspec::script
