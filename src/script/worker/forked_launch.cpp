#include "script/fault.hpp"
#include "script/launch.hpp"
#include "script/process.hpp"
#include "script/worker/interpreter.hpp"
#include "script/worker/run.hpp"

namespace animspec::script {
namespace {

std::string start_and_run(const Task& task, const WorkerFiles& files) {
    if (const std::optional<Fault> fault = start_interpreter()) return encode_fault(*fault);
    return run_spec(task, files);
}

class ForkedLaunch final : public Launch {
public:
    explicit ForkedLaunch(const Task& task)
        : process_(task.limits.timeout_seconds, Process::Output::StandardError,
                   [&task](const WorkerFiles& files) { return start_and_run(task, files); }) {}

    Report wait() override { return process_.wait(); }

private:
    Process process_;
};

}  // namespace

std::unique_ptr<Launch> launch(const Task& task) {
    return std::make_unique<ForkedLaunch>(task);
}

}  // namespace animspec::script
