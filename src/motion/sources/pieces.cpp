// A tick that spans the end of a lap or a strip is played in pieces, so that no travel or event is lost.
#include <algorithm>
#include <cmath>

#include "motion/sources/sources.hpp"

namespace animspec {
namespace {

struct Piece {
    std::size_t whole = 0;  ///< The tick that it is part of.
    double ago = 0;         ///< From its end to that tick's.
    double times = 1;
};

struct Pieces {
    std::vector<Tick> ticks;
    std::vector<Piece> pieces;

    void add(const Tick& tick, const Piece& piece) {
        ticks.push_back(tick);
        pieces.push_back(piece);
    }

    std::vector<SourceFrame> joined(const std::vector<Tick>& wholes, const PlayTicks& play) const {
        std::vector<SourceFrame> played = play(ticks);
        std::vector<SourceFrame> frames(wholes.size());
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            SourceFrame& frame = frames[pieces[i].whole];
            frame.pose = std::move(played[i].pose);
            frame.face = std::move(played[i].face);
            frame.step =
                frame.step *
                repeated(played[i].step, static_cast<unsigned long long>(std::min(pieces[i].times, 1e15)));
            for (Cue& cue : played[i].cues) {
                cue.ago += pieces[i].ago;
                if (cue.ago <= wholes[pieces[i].whole].elapsed + kTimeRounding)
                    frame.cues.push_back(std::move(cue));
            }
        }
        return frames;
    }
};

void add_laps(const Tick& tick, std::size_t whole, double length, Pieces& pieces) {
    const double begin = tick.time - tick.elapsed;
    const double last_lap = std::max(std::ceil(tick.time / length - kTimeRounding) - 1, 0.0);
    const double first_lap = std::clamp(std::floor(begin / length + kTimeRounding), 0.0, last_lap);
    const double time = std::clamp(tick.time - last_lap * length, 0.0, length);
    const double first_end = (first_lap + 1) * length;
    if (last_lap > first_lap)
        pieces.add({length, first_end - begin, tick.moment}, {whole, tick.time - first_end});
    if (last_lap > first_lap + 1)
        pieces.add({length, length, tick.moment}, {whole, time, last_lap - first_lap - 1});
    pieces.add({time, std::min(tick.elapsed, time), tick.moment}, {whole});
}

}  // namespace

std::vector<SourceFrame> play_laps(const std::vector<Tick>& ticks, double length, bool repeats,
                                   const PlayTicks& once) {
    Pieces pieces;
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        const Tick& tick = ticks[i];
        if (repeats && length > 0) {
            add_laps(tick, i, length, pieces);
            continue;
        }
        const double time = std::clamp(tick.time, 0.0, length);
        pieces.add({time, time - std::clamp(tick.time - tick.elapsed, 0.0, length), tick.moment},
                   {i, tick.time - time});
    }
    return pieces.joined(ticks, once);
}

std::vector<SourceFrame> play_between(const std::vector<Tick>& ticks, const std::vector<double>& cuts,
                                      const PlayTicks& play) {
    Pieces pieces;
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        const Tick& tick = ticks[i];
        double begin = tick.time - tick.elapsed;
        for (auto cut = std::upper_bound(cuts.begin(), cuts.end(), begin + kTimeRounding);
             cut != cuts.end() && *cut < tick.time - kTimeRounding; ++cut) {
            pieces.add({*cut, *cut - begin, tick.moment}, {i, tick.time - *cut});
            begin = *cut;
        }
        pieces.add({tick.time, tick.time - begin, tick.moment}, {i});
    }
    return pieces.joined(ticks, play);
}

SourceFrame frame_reached(const Source& source, double time, bool repeats) {
    return std::move(source.play({{time, time}}, repeats).front());
}

}  // namespace animspec
