#include "authoring/decompile.hpp"

#include <algorithm>

#include "authoring/spec_text.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

/// When the feet are down, as ground contact would find it.
void find_contacts(const PlayedFile& played, const CompileOptions& options, Workspace& workspace,
                   SpecHeading& heading) {
    const CompiledClip& clip = played.compilation.clips.front();
    heading.events = clip.baked.events;
    if (clip.rig->legs.empty()) return;
    Spec planted = clip.spec;
    planted.ik_hints.feet = IkHints::Feet::GroundContact;
    const Compilation compilation = compile_variant(played.compilation, planted, options, workspace);
    if (compilation.diagnostics.has_errors()) return;
    heading.contacts = compilation.clips.front().baked.contacts;
    heading.events = compilation.clips.front().baked.events;
}

double largest_gap(const CompiledClip& wanted, const CompiledClip& got, const Sheet& sheet) {
    PoseView one(wanted.rig->skeleton(), wanted.baked.clip);
    PoseView other(got.rig->skeleton(), got.baked.clip);
    double largest = 0;
    for (int frame = 0; frame <= wanted.baked.clip.last_frame(); ++frame) {
        one.go_to({frame});
        other.go_to({frame});
        for (const Marker& marker : sheet.markers)
            largest = std::max(largest, (one.position(marker.bone) - other.position(marker.bone)).norm());
    }
    return largest;
}

}  // namespace

Decompiled decompile(const PlayedFile& played, const std::string& rig_in_spec, double tolerance,
                     const CompileOptions& options, Workspace& workspace) {
    const CompiledClip& clip = played.compilation.clips.front();
    const Readout readout(clip);
    SpecHeading heading{"The clip " + in_quotes(played.clip_name) + " of " +
                        Path(played.rig).filename().string() + ", decompiled."};
    if (clip.rig->usual_neutral() != NeutralKind::Standing) heading.rig = rig_in_spec;
    heading.was_a_loop = played.loops;
    find_contacts(played, options, workspace, heading);

    // The compiler has the last word: whatever it adds to the keys is measured with them.
    const auto checked = [&](const Sheet& sheet, bool plants_feet) {
        heading.plants_feet = plants_feet;
        Decompiled result{spec_text_of(clip, sheet, heading)};
        const Compilation back = compile_from_memory(
            {"decompiled.spec.py", result.text, played.compilation.rig}, options, workspace);
        result.error = back.diagnostics.has_errors() ? 1e300 : largest_gap(clip, back.clips.front(), sheet);
        return result;
    };
    Decompiled best{.error = 1e300};
    // A loop that does not quite close is written as a plain clip.
    for (const auto& [share, may_loop] :
         {std::pair{0.97, true}, {0.75, true}, {0.9, false}, {0.5, false}, {0.25, false}}) {
        Sheet sheet = transcribe(clip, readout, share * tolerance);
        sheet.loops = played.loops && may_loop;
        for (const std::vector<int>& landings : heading.contacts.landings)
            sheet.landings.insert(landings.begin(), landings.end());
        choose_keys(clip, readout, share * tolerance, sheet);
        for (const bool plants_feet : {true, false}) {
            Decompiled result = checked(sheet, plants_feet);
            if (result.error <= tolerance) return result;
            if (result.error < best.error) best = std::move(result);
        }
    }
    return best;
}

}  // namespace animspec
