#include "preview/picture/stage.hpp"

#include "anim/kinematics.hpp"
#include "base/lists.hpp"
#include "preview/picture/close_up.hpp"

namespace animspec::preview {
namespace {

using Box = Eigen::AlignedBox3d;

struct Bearing {
    const char* name;
    double round_deg;  ///< From the front, towards the character's right.
    double above_deg;
};

constexpr std::array<Bearing, 6> kBearings{{{"front", 0, 8},
                                            {"side", 90, 8},
                                            {"three-quarter", 40, 20},
                                            {"back", 180, 8},
                                            {"top", 0, 90},
                                            {"face", 0, 0}}};

Mat3 camera_axes(const CharacterSpace& space, Viewpoint view) {
    const Bearing& bearing = kBearings[static_cast<std::size_t>(view)];
    const Vec3 level = std::cos(radians(bearing.round_deg)) * space.forward +
                       std::sin(radians(bearing.round_deg)) * space.right();
    const Vec3 away = -std::cos(radians(bearing.above_deg)) * level -
                      std::sin(radians(bearing.above_deg)) * CharacterSpace::up();
    const Vec3 right = CharacterSpace::up().cross(level);
    Mat3 axes;
    axes.row(0) = right;
    axes.row(1) = away.cross(right);
    axes.row(2) = away;
    return axes;
}

/// Every frame, or for a long clip `most` of them, evenly spaced.
std::vector<double> frames_across(const ClipNotes& notes, int most) {
    const int steps = std::min(notes.last_frame, most);
    std::vector<double> frames{0};
    for (int i = 1; i <= steps; ++i) frames.push_back(static_cast<double>(notes.last_frame) * i / steps);
    return frames;
}

std::vector<LimbPath> trace_limbs(const Stage& stage) {
    const Body& body = stage.body;
    std::vector<LimbPath> paths;
    if (stage.notes.last_frame == 0) return paths;
    const auto add = [&](BoneIndex bone, const Vec3& at_rest) {
        if (bone == kNoBone || std::ranges::count(paths, bone, &LimbPath::bone) > 0) return;
        paths.push_back(
            {bone, body.skeleton().rest_world()[bone].point_to_local(at_rest), colour_of_side(body, bone)});
    };
    for (const Leg& leg : body.legs) {
        const BoneIndex shin = leg.last_segment();
        add(leg.end != kNoBone ? leg.end : shin, leg.ankle);
    }
    for (const Side side : {Side::Left, Side::Right}) {
        const BoneIndex hand = body.bone(Part::Hand, side);
        if (hand != kNoBone) add(hand, body.skeleton().rest_position(hand));
    }
    for (const double frame : frames_across(stage.notes, 600)) {
        const WorldPose pose = stage.pose_at(frame);
        for (LimbPath& path : paths) path.points.push_back(pose[path.bone].point_to_world(path.offset));
    }
    return paths;
}

/// The room that some points take, in the world and along each camera's axes.
struct Extents {
    Box world;
    std::vector<Box> seen;

