// The C++ interface of libanimspec: compile a spec from memory, sample its clips, and solve two-bone IK.
// It needs C++17. Any thread may call any function at any time, and objects are immutable and cheap to copy.
// Space is glTF's: metres, with Y up.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace animspec::detail {
struct CompilationState;
struct ClipState;
}  // namespace animspec::detail

#pragma GCC visibility push(default)
namespace animspec::api {

using Vector = std::array<double, 3>;    ///< x y z
using Rotation = std::array<double, 4>;  ///< A unit quaternion: x y z w.

/// The library's version, such as "0.2.0".
const char* version() noexcept;

enum class Severity { Note, Warning, Error };

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string code;  ///< Stable, such as "unknown-bone". `animspec explain CODE` describes it.
    std::string message;
    std::string help;  ///< How to mend it. May be empty.
    std::string file;  ///< Empty where no file is at fault.
    int line = 0;      ///< From 1. 0 is unknown.
    int column = 0;    ///< The same, in characters.
};

/// All that this library throws, but for `std::bad_alloc`. `what()` tells the first error and its help.
class Error : public std::runtime_error {
public:
    explicit Error(std::vector<Diagnostic> diagnostics);

    const std::vector<Diagnostic>& diagnostics() const noexcept { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

struct Bone {
    std::string name;  ///< May be empty, and need not be unique.
    int parent = -1;   ///< The index of an earlier bone, or -1.
    int node = 0;      ///< Its index among the nodes of the GLB.
};

/// A morph target of one mesh.
struct Morph {
    std::string name;           ///< Other meshes may have one of the same name.
    int bone = 0;               ///< The index of the bone that holds the mesh.
    int target = 0;             ///< Its index among that mesh's targets.
    double default_weight = 0;  ///< Where no clip keys it.
};

/// A bone relative to its parent.
struct LocalTransform {
    Vector translation{};
    Rotation rotation{0, 0, 0, 1};
    Vector scale{1, 1, 1};
};

struct WorldTransform {
    Vector position{};
    Rotation rotation{0, 0, 0, 1};
    std::array<double, 16> matrix{};  ///< From the bone's space to the world, with scale. Column by column.
};

struct BonePose {
    LocalTransform local;
    WorldTransform world;
};

/// One clip's keys and its skeleton. It may outlive its `Compilation`.
class Clip {
public:
    // With no move, an object is never left empty.
    Clip(const Clip&) = default;
    Clip& operator=(const Clip&) = default;

    const std::string& name() const noexcept;
    double duration() const noexcept;  ///< In seconds.
    bool loops() const noexcept;

    /// Every node of the rig, parents first.
    const std::vector<Bone>& bones() const noexcept;

    /// The index of the first bone of that name. Throws an `Error` if there is none.
    int find_bone(std::string_view name) const;

    /// A pose for each of `bones()`, as a glTF player shows it. Outside its duration a looping clip repeats,
    /// and any other holds its first or last pose. Throws an `Error` if the time is not finite.
    std::vector<BonePose> sample(double seconds) const;

    /// Every morph target of the rig, mesh by mesh. A spec's expressions have become weights of these.
    const std::vector<Morph>& morphs() const noexcept;

    /// A weight for each of `morphs()`. The time is as for `sample`.
    std::vector<double> sample_morphs(double seconds) const;

private:
    friend class Compilation;
    explicit Clip(std::shared_ptr<const detail::ClipState> state);

    std::shared_ptr<const detail::ClipState> state_;
};

/// Constant values for some of a clip's `parameters`. True is 1 and False is 0.
using Parameters = std::map<std::string, double>;

struct Options {
    /// The spec is taken to be the file `folder/name.spec.py`, which need not exist. That names a clip that
    /// has no name of its own, and locates imports, sources and rigs.
    std::string name = "clip";
    std::string folder;  ///< By default, the working directory.

    /// A path from `folder`, or "builtin:NAME", in place of the spec's own rig.
    std::string rig;
    /// The content of a rig's file, in place of the spec's own. It stands for the file that `rig` names.
    std::optional<std::string> rig_bytes;

    std::optional<double> tolerance_mm;  ///< As `--tolerance`.
    bool optimize = false;               ///< As `--optimize`.
    bool mesh = true;                    ///< False is `--no-mesh`.
    bool strict = false;                 ///< As `--strict`: warnings fail.
    bool no_exec = false;                ///< As `--no-exec`: a spec that is not plain data is refused.
    double timeout_seconds = 10;         ///< As `--timeout`.
};

class Compilation;

/// Compiles the text of a spec. Every mistake, in the spec or the options, is in the result and not thrown.
/// A spec with code is a program: it runs in another process, with the caller's rights.
[[nodiscard]] Compilation compile(std::string_view spec, const Options& options = {});

class Compilation {
public:
    Compilation(const Compilation&) = default;
    Compilation& operator=(const Compilation&) = default;

    /// False after an error, or a warning in strict mode. `glb` and `clip` then throw an `Error`.
    bool ok() const noexcept;
    const std::vector<Diagnostic>& diagnostics() const noexcept;

    /// The bytes that `animspec compile` would write.
    const std::string& glb() const;

    /// The bytes that it would write to a .vrma, for the clip of that name or, with no name, the only one.
    /// Throws an `Error` for a rig that is no humanoid, or an additive clip.
    std::string vrma(std::string_view name = {}) const;

    /// In the spec's order. Empty unless `ok()`.
    const std::vector<std::string>& clip_names() const noexcept;

    /// The clip of that name or, with no name, the only one. With `parameters` it is baked again, so keep
    /// the result while they stay the same. Throws an `Error` for an unknown clip or parameter.
    Clip clip(std::string_view name = {}, const Parameters& parameters = {}) const;

private:
    friend Compilation compile(std::string_view spec, const Options& options);
    explicit Compilation(std::shared_ptr<const detail::CompilationState> state);

    std::shared_ptr<const detail::CompilationState> state_;
};

/// The joints of an arm or a leg, in any one space.
struct Limb {
    Vector root{};
    Vector joint{};
    Vector tip{};
};

struct LimbSolution {
    Limb limb;  ///< Where the joints end up.
    /// Turns in the limb's space: each bone's new world rotation is its turn times its old one.
    Rotation upper_turn{0, 0, 0, 1};
    Rotation lower_turn{0, 0, 0, 1};
};

/// Brings the tip as near to `target` as the bones' lengths allow. The joint keeps bending the way it does
/// or, given a `pole`, points toward that place. Throws an `Error` for a bone of no length, or a number that
/// is not finite.
[[nodiscard]] LimbSolution solve_two_bone(const Limb& limb, const Vector& target,
                                          const std::optional<Vector>& pole = std::nullopt);

}  // namespace animspec::api
#pragma GCC visibility pop
