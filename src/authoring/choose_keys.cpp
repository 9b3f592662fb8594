// First come the poses, with everything keyed in each: the frame that is missed most becomes one, as an
// animator keys extremes and then breakdowns. Then each bone loses the keys that it can do without.
#include <algorithm>

#include "authoring/playback.hpp"

namespace animspec {
namespace {

/// The poses leave the rest of the tolerance for thinning out their keys.
constexpr double kShareForPoses = 0.8;

class KeyChooser {
public:
    KeyChooser(const CompiledClip& clip, const Readout& readout, double tolerance, Sheet& sheet)
        : sheet_(sheet), playback_(clip, readout, tolerance, sheet), all_{0, playback_.last_frame()} {}

    void choose() {
        for (const int frame : {all_.first, all_.last}) set_pose(frame, Easing::Smooth);
        for (const int frame : sheet_.landings) set_pose(frame, Easing::Smooth);
        add_poses();
        for (int round = 0; round < 2; ++round) {
            for (const int frame : pose_frames()) settle(frame);
            for (const int frame : pose_frames()) try_without(frame);
        }
        replay(all_);
        for (const double most : {0.85, 0.93, 1.0}) {
            for (std::size_t i = sheet_.columns.size(); i-- > 0;) thin(sheet_.columns[i], most);
        }
        for (Column& column : sheet_.columns) drop_repeated_shapes(column);
    }

private:
    std::vector<int> pose_frames() const {
        std::vector<int> frames;
        for (const auto& entry : sheet_.poses) frames.push_back(entry.first);
        return frames;
    }

    void set_pose(int frame, std::optional<Easing> easing) {
        if (easing)
            sheet_.poses[frame] = *easing;
        else
            sheet_.poses.erase(frame);
        for (Column& column : sheet_.columns) {
            if (easing)
                column.keys.insert(frame);
            else
                column.keys.erase(frame);
        }
    }

    FrameRange near(int frame) const { return playback_.frames_near(sheet_.poses, frame); }
    bool is_fixed(int frame) const {
        return frame == all_.first || frame == all_.last || sheet_.landings.contains(frame);
    }
    int pose_before(int frame) const { return std::prev(sheet_.poses.lower_bound(frame))->first; }

    Miss replay(FrameRange frames) {
        for (const Column& column : sheet_.columns) playback_.play(column, frames);
        return playback_.miss(frames);
    }

    /// `smooth` serves best once keys are thinned, so another curve must be plainly better.
    void choose_curve(int frame) {
        if (frame == all_.last) return;
        const FrameRange span{frame, sheet_.poses.upper_bound(frame)->first};
        std::pair best{1e300, Easing::Smooth};
        for (const Easing easing :
             {Easing::Smooth, Easing::EaseInOut, Easing::Linear, Easing::EaseIn, Easing::EaseOut,
              Easing::ExponentialIn, Easing::ExponentialOut, Easing::Constant}) {
            if (span.last - span.first == 1 && easing != Easing::Smooth) break;
            sheet_.poses[frame] = easing;
            const double cost = replay(span).squares * (easing == Easing::Smooth ? 0.6 : 1);
            if (cost < best.first) best = {cost, easing};
        }
        sheet_.poses[frame] = best.second;
    }

    void add_poses() {
        std::vector<double> misses(all_.last + 1);
        for (FrameRange changed = all_;;) {
            replay(changed);
            // What is missed at a pose is its rounding, which no further pose can mend.
            for (int frame = changed.first; frame <= changed.last; ++frame)
                misses[frame] = sheet_.poses.contains(frame) ? 0 : playback_.miss({frame, frame}).worst;
            const int worst = static_cast<int>(std::ranges::max_element(misses) - misses.begin());
            if (misses[worst] <= kShareForPoses) return;
            set_pose(worst, Easing::Smooth);
            choose_curve(pose_before(worst));
            choose_curve(worst);
            changed = near(worst);
        }
    }

