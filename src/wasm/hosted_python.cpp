// Specs with code run in the host's Pyodide, through npm/runner.py. This stands in for script's processes.
#include <emscripten.h>

#include <cstdio>
#include <cstdlib>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "formats/gltf/document.hpp"
#include "script/evaluator.hpp"
#include "script/fault.hpp"

// clang-format off
EM_JS(char*, host_run_python, (const char* request), { return stringToNewUTF8(Module.host.runPython(UTF8ToString(request))); });
// clang-format on

namespace animspec::script {
namespace {

/// JSON has no infinite numbers and no other types, so a list, a dict or such a value is a list that starts
/// with its kind.
Value value_from(const Value& written) {
    if (!written.is_list()) return written;
    const Value::List& items = written.list();
    const std::string& kind = items.at(0).text();
    if (kind == "float") return std::strtod(items.at(1).text().c_str(), nullptr);
    if (kind == "other") return Value::Opaque{items.at(1).text()};
    Value::List list;
    Value::Dict dict;
    for (auto item = items.begin() + 1; item != items.end(); ++item) {
        if (kind == "list") list.push_back(value_from(*item));
        if (kind == "dict") dict.emplace_back(item->list().at(0).text(), value_from(item->list().at(1)));
    }
    return kind == "list" ? Value(std::move(list)) : Value(std::move(dict));
}

Fault fault_from(const Value& written) {
    Fault fault{written.find("is_too_large") != nullptr ? Code::LimitExceeded : Code::PythonError,
                written.find("message")->text(), written.find("help")->text()};
    place_in_frames(fault, collect<Site>(written.find("frames")->list(), [](const Value& frame) {
                        return Site{frame.list().at(0).text(), static_cast<int>(frame.list().at(1).number())};
                    }));
    return fault;
}

Report run_in_host(const Task& task) {
    const Value request =
        Value::Dict{{"path", python_path_of(task.source).string()},
                    {"text", task.source.text},
                    {"variables", Value::List(kSpecVariables.begin(), kSpecVariables.end())},
                    {"mostDepth", kMaxDepth},
                    {"mostValues", kMaxValues},
                    {"timeoutSeconds", task.limits.timeout_seconds}};
    const std::unique_ptr<char, decltype(&std::free)> text(host_run_python(to_json(request).c_str()),
                                                           std::free);
    const Value answer = gltf::read_json(text.get());
    if (answer.find("timed_out") != nullptr) return {.ending = {.timed_out = true}};
    const Value* fault = answer.find("fault");
    Report report{fault != nullptr
                      ? encode_fault(fault_from(*fault))
                      : encode_message(Answer(value_from(*answer.find("globals")), std::nullopt))};
    report.printed = answer.find("printed")->text();
    for (const Value& path : answer.find("reads")->list())
        report.reads += encode_message(ReadRecord(path.text(), digest_of_path(path.text())));
    return report;
}

void print_to_error(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

class HostedLaunch : public Launch {
public:
    explicit HostedLaunch(Task task) : task_(std::move(task)) {}

    Report wait() override {
        Report report = run_in_host(task_);
        print_to_error(report.printed);
        return report;
    }

private:
    Task task_;
};

}  // namespace

std::unique_ptr<Launch> launch(const Task& task) {
    return std::make_unique<HostedLaunch>(task);
}

Server::Server(std::size_t /*count*/) {}
Server::~Server() = default;

Evaluator::Evaluator(unsigned /*jobs*/, PrintSink print)
    : server_(0), living_lanes_(0), print_(print ? std::move(print) : print_to_error) {}

Report Evaluator::run(const Task& task) {
    Report report = run_in_host(task);
    if (!report.printed.empty()) print_(report.printed);
    return report;
}

}  // namespace animspec::script
