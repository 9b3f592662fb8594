#include <cmath>

#include "base/text.hpp"
#include "formats/bvh/parse.hpp"

namespace animspec::bvh {
namespace {

/// Beyond these, a float cannot tell one frame's time from the next, and a pose for each does not fit in
/// memory.
constexpr std::size_t kMostFrames = 4'000'000;
constexpr std::size_t kMostJointFrames = 100'000'000;

Joint& joint_of(Contents& contents, const ColumnGroup& group) {
    return contents.captures[group.capture].joints[group.joint];
}

/// Returns the first number that is left. Each rotation is about an axis that those before it have turned.
const double* add_keys(Joint& joint, const std::vector<Column>& columns, const double* number) {
    Transform local = joint.bone.rest;
    bool has[3] = {};
    for (const Column& column : columns) {
        const double value = *number++;
        has[static_cast<int>(column.channel)] = true;
        if (column.channel == Channel::Translation) {
            local.translation[column.axis] = value;
        } else if (column.channel == Channel::Scale) {
            local.scale[column.axis] = value;
        } else if (value != 0) {
            local.rotation *= turn_about(Vec3::Unit(column.axis), radians(value));
        }
    }
    if (has[static_cast<int>(Channel::Rotation)]) joint.rotations.push_back(local.rotation.cast<float>());
    if (has[static_cast<int>(Channel::Translation)])
        joint.translations.emplace_back(local.translation.cast<float>());
    if (has[static_cast<int>(Channel::Scale)]) joint.scales.emplace_back(local.scale.cast<float>());
    return number;
}

class RowReader {
public:
    RowReader(Scanner& scanner, Contents& contents) : scanner_(scanner), contents_(contents) {
        for (const ColumnGroup& group : contents.groups) width_ += group.columns.size();
        for (const Capture& capture : contents.captures) joints_ += capture.joints.size();
    }

    /// A line is a row, and then the stated count does not matter. Rows may also be wrapped, or share a line,
    /// but only a count that is right shows that they are in step.
    std::size_t read(double stated_frames) {
        while (!scanner_.at_end()) read_line();
        if (misfit_ && (!row_.empty() || static_cast<double>(frames_) != stated_frames)) refuse_misfit();
        return frames_;
    }

private:
    struct Misfit {
        std::size_t place;
        std::size_t numbers;
    };

    void read_line() {
        const std::size_t carried = row_.size();
        std::size_t numbers = 0;
        for (; !scanner_.at_line_end(); ++numbers) {
            row_.push_back(scanner_.number());
            if (row_.size() == width_) add_frame();
        }
        if (numbers != width_ && !misfit_) misfit_ = {scanner_.place(), numbers};
        if (carried > 0 && carried + numbers > width_) refuse_misfit();
    }

    void add_frame() {
        if (++frames_ > kMostFrames || frames_ * joints_ > kMostJointFrames)
            scanner_.fail_at(scanner_.place(), "the take is too long to read", "export it in parts");
        const double* number = row_.data();
        for (const ColumnGroup& group : contents_.groups)
            number = add_keys(joint_of(contents_, group), group.columns, number);
        row_.clear();
    }

    [[noreturn]] void refuse_misfit() const {
        const Misfit misfit = misfit_.value_or(Misfit{});
        scanner_.fail_at(misfit.place, "the row has " + count_of(misfit.numbers, "number") +
                                           ", but the hierarchy has " + count_of(width_, "channel"));
    }

    Scanner& scanner_;
    Contents& contents_;
    std::size_t width_ = 0;
    std::size_t joints_ = 0;
    std::size_t frames_ = 0;
    std::vector<double> row_;
    std::optional<Misfit> misfit_;
};

double read_labelled(Scanner& scanner, std::string_view label) {
    scanner.expect(label);
    scanner.take(":");
    return scanner.number();
}

/// A position usually stands in for the joint's offset. Where most of them stay near zero, they add to it.
bool positions_add_to_offsets(const Capture& capture) {
    int votes = 0;
    for (const Joint& joint : capture.joints) {
        const double length = joint.bone.rest.translation.norm();
        if (joint.bone.parent == kNoBone || joint.translations.empty() || length == 0) continue;
        votes += joint.translations.front().norm() < 0.1 * length ? 1 : -1;
    }
    return votes > 0;
}

void complete_keys(Capture& capture) {
    const bool adds = positions_add_to_offsets(capture);
    for (Joint& joint : capture.joints) {
        Transform& rest = joint.bone.rest;
        if (adds) {
            for (Eigen::Vector3f& key : joint.translations) key += rest.translation.cast<float>();
        }
        if (joint.rotations.empty()) joint.rotations = {Eigen::Quaternionf::Identity()};
        if (joint.translations.empty()) joint.translations = {rest.translation.cast<float>()};
        if (joint.scales.empty()) joint.scales = {Eigen::Vector3f::Ones()};
        if (joint.scales.front().minCoeff() > 0) rest.scale = joint.scales.front().cast<double>();
    }
}

}  // namespace

void read_motion(Scanner& scanner, Contents& contents) {
    std::size_t frames = 0;
    if (!scanner.at_end()) {
        scanner.expect("MOTION");
        const double stated_frames = read_labelled(scanner, "Frames");
        scanner.expect("Frame");
        contents.frame_seconds = read_labelled(scanner, "Time");
        const std::size_t place = scanner.place();
        frames = RowReader(scanner, contents).read(stated_frames);
        if (frames == 0 && stated_frames > 0 && !contents.groups.empty())
            scanner.fail_for_lack_of("its first row");
        if (frames > 1 && !(contents.frame_seconds >= 1e-5 && contents.frame_seconds <= 3600))
            scanner.fail_at(place,
                            "the frame time is " + format_number(contents.frame_seconds, 9) + " seconds",
                            "give the seconds from one frame to the next, such as 0.0333333");
    }
    for (Capture& capture : contents.captures) {
        capture.frames = frames;
        complete_keys(capture);
    }
}

}  // namespace animspec::bvh
