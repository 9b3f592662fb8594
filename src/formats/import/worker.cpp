#include "formats/import/worker.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <fstream>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "platform/descriptor.hpp"
#include "platform/files.hpp"
#include "platform/message.hpp"
#include "platform/program.hpp"

namespace animspec::importing {
namespace {

// An answer lists the paths read, an error's message and help, and the converted bytes if that message is
// empty.

constexpr std::size_t kMegabyte = 1 << 20;
constexpr const char* kExportAgain = "the file is probably damaged: export it again";
constexpr const char* kOutOfMemory = "reading it needs too much memory";

[[noreturn]] void fail_import(const Path& path, std::string_view cause, std::string_view help = {}) {
    throw Failure(Code::InvalidRig, "cannot use " + in_quotes(path.string()) + ": " + printable(cause),
                  printable(help));
}

[[noreturn]] void fail_to_start(const Path& path, int error) {
    fail_import(path, "the importer, " + program_file().string() + ", did not start: " + error_text(error));
}

/// Unlike a pipe, it never blocks, and it does not matter who else inherits it.
Descriptor memory_file(std::string_view bytes, const Path& path) {
    const Descriptor made(memfd_create("animspec-import", MFD_CLOEXEC));
    // Kept clear of the standard streams, which the caller may have closed.
    Descriptor file(made.is_open() ? fcntl(made.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1) : -1);
    if (!file.is_open() || !file.write_all(bytes)) fail_to_start(path, errno);
    return file;
}

std::string read_from_start(int file) {
    std::string bytes(std::max<off_t>(lseek(file, 0, SEEK_END), 0), '\0');
    std::size_t done = 0;
    while (done < bytes.size()) {
        const ssize_t count = pread(file, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
        if (count <= 0) break;
        done += count;
    }
    bytes.resize(done);
    return bytes;
}

/// Returns the wait status.
int run_worker(const Descriptor& input, const Descriptor& answer, const Path& path) {
    const pid_t worker =
        spawn_program({std::string(kWorkerArgument), path.string()}, {input.get(), answer.get()});
    if (worker < 0) fail_to_start(path, errno);
    return wait_for_child(worker);
}

void lower_limit(int resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

/// Counts what is mapped already, which is terabytes under a sanitizer.
rlim_t data_in_use() {
    std::ifstream sizes("/proc/self/statm");
    rlim_t pages = 0;
    for (int column = 0; column < 6; ++column) sizes >> pages;
    return pages * sysconf(_SC_PAGESIZE);
}

/// The worker enforces its own deadline, so it also ends when its parent is gone.
void limit_worker(std::size_t input_size) {
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    for (const int number : {SIGALRM, SIGXCPU}) std::signal(number, SIG_DFL);
    const unsigned processor_seconds = 4 + 2 * input_size / kMegabyte;
    lower_limit(RLIMIT_CPU, processor_seconds);
    alarm(10 * processor_seconds);
    lower_limit(RLIMIT_DATA, data_in_use() + 512 * kMegabyte + 100 * input_size);
    lower_limit(RLIMIT_CORE, 0);
}

}  // namespace

std::string convert_in_worker(std::string_view bytes, const Path& path, ReadLog& reads) {
    const Descriptor output = memory_file({}, path);
    const int status = run_worker(memory_file(bytes, path), output, path);
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGALRM || WTERMSIG(status) == SIGXCPU))
        fail_import(path, "reading it takes too long", kExportAgain);
    const std::string whole = read_from_start(output.get());
    std::string_view rest = whole;
    const std::optional<Value> answer = take_message(rest);
    if (status != 0 || !answer) fail_import(path, "the importer could not get through it", kExportAgain);

    const Value::List& parts = answer->list();
    for (const Value& read : parts[0].list()) reads.look_at(read.text());
    if (!parts[1].text().empty()) fail_import(path, parts[1].text(), parts[2].text());
    return parts[3].text();
}

int serve_conversion(const Path& path, const Conversion& convert) {
    // Whatever a library prints must stay out of the answer.
    const Descriptor output(dup(STDOUT_FILENO));
    dup2(STDERR_FILENO, STDOUT_FILENO);
    const std::string bytes = read_from_start(STDIN_FILENO);
    limit_worker(bytes.size());

    ReadLog reads;
    Diagnostic error;
    std::string converted;
    try {
        converted = convert(bytes, path, reads);
    } catch (const Failure& failure) {
        error = failure.diagnostic();
    } catch (const std::bad_alloc&) {
        error = {.message = kOutOfMemory, .help = kExportAgain};
    }
    Value::List paths;
    for (const FileRead& file : reads.files()) paths.emplace_back(file.path.string());
    return output.write_all(
               encode_message(Value::List{std::move(paths), error.message, error.help, std::move(converted)}))
               ? 0
               : 1;
}

}  // namespace animspec::importing
