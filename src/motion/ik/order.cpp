#include <algorithm>

#include "base/text.hpp"
#include "motion/ik/binding.hpp"

namespace animspec {
namespace {

BoneIndex first_bone_of(const Driver& driver) {
    const auto* chain = std::get_if<Chain>(&driver);
    return chain != nullptr ? chain->limb.upper : std::get<Aim>(driver).bone;
}

std::vector<const Target::Path*> anchored_paths(const Driver& driver) {
    std::vector<const Target::Path*> paths;
    const auto add = [&paths](const Target& target) {
        for (const Target::Path& path : target.paths) {
            if (path.anchor != kNoBone) paths.push_back(&path);
        }
    };
    const auto* chain = std::get_if<Chain>(&driver);
    if (chain == nullptr) add(std::get<Aim>(driver).target);
    if (chain != nullptr && chain->target) add(*chain->target);
    if (chain != nullptr && chain->pole) add(*chain->pole);
    return paths;
}

class DriverSorter {
public:
    explicit DriverSorter(Binder& binder)
        : binder_(binder),
          skeleton_(binder.body.skeleton()),
          drivers_(binder.program.rigging.drivers),
          placed_(drivers_.size()) {}

    void sort() {
        for (std::size_t i = 0; i < drivers_.size(); ++i) place(i);
        std::vector<Driver> sorted;
        sorted.reserve(order_.size());
        for (const std::size_t i : order_) sorted.push_back(std::move(drivers_[i]));
        drivers_ = std::move(sorted);
    }

private:
    bool moves(std::size_t driver, BoneIndex bone) const {
        const auto* chain = std::get_if<Chain>(&drivers_[driver]);
        if (chain != nullptr && !chain->target && !chain->pole) return false;
        return skeleton_.carries(first_bone_of(drivers_[driver]), bone);
    }

    void place(std::size_t driver) {
        if (placed_[driver]) return;
        if (std::find(open_.begin(), open_.end(), driver) != open_.end()) {
            report_cycle(driver);
            return;
        }
        open_.push_back(driver);
        const bool is_aim = std::holds_alternative<Aim>(drivers_[driver]);
        const BoneIndex own = first_bone_of(drivers_[driver]);
        for (std::size_t other = 0; other < drivers_.size(); ++other) {
            if (first_bone_of(drivers_[other]) != own && moves(other, own)) place(other);
        }
        for (const Target::Path* path : anchored_paths(drivers_[driver])) {
            // A chest may turn to look at its own hand: it looks at where the hand is posed.
            if (is_aim && moves(driver, path->anchor)) continue;
            for (std::size_t other = 0; other < drivers_.size(); ++other) {
                last_anchor_ = path->anchor_origin;
                if (moves(other, path->anchor)) place(other);
            }
        }
        open_.pop_back();
        placed_[driver] = true;
        order_.push_back(driver);
    }

    std::string name_of_driver(std::size_t driver) const {
        const auto* chain = std::get_if<Chain>(&drivers_[driver]);
        return in_quotes(chain != nullptr ? chain->name : skeleton_.label(first_bone_of(drivers_[driver])));
    }

    void report_cycle(std::size_t driver) {
        std::vector<std::string> names;
        for (auto step = std::find(open_.begin(), open_.end(), driver); step != open_.end(); ++step)
            names.push_back(name_of_driver(*step));
        names.push_back(name_of_driver(driver));
        binder_.diagnostics.add(
            Code::InvalidValue, last_anchor_,
            "\"relative_to\" or \"touch\" makes a cycle, in which each waits for the next: " +
                join(names, " -> "),
            "a target cannot ride on a bone that it moves itself; give one of them a plain location");
    }

    Binder& binder_;
    const Skeleton& skeleton_;
    std::vector<Driver>& drivers_;
    std::vector<bool> placed_;
    std::vector<std::size_t> open_;
    std::vector<std::size_t> order_;
    Origin last_anchor_;
};

}  // namespace

void order_drivers(Binder& binder) {
    DriverSorter(binder).sort();
}

}  // namespace animspec
