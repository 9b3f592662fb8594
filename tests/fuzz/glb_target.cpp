// Any bytes as a rig: they are refused with a `Failure`, or can be analysed, played, written and read again.
#include <cstring>

#include "base/json.hpp"
#include "body/body.hpp"
#include "formats/gltf/document.hpp"
#include "fuzz/json.hpp"
#include "fuzz/mutate.hpp"
#include "fuzz/target.hpp"

namespace animspec::fuzz {
namespace {

/// No such folder exists, so no URI leads to a file.
constexpr std::string_view kRigPath = "/nonexistent/rig.glb";

constexpr std::size_t kFileLengthAt = 8;
constexpr std::size_t kJsonLengthAt = 12;
constexpr std::size_t kJsonAt = 20;

template <class Work>
void unless_refused(const Work& work) {
    try {
        work();
    } catch (const Failure& failure) {
        expect(!failure.diagnostic().message.empty(), "a refusal gives its cause");
    }
}

void analyse(const Model& model) {
    const Body rig = recognise_body(model);
    expect(rig.hip_height > 0 && std::isfinite(rig.hip_height + rig.ground), "a rig has a size");
    for (BoneIndex bone = 0; bone < model.skeleton.size(); ++bone) {
        if (model.own_vertices) {
            for (const Vec3& vertex : model.carried_vertices(bone))
                expect(vertex.allFinite(), "vertices are finite");
        }
        const TurnAxes& axes = rig.standing.axes[bone];
        expect((axes.pitch + axes.yaw + axes.roll).allFinite(), "axes are finite");
        expect(rig.tip(bone).value_or(Vec3::Zero()).allFinite(), "tips are finite");
    }
}

void play(const Skeleton& skeleton, const Animation& clip) {
    for (const double share : {-1.0, 0.0, 0.37, 1.0, 2.0}) {
        const double seconds = std::lerp(clip.start_seconds(), clip.end_seconds(), share);
        for (const Transform& bone : sample(skeleton, clip.tracks, seconds)) {
            expect(bone.rotation.coeffs().allFinite() && (bone.translation + bone.scale).allFinite(),
                   "a sampled pose is finite");
        }
    }
}

void write_and_read(const gltf::Document& document, const std::string& clip_name, bool mesh) {
    const Animation clip{clip_name,
                         {{0, Channel::Rotation, Interpolation::Linear, {0, 1}, {0, 0, 0, 1, 0, 1, 0, 0}}}};
    const std::string bytes = document.to_glb({clip}, {.mesh = mesh});
    try {
        const gltf::Document written = gltf::Document::parse(bytes, kRigPath);
        expect(written.model().skeleton.size() == document.model().skeleton.size(),
               "writing keeps every node");
    } catch (const Failure& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        fail("what was written can be read");
    }
}

void use_rig(std::string_view bytes) {
    const gltf::Document document = gltf::Document::parse(std::string(bytes), kRigPath);
    unless_refused([&] { analyse(document.model()); });
    std::vector<gltf::ClipInfo> clips;
    unless_refused([&] { clips = document.clips(); });
    for (std::size_t i = 0; i < clips.size(); ++i)
        unless_refused([&] { play(document.model().skeleton, document.read_clip(i)); });
    // Replacing a clip frees its data, which moves all the rest.
    const std::string name = clips.empty() ? "new" : clips.front().name;
    for (const bool mesh : {true, false}) unless_refused([&] { write_and_read(document, name, mesh); });
}

void set_word(std::string& bytes, std::size_t offset, std::uint32_t word) {
    std::memcpy(&bytes[offset], &word, sizeof word);
}

/// The file with its JSON changed and its lengths to match. Empty to have its bytes changed instead.
std::string mutant_of(std::string_view file, unsigned seed) {
    Mutator mutator(seed, {"", "matrix", "scale", "rotation", "children", "sparse", "byteStride",
                           "byteOffset", "normalized", "uri", "extras", "STEP", "CUBICSPLINE", "weights",
                           "SCALAR", "VEC3", "VEC4", "MAT4", "data:,"});
    const bool is_glb = file.starts_with("glTF") && file.size() > kJsonAt;
    std::uint32_t length = file.size();
    if (is_glb) std::memcpy(&length, &file[kJsonLengthAt], sizeof length);
    std::optional<Value> tree = parse_json(file.substr(is_glb ? kJsonAt : 0, length));
    if (!tree || mutator.one_in(5)) return {};
    mutator.disturb(*tree);
    std::string json = to_json(*tree);
    if (!is_glb) return json;
    json.append(-json.size() % 4, ' ');
    std::string mutant = std::string(file).replace(kJsonAt, length, json);
    set_word(mutant, kJsonLengthAt, json.size());
    set_word(mutant, kFileLengthAt, mutant.size());
    return mutant;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    unless_refused([&] { use_rig(text_of(data, size)); });
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    return replace_input(mutant_of(text_of(data, size), seed), data, size, room);
}

}  // namespace animspec::fuzz
