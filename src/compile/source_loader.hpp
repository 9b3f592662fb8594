// Finds, reads and bakes the clips that a spec names as its sources.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compile/clip_reference.hpp"
#include "compile/spec_file.hpp"
#include "motion/source.hpp"

namespace animspec {

/// A rig that a clip is being bound to, with what was said about it.
struct AnimatedRig {
    std::shared_ptr<const LoadedRig> file;
    RigOverrides overrides;
    std::shared_ptr<const Body> rig;
};

/// Serves one compilation. It walks the tree of sources itself, and shares with other threads only work that
/// asks for no further source, so no cycle of specs can make them wait for each other.
class SourceLoader {
public:
    SourceLoader(const CompileOptions& options, Workspace& workspace, ReadLog& reads)
        : options_(options), workspace_(workspace), reads_(reads) {}

    /// `bind`, with the spec's sources. Errors in other files come with their places, and warnings about
    /// those files are left to their own compilations.
    Program bind_clip(const Spec& spec, const Path& spec_path, const AnimatedRig& rig,
                      Diagnostics& diagnostics);

    /// The clips of files that it has loaded so far, at any depth.
    const std::vector<PlayedClip>& played() const { return played_; }

    /// The files of the props in the clip that was last bound.
    const std::map<std::string, gltf::Document>& prop_files() const { return prop_files_; }

private:
    /// A clip that is being bound.
    struct Link {
        Path path;
        std::string clip;
    };

    struct Request {
        const Name& written;
        ClipReference reference;
        const AnimatedRig& target;
        Diagnostics& diagnostics;
    };

    struct Bound {
        Program program;
        std::string inputs;  ///< Tells apart the clips that it was given.
    };

    Bound bind_link(const Spec& spec, const Path& spec_path, const AnimatedRig& rig,
                    Diagnostics& diagnostics);
    std::optional<Eigen::AlignedBox3d> load_prop(const Name& file, const Path& spec_path,
                                                 Diagnostics& diagnostics);
    std::optional<LoadedClip> load(const Request& request);
    std::shared_ptr<const Animation> clip_in(const LoadedRig& file, const Request& request);
    std::optional<LoadedClip> load_from_file(const Request& request);
    std::optional<LoadedClip> load_from_spec(const Request& request);
    std::optional<LoadedClip> bake_spec(const SpecFile& file, const Spec& written, const AnimatedRig& target,
                                        Diagnostics& diagnostics);
    std::optional<AnimatedRig> rig_for(const SpecFile& file, const Spec& spec, const AnimatedRig& target,
                                       Diagnostics& diagnostics);
    void check_chain(const Link& next, const Origin& origin) const;

    const CompileOptions& options_;
    Workspace& workspace_;
    ReadLog& reads_;
    std::vector<Link> chain_;
    std::vector<PlayedClip> played_;
    std::map<std::string, gltf::Document> prop_files_;
    int failures_ = 0;  ///< A source that fails is reported once, and fails all that use it.
    /// By clip and rig, so that a spec which is reached along many paths is bound once.
    std::map<std::pair<const Spec*, const Body*>, std::optional<LoadedClip>> known_;
};

}  // namespace animspec
