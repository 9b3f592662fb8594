#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "platform/descriptor.hpp"
#include "script/running.hpp"

namespace animspec::test {
namespace {

Value pooled(script::Evaluator& evaluator, const std::string& text, const script::Limits& limits = {}) {
    const Value globals = script::Job({"clip.spec.py", text}, limits, nullptr, &evaluator).finish();
    return *globals.find("ANIMATION");
}

}  // namespace

TEST_CASE("specs of one evaluator see nothing of each other, and draw the numbers they would alone") {
    script::Evaluator evaluator(1);
    const std::string spec =
        "import math, random\nmath.pi += 1\nANIMATION = str([math.pi, random.random(), {'a', 'b', 'c'}])";
    const std::string alone = animation_of(spec).text();
    CHECK(pooled(evaluator, spec).text() == alone);
    CHECK(pooled(evaluator, spec).text() == alone);
}

TEST_CASE("an evaluator reports a runaway as a lone job does, and goes on") {
    const auto [spec, seconds] = GENERATE(table<std::string, double>({
        {"x = 1\nsum(range(10 ** 13))", 2},
        {"import os\nos.abort()", 20},
        {"import os\nos._exit(3)", 20},
        {"x = [0] * 10 ** 10", 20},
        {"x = (", 20},
    }));
    const script::Source source{"clip.spec.py", spec};
    const script::Limits limits{seconds};
    script::Evaluator evaluator(1);
    const Diagnostic alone = failure_from([&] { script::Job(source, limits).finish(); });
    const Diagnostic shared = failure_from([&] { pooled(evaluator, source.text, limits); });
    CHECK(shared.code == alone.code);
    CHECK(shared.message == alone.message);
    CHECK(shared.span.line == alone.span.line);
    CHECK(pooled(evaluator, "ANIMATION = 7", kInCPython).integer() == 7);
}

TEST_CASE("what each spec prints arrives in one piece, with more threads than jobs") {
    std::vector<std::string> printed;
    script::Evaluator evaluator(2, [&](std::string_view text) { printed.emplace_back(text); });
    std::vector<std::thread> threads;
    for (const char letter : {'a', 'b', 'c', 'd'}) {
        threads.emplace_back([&evaluator, letter] {
            pooled(evaluator,
                   std::string("ANIMATION = 1\nfor _ in range(1000): print(end=100 * '") + letter + "')");
        });
    }
    for (std::thread& thread : threads) thread.join();
    REQUIRE(printed.size() == 4);
    for (const std::string& text : printed) CHECK((text == std::string(100'000, text[0])));
}

TEST_CASE("a flood of printing is cut short") {
    std::size_t size = 0;
    script::Evaluator evaluator(1, [&](std::string_view text) { size = text.size(); });
    pooled(evaluator, "ANIMATION = 1\nfor _ in range(40): print('x' * 2 ** 20)", {99});
    CHECK(size >> 20U == 16);
}

TEST_CASE("an evaluator keeps no lock of the program alive") {
    const Scratch folder;
    const Path path = folder.write("lock", "");
    Descriptor held(open(path.c_str(), O_RDONLY));
    REQUIRE(flock(held.get(), LOCK_EX) == 0);
    const script::Evaluator evaluator(2);
    held.close();
    CHECK(flock(Descriptor(open(path.c_str(), O_RDONLY)).get(), LOCK_EX | LOCK_NB) == 0);
}

TEST_CASE("a worker of an evaluator dies with the program, even one that ignores signals") {
    const Scratch folder;
    const Path pipe = folder / "pipe";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    const Descriptor watched(open(pipe.c_str(), O_RDONLY | O_NONBLOCK));
    const pid_t program = fork();
    if (program == 0) {
        script::Evaluator evaluator(2);
        pooled(evaluator,
               "import signal, time\nsignal.signal(signal.SIGHUP, signal.SIG_IGN)\nheld = open('" +
                   pipe.string() + "', 'wb', 0)\nheld.write(b'!')\ntime.sleep(99)",
               {99});
        _exit(0);
    }
    const auto next_count = [&watched] {
        pollfd waiting{watched.get(), POLLIN, 0};
        char byte = 0;
        return poll(&waiting, 1, 20000) == 1 ? read(watched.get(), &byte, 1) : -1;
    };
    CHECK(next_count() == 1);
    kill(program, SIGKILL);
    waitpid(program, nullptr, 0);
    CHECK(next_count() == 0);
}

}  // namespace animspec::test
