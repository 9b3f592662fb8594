#include <array>

#include "base/text.hpp"
#include "formats/bvh/parse.hpp"

namespace animspec::bvh {
namespace {

constexpr int kDeepestJoint = 512;
constexpr int kMostJoints = 4096;

std::optional<Column> take_column(Scanner& scanner) {
    constexpr std::array<std::pair<const char*, Channel>, 3> kKinds{
        {{"position", Channel::Translation}, {"rotation", Channel::Rotation}, {"scale", Channel::Scale}}};
    for (const auto& [kind, channel] : kKinds) {
        for (int axis = 0; axis < 3; ++axis) {
            if (scanner.take("XYZ"[axis] + std::string(kind))) return Column{channel, axis};
        }
    }
    return std::nullopt;
}

Vec3 read_offset(Scanner& scanner) {
    Vec3 offset;
    for (double& part : offset) part = scanner.number();
    return offset;
}

class HierarchyReader {
public:
    explicit HierarchyReader(Scanner& scanner) : scanner_(scanner) {}

    Contents read() {
        scanner_.expect("HIERARCHY");
        scanner_.expect("ROOT");
        do {
            contents_.captures.emplace_back();
            read_joint(kNoBone, 1);
        } while (scanner_.take("ROOT"));
        return std::move(contents_);
    }

private:
    std::vector<Joint>& joints() { return contents_.captures.back().joints; }

    void read_joint(BoneIndex parent, int depth) {
        if (depth > kDeepestJoint)
            scanner_.fail_at(scanner_.place(),
                             "joints are nested over " + std::to_string(kDeepestJoint) + " deep");
        if (++joint_count_ > kMostJoints)
            scanner_.fail_at(scanner_.place(), "there are over " + std::to_string(kMostJoints) + " joints");
        const auto joint = static_cast<BoneIndex>(joints().size());
        joints().push_back(
            {{.name = scanner_.name_and_brace(), .parent = parent, .node = joint, .is_joint = true}});
        scanner_.expect("OFFSET");
        joints()[joint].bone.rest.translation = read_offset(scanner_);
        if (scanner_.take("CHANNELS")) read_channels(joint);
        while (!scanner_.take("}")) {
            if (scanner_.take("JOINT")) {
                read_joint(joint, depth + 1);
            } else if (scanner_.take("End")) {
                read_end_site(joint);
            } else {
                scanner_.fail_for_lack_of(R"("JOINT", "End Site" or the "}" of )" +
                                          in_quotes(joints()[joint].bone.name));
            }
        }
    }

    void read_channels(BoneIndex joint) {
        const double count = scanner_.number();
        const std::size_t place = scanner_.place();
        ColumnGroup group{contents_.captures.size() - 1, joint};
        while (const std::optional<Column> column = take_column(scanner_)) group.columns.push_back(*column);
        if (static_cast<double>(group.columns.size()) != count)
            scanner_.fail_at(place,
                             "CHANNELS says " + format_number(count) + ", but names " +
                                 count_of(group.columns.size(), "channel"),
                             "each is X, Y or Z and then position, rotation or scale");
        if (!group.columns.empty()) contents_.groups.push_back(std::move(group));
    }

    /// It is no joint, but the far end of a bone that has no child before it.
    void read_end_site(BoneIndex joint) {
        scanner_.name_and_brace();
        scanner_.expect("OFFSET");
        const Vec3 tail = read_offset(scanner_);
        if (scanner_.take("CHANNELS")) scanner_.expect("0");
        scanner_.expect("}");
        Bone& bone = joints().back().bone;
        if (bone.node == joint && !bone.tail && !tail.isZero()) bone.tail = tail;
    }

    Scanner& scanner_;
    Contents contents_;
    int joint_count_ = 0;
};

}  // namespace

Contents read_hierarchy(Scanner& scanner) {
    return HierarchyReader(scanner).read();
}

}  // namespace animspec::bvh
