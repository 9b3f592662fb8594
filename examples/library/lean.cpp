// Compiles a spec from memory, and prints where the head is at three speeds.
#include <animspec/api/animspec.hpp>
#include <cstdio>

namespace api = animspec::api;

// "#Still" and "#Lean" are clips in the rig.
constexpr const char* kBlend = R"(ANIMATION = {
    "duration_frames": 30,
    "parameters": {"speed": 0},
    "source": {"by": "speed", "blend": [{"source": "#Still", "at": 0}, {"source": "#Lean", "at": 2}]},
})";

constexpr const char* kPoses = R"(
def held(name, pitch):
    return {
        "name": name,
        "duration_frames": 30,
        "poses": {"pose": {"Spine": {"pitch": pitch}}},
        "phases": [{"frames": [0, 0], "pose": "pose"}],
    }

ANIMATIONS = [held("Still", 0), held("Lean", 40)]
)";

int main() try {
    api::Options options;
    options.rig_bytes = api::compile(kPoses).glb();  // A game would load its character's file.
    const api::Compilation compilation = api::compile(kBlend, options);

    for (const double speed : {0.0, 1.3, 2.0}) {
        const api::Clip clip = compilation.clip("", {{"speed", speed}});
        const std::vector<api::BonePose> pose = clip.sample(clip.duration() / 2);
        const api::Vector& spine = pose[clip.find_bone("Spine")].world.position;
        const api::Vector& head = pose[clip.find_bone("Head")].world.position;
        std::printf("speed %.1f: the head is %.4f m above the spine's base and %.4f m ahead\n", speed,
                    head[1] - spine[1], head[2] - spine[2]);
    }
    return 0;
} catch (const api::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
