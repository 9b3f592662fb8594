// A target may read what another writes. What it reads is known only once it has been compiled, so all are
// compiled at once, and those that saw a file too early are compiled again when its maker is done.
#include <unordered_map>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "project/batch/steps.hpp"
#include "project/validation_report.hpp"

namespace animspec::batch {
namespace {

bool is_due(const Target& target) {
    return target.result.status == BuildStatus::WouldBuild;
}

void publish_outputs(Target& target, KnownFiles& known) {
    try {
        for (std::size_t i = 0; i < target.held.size(); ++i) {
            const Output& output = target.record.outputs[i];
            known.erase(output.path);
            if (!output.clips.empty()) remove_report_beside(output.path);  // Any new one comes next.
            if (const auto stamp = publish(target.held[i], output.path))
                known[output.path] = {*stamp, output.digest};
        }
    } catch (const Failure& failure) {
        target.fail(failure.diagnostic());
    }
}

std::optional<Digest> digest_of_output(const Target& maker, const std::string& path) {
    for (const Output& output : maker.record.outputs) {
        if (output.path == path) return output.digest;
    }
    return std::nullopt;
}

/// An input of one target that another writes.
struct Supply {
    FileVersion input;
    std::size_t maker = 0;  ///< Among the targets.
    std::string output;     ///< As its maker spells it.
};

/// Finds which target writes a file, however its path is spelt or linked.
class Makers {
public:
    /// Takes in the targets' claims as they are now.
    void learn(const std::vector<Target>& targets) {
        by_real_path_.clear();
        for (std::size_t index = 0; index < targets.size(); ++index) {
            if (!targets[index].claims) continue;
            for (const std::string& path : *targets[index].claims)
                by_real_path_.try_emplace(real(path), index, path);
        }
    }

    /// For the files that a target read or looked for.
    std::vector<Supply> supplies_of(const Target& target, std::size_t index) {
        std::vector<Supply> supplies;
        for (const FileVersion& input : target.record.inputs) {
            const auto found = by_real_path_.find(real(input.first));
            if (found != by_real_path_.end() && found->second.first != index)
                supplies.push_back({input, found->second.first, found->second.second});
        }
        return supplies;
    }

private:
    /// A project has many files in few folders, so each folder is resolved once.
    const std::string& real(const std::string& path) {
        if (const auto known = real_paths_.find(path); known != real_paths_.end()) return known->second;
        const Path spelt(path);
        std::error_code ignored;
        const bool is_plain = spelt.has_parent_path() && spelt.has_filename() && spelt.filename() != "." &&
                              spelt.filename() != ".." && !std::filesystem::is_symlink(spelt, ignored);
        std::string found = is_plain ? real(spelt.parent_path()) / spelt.filename() : real_path(spelt);
        return real_paths_[path] = std::move(found);
    }

    std::unordered_map<std::string, std::pair<std::size_t, std::string>> by_real_path_;
    std::unordered_map<std::string, std::string> real_paths_;
};

class Schedule {
public:
    Schedule(const BuildRun& run, std::vector<Target>& targets)
        : run_(run), targets_(targets), steps_(targets.size()), staging_(run.project.out) {}

    void run() {
        for (Target& target : targets_) {
            if (target.selected && is_due(target)) make_due(target);
        }
        do {
            compile_due();
            makers_.learn(targets_);
            for (Step& step : steps_) step.state = step.state == State::Done ? State::Done : State::Unseen;
            for (std::size_t index = 0; index < targets_.size(); ++index) {
                if (targets_[index].selected) settle(index);
            }
            ++round_;
        } while (!due_.empty());
    }

private:
    enum class State { Unseen, InHand, Waiting, Done };
    enum class News { None, Owed, Told };

    struct Step {
        State state = State::Unseen;
        int compiled_in = -1;  ///< Rounds.
        int done_in = -1;
        News news = News::None;
    };

    Step& step_of(const Target& target) { return steps_[&target - targets_.data()]; }

    void make_due(Target& target) {
        due_.push_back(&target);
        if (std::exchange(step_of(target).news, News::Owed) != News::Owed) ++total_;
    }

    void tell(const Target& target) {
        if (std::exchange(step_of(target).news, News::Told) == News::Owed && run_.observer.compiled)
            run_.observer.compiled(target.result, ++told_, total_);
    }

