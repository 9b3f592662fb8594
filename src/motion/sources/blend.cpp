// Blend trees. All cycles share one phase, which advances at their blended pace and starts at a footfall.
#include <algorithm>
#include <cmath>

#include "motion/sources/sources.hpp"
#include "solve/blend_space.hpp"

namespace animspec {
namespace {

/// The feet must pass each other by this much to count as stepping. For hips at 0.95 m.
constexpr double kShortestStride = 0.08;

struct Member {
    Source source;
    double cycle =
        0;  ///< Frames from one footfall to the same foot's next. The whole clip if it does not step.
    double footfall = 0;  ///< The time of the first.
    bool steps = false;
};

/// How far the left foot is ahead of the right, at each of some even times.
std::vector<double> foot_leads(const Program& program, const Source& source, int samples) {
    std::vector<Tick> ticks;
    ticks.reserve(samples);
    for (int i = 0; i < samples; ++i) ticks.push_back({source.length * i / samples, source.length / samples});
    std::vector<double> ahead;
    std::vector<double> above;
    for (const SourceFrame& frame : source.play(ticks, true)) {
        const PoseView pose(program.skeleton(), frame.pose);
        const Vec3 apart = program.body->legs[0].tip(pose) - program.body->legs[1].tip(pose);
        ahead.push_back(apart.dot(program.body->space.forward));
        above.push_back(apart.y());
    }
    // The left foot passes the right while it is in the air, so in a walk backward its lead falls then.
    double forward = 0;
    for (int i = 0; i < samples; ++i)
        forward += above[i] * (ahead[(i + 1) % samples] - ahead[(i + samples - 1) % samples]);
    if (forward < -1e-3 * program.body->scale())
        std::transform(ahead.begin(), ahead.end(), ahead.begin(), std::negate());
    return ahead;
}

Member measured(const Program& program, Source source) {
    Member member{std::move(source)};
    const double length = member.cycle = member.source.length;
    if (program.body->legs.size() < 2 || length < 2) return member;
    const int samples = static_cast<int>(std::clamp(length, 16.0, 600.0));
    const std::vector<double> leads = foot_leads(program, member.source, samples);
    const auto [least, most] = std::minmax_element(leads.begin(), leads.end());
    if (*most - *least < 2 * kShortestStride * program.body->scale()) return member;

    const double middle = (*most + *least) / 2;
    int cycles = 0;
    bool is_behind = true;
    for (auto i = least - leads.begin(), end = i + samples; i < end; ++i) {
        const double now = leads[i % samples];
        const double next = leads[(i + 1) % samples];
        is_behind = is_behind || now < (middle + *least) / 2;
        if (!is_behind || now >= middle || next < middle) continue;
        is_behind = false;
        if (cycles++ == 0)
            member.footfall =
                (static_cast<double>(i % samples) + (middle - now) / (next - now)) * length / samples;
    }
    member.cycle = length / std::max(cycles, 1);
    member.steps = true;
    return member;
}

class BlendTree {
public:
    BlendTree(std::vector<Member> members, std::vector<Vec3> places, std::vector<KeyCurve<1>> parameters)
        : members_(std::move(members)), places_(std::move(places)), parameters_(std::move(parameters)) {
        any_steps_ =
            std::any_of(members_.begin(), members_.end(), [](const Member& member) { return member.steps; });
        // The clip that starts the blend starts at its own first frame.
        const std::vector<double> weights = weights_at({0});
        double heaviest = -1;
        for (std::size_t i = 0; i < members_.size(); ++i) {
            if (!members_[i].steps || weights[i] <= heaviest) continue;
            heaviest = weights[i];
            first_phase_ = std::ceil(members_[i].source.length / members_[i].cycle) -
                           members_[i].footfall / members_[i].cycle;
        }
    }

    double length() const {
        return blended(weights_at({0}), [](const Member& member) { return member.source.length; });
    }

    Place start() const { return members_[heaviest_of(weights_at({0}))].source.start; }

    std::vector<SourceFrame> play(const Body& body, const std::vector<Tick>& ticks) const {
        const std::vector<Beat> beats = beats_of(ticks);
        std::vector<SourceFrame> frames(ticks.size());
        std::vector<double> taken(ticks.size());
        for (std::size_t m = 0; m < members_.size(); ++m) {
            const Member& member = members_[m];
            std::vector<Tick> own;
            std::vector<std::size_t> heard;
            for (std::size_t i = 0; i < ticks.size(); ++i) {
                if (beats[i].weights[m] <= 0) continue;
                own.push_back(keeps_step(member) ? Tick{member.footfall + beats[i].phase * member.cycle,
                                                        beats[i].advance * member.cycle, ticks[i].moment}
                                                 : ticks[i]);
                heard.push_back(i);
            }
            std::vector<SourceFrame> played = member.source.play(own, true);
            for (std::size_t k = 0; k < heard.size(); ++k) {
                const std::size_t i = heard[k];
                taken[i] += beats[i].weights[m];
                const double share = beats[i].weights[m] / taken[i];
                mix_looks(body, frames[i], played[k], share);
                frames[i].step = blend(frames[i].step, played[k].step, share);
                if (m != beats[i].heaviest || own[k].elapsed <= 0) continue;
                frames[i].cues = std::move(played[k].cues);
                for (Cue& cue : frames[i].cues) cue.ago *= ticks[i].elapsed / own[k].elapsed;
            }
        }
        return frames;
    }

private:
    /// The blend at one tick.
    struct Beat {
        std::vector<double> weights;
        std::size_t heaviest = 0;  ///< Only its events are heard.
        double phase = 0;
        double advance = 0;  ///< Of the phase, since the tick before.
    };