    /// Moves a pose a frame at a time, for as long as that brings the motion nearer.
    void settle(int frame) {
        if (is_fixed(frame) || !sheet_.poses.contains(frame)) return;
        const FrameRange frames = near(frame);
        Miss best = replay(frames);
        for (const int way : {-1, 1}) {
            while (!sheet_.poses.contains(frame + way)) {
                const Easing easing = sheet_.poses.at(frame);
                set_pose(frame, std::nullopt);
                set_pose(frame + way, easing);
                const Miss moved = replay(frames);
                if (moved.squares >= best.squares || moved.worst > std::max(best.worst, kShareForPoses)) {
                    set_pose(frame + way, std::nullopt);
                    set_pose(frame, easing);
                    break;
                }
                best = moved;
                frame += way;
            }
        }
    }

    /// Its neighbours may close up to take its place.
    void try_without(int frame) {
        if (is_fixed(frame) || !sheet_.poses.contains(frame)) return;
        const int before = pose_before(frame);
        const int after = sheet_.poses.upper_bound(frame)->first;
        const FrameRange frames{near(before).first, near(after).last};
        const std::map<int, Easing> known(sheet_.poses.lower_bound(frames.first),
                                          sheet_.poses.upper_bound(frames.last));
        const double allowed = std::max(replay(frames).worst, kShareForPoses);
        set_pose(frame, std::nullopt);
        choose_curve(before);
        if (replay(frames).worst < 8) {
            settle(before);
            settle(after);
        }
        if (replay(frames).worst <= allowed) return;
        for (int other = frames.first; other <= frames.last; ++other)
            set_pose(other, known.contains(other) ? std::optional(known.at(other)) : std::nullopt);
    }

    /// Keeps a change to a column if that leaves everything within `most`.
    bool attempt(Column& column, FrameRange frames, double most, const auto& change, const auto& undo) {
        change();
        playback_.play(column, frames);
        if (playback_.miss(frames, &column, most).worst <= most) return true;
        undo();
        playback_.play(column, frames);
        return false;
    }

    void drop_idle_numbers(Column& column, double most) {
        for (std::size_t i = column.neutral().size(); i-- > 0;) {
            const auto is_neutral = [&](int key) { return column.numbers[key][i] == column.neutral()[i]; };
            if (std::ranges::all_of(column.keys, is_neutral)) continue;
            const std::vector<Column::Numbers> known = column.numbers;
            const auto drop = [&] {
                for (Column::Numbers& numbers : column.numbers) numbers[i] = column.neutral()[i];
            };
            attempt(column, all_, most, drop, [&] { column.numbers = known; });
        }
    }

    /// Every other key is tried in a sweep, so that those which stay are spread evenly.
    void thin(Column& column, double most) {
        if (column.kind == Column::Kind::Shape) return;
        drop_idle_numbers(column, most);
        for (std::size_t count = 0; count != column.keys.size();) {
            count = column.keys.size();
            const std::vector<int> keys(column.keys.rbegin(), std::prev(column.keys.rend()));
            for (std::size_t i = 0; i < keys.size(); ++i) {
                const int key = keys[i];
                if (attempt(
                        column, playback_.frames_near(column.keys, key), most,
                        [&] { column.keys.erase(key); }, [&] { column.keys.insert(key); }))
                    ++i;
            }
        }
    }

    void drop_repeated_shapes(Column& column) const {
        if (column.kind != Column::Kind::Shape) return;
        const std::vector<int> keys(column.keys.begin(), column.keys.end());
        for (std::size_t i = 1; i < keys.size(); ++i) {
            const int next = i + 1 < keys.size() ? keys[i + 1] : keys[sheet_.loops ? 0 : i];
            if (column.numbers[keys[i]] == column.numbers[keys[i - 1]] &&
                column.numbers[keys[i]] == column.numbers[next])
                column.keys.erase(keys[i]);
        }
    }

    Sheet& sheet_;
    Playback playback_;
    FrameRange all_;
};

}  // namespace

void choose_keys(const CompiledClip& clip, const Readout& readout, double tolerance, Sheet& sheet) {
    KeyChooser(clip, readout, tolerance, sheet).choose();
}

}  // namespace animspec