    void add(const std::vector<Camera>& cameras, const Vec3& point) {
        if (!point.allFinite()) return;
        world.extend(point);
        seen.resize(cameras.size());
        for (std::size_t i = 0; i < cameras.size(); ++i) seen[i].extend(Vec3(cameras[i].axes * point));
    }
};

Extents extents_at(const Stage& stage, double frame) {
    Extents extents;
    const WorldPose pose = stage.pose_at(frame);
    for (const std::vector<Primitive>* surfaces : {&stage.scene.surfaces, &stage.bones, &stage.volumes}) {
        for (const PosedSurface& posed : pose_surfaces(*surfaces, pose, stage.face_at(frame)))
            for (const Vec3& point : posed.positions) extents.add(stage.cameras, point);
    }
    if (extents.world.isEmpty()) extents.add(stage.cameras, Vec3::Zero());
    return extents;
}

Vec3 centre_at(const Stage& stage, double frame) {
    return stage.pose_at(std::clamp<double>(frame, 0, stage.notes.last_frame))[stage.body.centre()].position;
}

bool goes_far(const Stage& stage, const std::vector<double>& frames) {
    if (stage.body.centre() == kNoBone) return false;
    Box way;
    for (const double frame : frames) way.extend(horizontal(centre_at(stage, frame)));
    return way.sizes().norm() > 0.7 * stage.figure_size;
}

/// Sets the stage's bounds, and returns what each camera must hold.
std::vector<Box> measure_clip(Stage& stage, const std::vector<int>& frames_asked_for) {
    std::vector<double> frames = frames_across(stage.notes, 48);
    frames.insert(frames.end(), frames_asked_for.begin(), frames_asked_for.end());
    std::vector<Extents> moments(frames.size());
    in_parallel(frames.size(), [&](std::size_t i) { moments[i] = extents_at(stage, frames[i]); });
    for (const Extents& moment : moments) {
        stage.bounds.extend(moment.world);
        stage.figure_size = std::max(stage.figure_size, moment.world.sizes().maxCoeff());
    }
    if (!(stage.figure_size > 1e-9)) stage.figure_size = 1;
    stage.follows = goes_far(stage, frames);
    Extents all{.seen = std::vector<Box>(stage.cameras.size())};
    for (std::size_t moment = 0; moment < frames.size(); ++moment) {
        const Vec3 pan = stage.pan_at(frames[moment]);
        for (std::size_t i = 0; i < all.seen.size(); ++i)
            all.seen[i].extend(moments[moment].seen[i].translated(Vec3(-stage.cameras[i].axes * pan)));
        Vec3 below = moments[moment].world.center();
        below.y() = stage.notes.ground.height_at(below);
        all.add(stage.cameras, below - pan);
    }
    if (stage.follows) return all.seen;
    for (const LimbPath& path : stage.paths)
        for (const Vec3& point : path.points) all.add(stage.cameras, point);
    for (const TargetTrail& target : stage.notes.targets) {
        // A far target, such as a look's, must not shrink the figure.
        for (std::size_t i = 0; i < target.points.size(); ++i) {
            if (target.weights[i] > 0 &&
                stage.bounds.exteriorDistance(target.points[i]) < 0.25 * stage.figure_size)
                all.add(stage.cameras, target.points[i]);
        }
    }
    return all.seen;
}

void fit_cameras(Stage& stage, const std::vector<Box>& seen, const PictureOptions& options) {
    Vec3 room = Vec3::Zero();
    for (const Box& box : seen) room = room.cwiseMax(box.sizes());
    room += Vec3::Constant(0.16 * stage.figure_size);
    const double aspect = std::clamp(room.x() / room.y(), 0.62, 1.8);
    stage.width = options.width;
    stage.height = options.height;
    if (options.height == 0) {
        stage.width = static_cast<int>(options.width * std::min(aspect, 1.0));
        stage.height = static_cast<int>(options.width / std::max(aspect, 1.0));
    }
    stage.samples = std::max(stage.width, stage.height) > 700 ? 2 : 3;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        Camera& camera = stage.cameras[i];
        camera.width = stage.width * stage.samples;
        camera.height = stage.height * stage.samples;
        camera.scale = std::min(camera.width / room.x(), camera.height / room.y());
        camera.centre = seen[i].center() + 0.02 * stage.figure_size * Vec3::UnitY();
        if (options.views[i] == Viewpoint::Face) close_in_on_head(stage, camera);
    }
}

}  // namespace

std::vector<std::string> viewpoint_names() {
    return collect<std::string>(kBearings, &Bearing::name);
}

Spot Camera::project(const Vec3& world) const {
    const Vec3 seen = scale * (axes * world - centre);
    return {static_cast<float>(seen.x() + width / 2.0), static_cast<float>(seen.y() + height / 2.0),
            static_cast<float>(seen.z())};
}

double Stage::seconds_at(double frame) const {
    // Keys are single precision, and a step that is rounded up would show a frame late.
    return (notes.start_seconds + frame / notes.fps) * (1 + 2e-7);
}

WorldPose Stage::pose_at(double frame) const {
    return world_pose(body.skeleton(),
                      body.from_nodes(sample(body.nodes(), animation.tracks, seconds_at(frame))));
}

MorphOffsets Stage::face_at(double frame) const {
    return sample(body.morphs(), animation.morphs, seconds_at(frame));
}

Vec3 Stage::pan_at(double frame) const {
    if (!follows) return Vec3::Zero();
    // Over a third of a second, so that the view does not sway with each step.
    Vec3 pan = Vec3::Zero();
    for (int step = -2; step <= 2; ++step)
        pan += horizontal(centre_at(*this, frame + step * notes.fps / 12)) / 5;
    const Ground ramp{.gradient = notes.ground.gradient + notes.ground.stair_rise / notes.ground.stair_run *
                                                              notes.ground.stairs_direction};
    return pan + ramp.height_at(pan) * CharacterSpace::up();
}

ClipNotes chosen_notes(const Subject& subject) {
    if (subject.clips.empty()) return {.name = "rest pose", .ground = {.level = subject.rig->ground}};
    ClipNotes notes = subject.clips[subject.chosen_clip];
    if (notes.name.empty()) notes.name = "unnamed clip";
    return notes;
}

Stage set_stage(const Subject& subject, const Scene& scene, const Animation& animation,
                const PictureOptions& options) {
    Stage stage{*subject.rig, scene, animation, chosen_notes(subject)};
    stage.textures.resize(scene.images.size());
    in_parallel(scene.images.size(),
                [&](std::size_t i) { stage.textures[i] = decode_image(scene.images[i]); });
    if (options.volumes) stage.volumes = volume_surfaces(stage.body);
    if (options.bones || (scene.surfaces.empty() && stage.volumes.empty()))
        stage.bones = bone_surfaces(stage.body);
    stage.paths = trace_limbs(stage);
    for (const Viewpoint view : options.views) stage.cameras.push_back({camera_axes(stage.body.space, view)});
    fit_cameras(stage, measure_clip(stage, options.frames), options);
    return stage;
}

}  // namespace animspec::preview
