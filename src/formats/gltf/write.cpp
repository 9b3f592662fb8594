#include "formats/gltf/write.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>

#include "base/diagnostic.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "formats/gltf/keys.hpp"
#include "formats/gltf/meshopt.hpp"
#include "formats/gltf/reclaim.hpp"
#include "formats/gltf/signature.hpp"

namespace animspec::gltf {
namespace {

/// The JSON of an output: stretches of the rig's own, and new text between them.
class JsonPieces {
public:
    JsonPieces(std::string_view file_text, GlbBytes& keeper) : file_text_(file_text), keeper_(keeper) {}

    bool is_in_file(std::string_view text) const {
        return std::less_equal()(file_text_.data(), text.data()) &&
               std::less()(text.data(), file_text_.data() + file_text_.size());
    }

    void add(std::string_view text) {
        constexpr std::size_t kWorthAPiece = 4096;
        if (text.size() < kWorthAPiece || !is_in_file(text)) {
            new_text_ += text;
            return;
        }
        pieces_.push_back(keeper_.keep(std::exchange(new_text_, {})));
        pieces_.push_back(text);
    }

    /// The last member's comma closes the object.
    std::vector<std::string_view> closed() && {
        new_text_.back() = '}';
        pieces_.push_back(keeper_.keep(std::move(new_text_)));
        return std::move(pieces_);
    }

private:
    std::string_view file_text_;
    GlbBytes& keeper_;
    std::vector<std::string_view> pieces_;
    std::string new_text_;
};

/// One of a package's lists with changes laid over it, so that unchanged items are not copied.
class EditedList {
public:
    explicit EditedList(const Texts& texts) : items_(texts.begin(), texts.end()) {}

    /// Lets `add` use `places`. Until it does they hold `spare`, or go if they end the list.
    void release(const std::vector<std::size_t>& places, std::string_view spare) {
        free_.assign(places.rbegin(), places.rend());
        for (const std::size_t place : places) items_[place] = spare;
        std::size_t trailing = 0;
        for (; trailing < free_.size() && free_[trailing] + 1 == items_.size(); ++trailing) items_.pop_back();
        free_.erase(free_.begin(), free_.begin() + trailing);
    }

    std::size_t add(std::string text) {
        if (free_.empty()) {
            free_.push_back(items_.size());
            items_.emplace_back();
        }
        const std::size_t place = free_.back();
        free_.pop_back();
        set(place, std::move(text));
        return place;
    }

    /// An empty text removes the item.
    void set(std::size_t place, std::string text) { items_[place] = added_.emplace_back(std::move(text)); }

    /// Appends `"key":[...],` unless the list is empty, which glTF forbids. Items that are still side by side
    /// in the file become one piece, so that a long list is not copied.
    void write(std::string_view key, JsonPieces& out) const {
        if (items_.empty()) return;
        out.add("\"" + std::string(key) + "\":[");
        std::string_view run;
        for (const std::string_view item : items_) {
            if (item.empty()) continue;
            // A comma, and perhaps a space, leave no room for an item that was taken out.
            const auto follows_after = [&](std::size_t gap) {
                return item.data() == run.data() + run.size() + gap;
            };
            if (out.is_in_file(run) && (follows_after(1) || follows_after(2))) {
                run = {run.data(), item.data() + item.size()};
                continue;
            }
            if (!run.empty()) {
                out.add(run);
                out.add(",");
            }
            run = item;
        }
        out.add(run);
        out.add("],");
    }

private:
    std::vector<std::string_view> items_;
    std::vector<std::size_t> free_;  ///< Falling, so that the lowest is taken first.
    std::deque<std::string> added_;
};

/// The last guard against writing a file that no player accepts.
void check_track(const Track& track, const Animation& clip, const Skeleton& skeleton) {
    const auto finite = [](float number) { return std::isfinite(number); };
    const std::size_t per_key = track.width() * (track.interpolation == Interpolation::CubicSpline ? 3 : 1);
    const std::vector<float>& times = track.times;
    if (!times.empty() && track.values.size() == times.size() * per_key &&
        std::all_of(times.begin(), times.end(), finite) &&
        std::adjacent_find(times.begin(), times.end(), std::greater_equal<>()) == times.end() &&
        std::all_of(track.values.begin(), track.values.end(), finite))
        return;
    throw Failure(Code::InvalidValue, "the clip " + in_quotes(clip.name) + " has keys for " +
                                          in_quotes(skeleton.label(track.bone)) +
                                          " that are missing, out of order or not finite");
}

/// glTF has no clip without channels, so one in which nothing moves holds a bone at rest.
std::vector<Track> still_tracks(const Skeleton& skeleton) {
    return {constant_track(0, Channel::Translation, skeleton[0].rest)};
}

class GlbWriter {
public:
    GlbWriter(const Model& model, const NodeTree& tree, const Package& package)
        : model_(model),
          tree_(tree),
          package_(package),
          nodes_(package.nodes),
          animations_(package.animations),
          accessors_(package.accessors),
          views_(package.views),
          binary_(package.binary) {}