    static std::size_t heaviest_of(const std::vector<double>& weights) {
        return std::max_element(weights.begin(), weights.end()) - weights.begin();
    }

    std::vector<Beat> beats_of(const std::vector<Tick>& ticks) const {
        std::vector<Beat> beats;
        for (std::size_t i = 0; i < ticks.size(); ++i) {
            Beat beat{weights_at(ticks[i].moment)};
            beat.heaviest = heaviest_of(beat.weights);
            const double cycle = blended(beat.weights, [](const Member& member) { return member.cycle; });
            const double rate = cycle > 0 ? 1 / cycle : 0;
            // What a trim cuts off counts as played at the pace of the first tick that it keeps.
            const double begin = ticks[i].time - ticks[i].elapsed;
            const bool goes_on = i > 0 && std::abs(begin - ticks[i - 1].time) < kTimeRounding;
            beat.advance = ticks[i].elapsed * rate;
            beat.phase = (goes_on ? beats.back().phase : first_phase_ + begin * rate) + beat.advance;
            beats.push_back(std::move(beat));
        }
        return beats;
    }

    /// Among walks, an idle keeps its own time, and does not slow their steps.
    bool keeps_step(const Member& member) const { return member.steps || !any_steps_; }

    std::vector<double> weights_at(Moment moment) const {
        Vec3 point = Vec3::Zero();
        for (std::size_t axis = 0; axis < parameters_.size(); ++axis)
            point[static_cast<int>(axis)] = parameters_[axis].at(moment)[0];
        return blend_weights(places_, point);
    }

    /// The weighted mean over the members that keep step, or over all if none of those is heard.
    template <class Measure>
    double blended(const std::vector<double>& weights, Measure measure) const {
        double sum = 0;
        double total = 0;
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const double weight = keeps_step(members_[i]) ? weights[i] : 1e-12 * weights[i];
            sum += weight * measure(members_[i]);
            total += weight;
        }
        return sum / total;
    }

    std::vector<Member> members_;
    std::vector<Vec3> places_;
    std::vector<KeyCurve<1>> parameters_;
    bool any_steps_ = false;
    double first_phase_ = 0;
};

std::optional<Vec3> place_of(const BlendEntrySpec& entry, std::size_t dimensions,
                             const std::vector<Vec3>& taken, Diagnostics& diagnostics) {
    const std::vector<double>& at = entry.at.value;
    if (at.size() != dimensions) {
        diagnostics.add(Code::InvalidValue, entry.at.origin,
                        "\"at\" needs one number for each parameter in \"by\"");
        return std::nullopt;
    }
    const Vec3 place(at[0], dimensions > 1 ? at[1] : 0, 0);
    if (std::none_of(taken.begin(), taken.end(),
                     [&place](const Vec3& other) { return (other - place).norm() < 1e-9; }))
        return place;
    diagnostics.add(Code::InvalidValue, entry.at.origin, "another source of this blend is at the same place");
    return std::nullopt;
}

}  // namespace

std::optional<Source> bind_blend(SourceBinder& sources, const SourceSpec& spec) {
    Binder& binder = sources.binder;
    const std::vector<Name>& by = spec.by.value;
    if (by.empty() || by.size() > 2) {
        binder.diagnostics.add(Code::InvalidValue, by.empty() ? spec.origin : spec.by.origin,
                               "a blend needs \"by\": the name of one parameter, or of two");
        return std::nullopt;
    }
    Source whole{.loops = true};
    std::vector<KeyCurve<1>> parameters;
    for (const Name& name : by) {
        if (auto curve = sources.parameter(name))
            whole.may_snap |= !parameters.emplace_back(std::move(*curve)).jumps().empty();
    }
    std::vector<Member> members;
    std::vector<Vec3> places;
    for (const BlendEntrySpec& entry : spec.blend) {
        if (const auto place = place_of(entry, by.size(), places, binder.diagnostics))
            places.push_back(*place);
        if (auto source = sources.bind(entry.source))
            members.push_back(measured(binder.program, std::move(*source)));
    }
    if (parameters.size() < by.size() || std::min(members.size(), places.size()) < spec.blend.size())
        return std::nullopt;
    for (const Member& member : members) inherit(whole, member.source);
    whole.neutral = members.front().source.neutral;
    const auto tree =
        std::make_shared<const BlendTree>(std::move(members), std::move(places), std::move(parameters));
    whole.length = tree->length();
    whole.start = tree->start();
    whole.play = [tree, &body = binder.body, length = whole.length](const std::vector<Tick>& ticks,
                                                                    bool repeats) {
        const auto once = [&](const std::vector<Tick>& own) { return tree->play(body, own); };
        return repeats ? once(ticks) : play_laps(ticks, length, false, once);
    };
    return whole;
}

}  // namespace animspec
