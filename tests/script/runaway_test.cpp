#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "platform/descriptor.hpp"
#include "script/running.hpp"

namespace animspec::test {
namespace {

/// A pipe that a spec's processes inherit, and which therefore ends when the last of them does.
struct Lifeline {
    Lifeline() {
        std::array<int, 2> ends{};
        REQUIRE(pipe(ends.data()) == 0);
        watched = Descriptor(ends[0]);
        held = Descriptor(ends[1]);
    }

    /// Empty at the pipe's end.
    std::string next() const {
        pollfd waiting{watched.get(), POLLIN, 0};
        REQUIRE(poll(&waiting, 1, 20000) == 1);
        std::string bytes(100, '\0');
        bytes.resize(read(watched.get(), bytes.data(), bytes.size()));
        return bytes;
    }

    Descriptor watched;
    Descriptor held;
};

}  // namespace

TEST_CASE("a spec that never ends is stopped, at its line") {
    const std::string endless = GENERATE("sum(range(10 ** 13))", "import time; time.sleep(99)");
    const Scratch folder;
    const script::Source source = read_source(folder.write("é.spec.py", "x = 1\n" + endless));
    const Diagnostic found = failure_from([&] { script::Job(source, {2}).finish(); });
    CHECK(found.code == Code::SpecTimeout);
    CHECK(found.span.file == source.path.string());
    CHECK(found.span.line == 2);
}

TEST_CASE("a spec that cancels its alarm is stopped too") {
    CHECK(failure_of("import _signal\n_signal.alarm(0)\nwhile True: pass", {0.1}).code == Code::SpecTimeout);
}

TEST_CASE("a spec that ends its process is an error") {
    const auto [spec, words, line] = GENERATE(table<std::string, std::string, int>({
        {"import sys\nsys.exit(0)", "SystemExit", 2},
        {"import os\nos._exit(3)", "status 3", 1},
        {"import os\nos.abort()", "crashed", 2},
        {"import os\nos.kill(os.getpid(), 11)", "segmentation fault", 2},
        {"import os, time\nif os.fork() == 0: time.sleep(99)\nos._exit(0)", "status 0", 1},
        {"def again():\n    again()\nagain()", "RecursionError", 2},
    }));
    const Diagnostic found = failure_of(spec);
    CHECK(found.code == Code::PythonError);
    CHECK_THAT(found.message, has_text(words));
    CHECK(found.span.line == line);
}

TEST_CASE("memory is limited") {
    const std::string greedy = GENERATE(
        "x = [0] * 10 ** 10", "while True: x.append(' ' * 100000 + str(len(x)))", "while True: x = [x, 1]");
    const Diagnostic found =
        failure_of("import gc; gc.disable(); x = []\n" + greedy, {20, std::size_t{64} << 20U});
    CHECK(found.code == Code::LimitExceeded);
    CHECK_THAT(found.message, has_text("64 MB"));
}

TEST_CASE("data without end is refused") {
    const std::string spec =
        GENERATE("x = {}; x['x'] = x", "x = [0]; [x := [x, x] for _ in range(50)]", "x = iter(int, 1)");
    // Under the sanitizers, it takes long to reach the limit.
    const Diagnostic found = failure_of(spec + "\nANIMATION = x", {900});
    CHECK(found.code == Code::LimitExceeded);
    CHECK(found.span.line == 2);
}

TEST_CASE("what a spec prints goes to standard error, and its processes die with the parent") {
    const Scratch folder;
    const auto source = read_source(folder.write(
        "clip.spec.py", "import os, time\nif os.fork(): print('ready', end='')\ntime.sleep(99)"));
    Lifeline errors;
    const pid_t parent = fork();
    if (parent == 0) {
        dup2(errors.held.get(), STDERR_FILENO);
        const script::Job job(source, {99});
        pause();
        _exit(0);
    }
    errors.held.close();
    CHECK(errors.next() == "ready");
    kill(parent, SIGKILL);
    waitpid(parent, nullptr, 0);
    CHECK(errors.next().empty());
}

TEST_CASE("a spec's processes die at the deadline, even if nobody is waiting") {
    const Scratch folder;
    Lifeline lifeline;
    const script::Job job(
        read_source(folder.write("clip.spec.py", "import os, time\nos.fork()\ntime.sleep(99)")), {0.2});
    lifeline.held.close();
    CHECK(lifeline.next().empty());
}

}  // namespace animspec::test