    void place_matrices(bool is_compressed) {
        const std::size_t stride = is_compressed ? 16 * sizeof(float) : 0;
        for (const auto& [view, bytes] : package_.matrices)
            views_.set(view, place_stream({stride, {}, bytes}));
    }

    void reuse(FreeSpace space) {
        accessors_.release(space.accessors, kSpareAccessor);
        views_.release(space.views, kSpareView);
        gaps_ = std::move(space.bytes);
        if (gaps_.empty() || gaps_.back().end != binary_.size) return;
        binary_.size = gaps_.back().start;
        gaps_.pop_back();
    }

    /// The clip takes the first of `places` in the list of animations, and the others go.
    void add_clip(const Animation& clip, const std::vector<std::size_t>& places) {
        std::string text = clip.tracks.empty() && clip.morphs.empty()
                               ? add_tracks(clip, still_tracks(tree_.skeleton))
                               : add_tracks(clip, clip.tracks);
        for (const std::size_t place : places) animations_.set(place, "");
        if (places.empty()) {
            animations_.add(std::move(text));
        } else {
            animations_.set(places.front(), std::move(text));
        }
    }

    GlbBytes finish(const File& file, const Json& asset) && {
        JsonPieces json(file.text, glb_);
        json.add("{\"asset\":" + asset.dump() + "," + extension_lists() + package_.fixed_members);
        nodes_.write("nodes", json);
        animations_.write("animations", json);
        accessors_.write("accessors", json);
        views_.write("bufferViews", json);
        if (binary_.size > 0) {
            Json buffer = package_.buffer;
            buffer["byteLength"] = binary_.size;
            Texts buffers = package_.fallback_buffers;
            buffers.insert(buffers.begin(), glb_.keep(buffer.dump()));
            if (decoded_size_ > 0)
                buffers.push_back(
                    glb_.keep(Json{{"byteLength", decoded_size_},
                                   {"extensions", {{kMeshoptExtensions[0], {{"fallback", true}}}}}}
                                  .dump()));
            EditedList(buffers).write("buffers", json);
        }
        append_chunks(std::move(json).closed(), binary_, package_.other_chunks, glb_);
        return std::move(glb_);
    }

private:
    /// Returns the text of the animation.
    std::string add_tracks(const Animation& clip, const std::vector<Track>& tracks) {
        for (const Track& track : tracks) {
            check_track(track, clip, tree_.skeleton);
            replace_matrix(tree_.skeleton[track.bone]);
        }
        for (const MorphTrack& track : clip.morphs)
            replace_matrix(tree_.skeleton[model_.morphs[track.morph].holder]);
        PackedKeys keys = pack_keys(model_, tracks, clip.morphs, clip.is_compressed);
        std::vector<std::size_t> views;
        views.reserve(keys.streams.size());
        for (PackedKeys::Stream& stream : keys.streams)
            views.push_back(views_.add(place_stream(std::move(stream))));
        std::vector<std::size_t> indices;
        indices.reserve(keys.accessors.size());
        for (const auto& [stream, members] : keys.accessors)
            indices.push_back(accessors_.add(accessor_text(members, views[stream])));
        std::string text = "{\"name\":" + to_json(clip.name);
        if (!clip.extras.is_none()) text.append(",\"extras\":").append(to_json(clip.extras));
        return text + "," + channels_and_samplers(keys, indices) + "}";
    }