    void compile_due() {
        const std::vector<Target*> made = std::exchange(due_, {});
        for (const Target* target : made) step_of(*target).compiled_in = round_;
        // The first try of a target that reads generated files may fail, and is no news.
        const auto tell_if_final = [this](const Target& target) {
            const auto is_generated = [this](const FileVersion& input) {
                return run_.project.may_generate(input.first);
            };
            if (std::ranges::none_of(target.record.inputs, is_generated)) tell(target);
        };
        produce(run_, staging_, made, tell_if_final);
        fail_collisions(run_.manifest.path(), targets_);
        run_.safeguards.check_claims(made, targets_);
    }

    /// Returns whether the target's files are final. If not, it or one of its makers is due.
    bool settle(std::size_t index) {
        Step& step = steps_[index];
        Target& target = targets_[index];
        if (step.state != State::Unseen) return step.state != State::Waiting;
        target.selected = true;
        step.state = State::InHand;
        const std::vector<Supply> supplies = makers_.supplies_of(target, index);
        const auto waits = [this](const Supply& supply) { return !settle(supply.maker); };
        const bool can_judge = std::ranges::count_if(supplies, waits) == 0;
        if (can_judge) judge(target, supplies);
        if (is_due(target)) make_due(target);
        step.state = can_judge && !is_due(target) ? State::Done : State::Waiting;
        if (step.state == State::Waiting) return false;
        if (target.result.status == BuildStatus::Built) publish_outputs(target, run_.cache.files);
        step.done_in = round_;
        tell(target);
        return true;
    }

    /// Fails the target, or makes it out of date, for what has become of the files that it read.
    void judge(Target& target, const std::vector<Supply>& supplies) {
        const auto is_late = [&](const Supply& supply) { return came_late(target, supply); };
        if (const auto stale = std::ranges::find_if(supplies, is_late); stale != supplies.end())
            return start_again(target, change_in_words(stale->input, digest_of_output(targets_[stale->maker],
                                                                                      stale->output)));
        for (const Supply& supply : supplies) {
            const TargetResult& maker = targets_[supply.maker].result;
            const std::string reads = "this reads " + in_quotes(supply.output) + ", ";
            if (steps_[supply.maker].state == State::InHand) {
                target.fail({Code::InvalidValue, reads + "which is made from its own output in turn",
                             "these sources form a cycle, and a clip cannot be made from itself"});
            } else if (maker.status == BuildStatus::Failed && target.result.status != BuildStatus::UpToDate) {
                target.fail(
                    {Code::RigNotFound, reads + "which failed to build", "mend " + in_quotes(maker.name)});
            }
        }
    }

    bool came_late(const Target& target, const Supply& supply) {
        const Target& maker = targets_[supply.maker];
        const Step& made = steps_[supply.maker];
        return made.state == State::Done && maker.result.status == BuildStatus::Built &&
               made.done_in >= step_of(target).compiled_in &&
               digest_of_output(maker, supply.output) != supply.input.second;
    }

    static void start_again(Target& target, std::string reason) {
        target.record = {target.record.compiler, target.record.settings};
        target.held.clear();
        if (target.bundle == nullptr)
            target.claims.reset();
        else
            target.claims = {target.result.name};
        target.result.status = BuildStatus::WouldBuild;
        if (target.result.reason.empty()) target.result.reason = std::move(reason);
    }

    const BuildRun& run_;
    std::vector<Target>& targets_;
    std::vector<Step> steps_;
    Staging staging_;
    Makers makers_;
    std::vector<Target*> due_;
    int round_ = 0;
    std::size_t told_ = 0;
    std::size_t total_ = 0;
};

}  // namespace

void build_in_order(const BuildRun& run, std::vector<Target>& targets) {
    if (std::ranges::none_of(targets, is_due)) return fail_collisions(run.manifest.path(), targets);
    survey_unselected(run, targets);
    Schedule(run, targets).run();
}

void foresee_order(const Cache& cache, std::vector<Target>& targets) {
    for (Target& target : targets) {
        const auto last = cache.records.find(target.key());
        if (!target.claims && last != cache.records.end())
            target.claims = collect<std::string>(last->second.outputs, &Output::path);
    }
    Makers makers;
    makers.learn(targets);
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t index = 0; index < targets.size(); ++index) {
            Target& target = targets[index];
            for (const Supply& supply : makers.supplies_of(target, index)) {
                Target& maker = targets[supply.maker];
                if (!is_due(maker)) continue;
                if (target.selected && !std::exchange(maker.selected, true)) grew = true;
                if (is_due(target)) continue;
                target.result.status = BuildStatus::WouldBuild;
                target.result.reason = supply.output + " is to be built";
                grew = true;
            }
        }
    }
}

}  // namespace animspec::batch