    /// Returns the text of its view. A compressed one lies in a buffer with no bytes, which follows all
    /// others.
    std::string place_stream(PackedKeys::Stream stream) {
        const std::size_t size = stream.bytes.size();
        if (stream.stride == 0) return view_text(place_bytes(glb_.keep(std::move(stream.bytes))), size);
        std::string packed = compress_rows(stream.bytes, stream.stride);
        Json meshopt{{"buffer", 0},
                     {"byteLength", packed.size()},
                     {"byteStride", stream.stride},
                     {"mode", "ATTRIBUTES"},
                     {"count", size / stream.stride}};
        packed.resize(round_up_to_4(packed.size()));
        meshopt["byteOffset"] = place_bytes(glb_.keep(std::move(packed)));
        if (!stream.filter.empty()) meshopt["filter"] = stream.filter;
        return Json{{"buffer", 1 + package_.fallback_buffers.size()},
                    {"byteOffset", std::exchange(decoded_size_, decoded_size_ + size)},
                    {"byteLength", size},
                    {"extensions", {{kMeshoptExtensions[0], meshopt}}}}
            .dump();
    }

    std::string extension_lists() const {
        Json lists = package_.extension_lists;
        for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
            if (decoded_size_ > 0 && !contains(member(lists, key), Json(kMeshoptExtensions[0])))
                lists[key].push_back(kMeshoptExtensions[0]);
        }
        const std::string text = lists.dump();
        return lists.empty() ? "" : text.substr(1, text.size() - 2) + ",";
    }

    std::size_t place_bytes(std::string_view bytes) {
        for (Stretch& gap : gaps_) {
            if (gap.start + bytes.size() > gap.end) continue;
            binary_.pieces.push_back({gap.start, bytes});
            gap.start += bytes.size();
            return binary_.pieces.back().offset;
        }
        return binary_.append(bytes);
    }

    /// glTF forbids `matrix` on an animated node.
    void replace_matrix(const Bone& bone) {
        const Node& node = tree_.nodes[bone.node];
        if (!node.has_matrix) return;
        if (node.has_shear) {
            refuse("the node " + in_quotes(tree_.skeleton.label(node.bone)) +
                       " cannot be animated, because its matrix has shear",
                   "apply the transforms of the node and its parents before exporting the rig");
        }
        const auto& [rotation, translation, scale] = bone.rest;
        Json json = parse_json(package_.nodes[bone.node]);
        json.erase("matrix");
        json["translation"] = {translation.x(), translation.y(), translation.z()};
        json["rotation"] = {rotation.x(), rotation.y(), rotation.z(), rotation.w()};
        json["scale"] = {scale.x(), scale.y(), scale.z()};
        nodes_.set(bone.node, json.dump());
    }

    const Model& model_;
    const NodeTree& tree_;
    const Package& package_;
    EditedList nodes_;
    EditedList animations_;
    EditedList accessors_;
    EditedList views_;
    Binary binary_;
    std::vector<Stretch> gaps_;
    std::size_t decoded_size_ = 0;  ///< Of the compressed keys.
    GlbBytes glb_;
};

}  // namespace

GlbBytes write_glb(const File& file, const NodeTree& tree, const Model& model, const Package& package,
                   const LazyList<StoredClip>& stored, const std::vector<Animation>& clips, bool sign) {
    std::vector<bool> replaced(stored.size());
    std::vector<std::vector<std::size_t>> places(clips.size());
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
        const std::string name = as_utf8(clips[clip].name);
        for (std::size_t old = 0; old < stored.size(); ++old) {
            if (name.empty() || replaced[old] || heading_of_clip(file, old).name != name) continue;
            replaced[old] = true;
            places[clip].push_back(old);
        }
    }
    GlbWriter writer(model, tree, package);
    writer.place_matrices(std::ranges::any_of(clips, &Animation::is_compressed));
    if (std::find(replaced.begin(), replaced.end(), true) != replaced.end())
        writer.reuse(find_free_space(file, package, stored, replaced));
    for (std::size_t clip = 0; clip < clips.size(); ++clip) writer.add_clip(clips[clip], places[clip]);
    return std::move(writer).finish(file, sign ? signed_asset(package.asset) : package.asset);
}

}  // namespace animspec::gltf
