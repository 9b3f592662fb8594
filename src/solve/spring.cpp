#include "solve/spring.hpp"

#include <cmath>

namespace animspec {
namespace {

using Step = Eigen::Matrix2d;
/// The offset from the anchor and its rate, as rows.
using Swing = Eigen::Matrix<double, 2, 3>;

Step free_swing(const Spring& spring, double seconds) {
    const double decay = std::numbers::ln2 / spring.halflife;
    const double rate = 2 * kPi * spring.frequency;
    const double cosine = std::cos(rate * seconds);
    const double sine = rate > 0 ? std::sin(rate * seconds) / rate : seconds;
    Step step;
    step << cosine + decay * sine, sine, -(rate * rate + decay * decay) * sine, cosine - decay * sine;
    return std::exp(-decay * seconds) * step;
}

}  // namespace

std::vector<Vec3> Spring::trail(const std::vector<Vec3>& velocities, double fps, bool cyclic) const {
    const Step step = free_swing(*this, 1 / fps);
    std::vector<Vec3> offsets(velocities.size() + 1);
    // Between frames the anchor coasts and the spring swings freely. At each, the anchor's change of speed
    // kicks it.
    const auto run_lap = [&](Swing swing) {
        Vec3 previous = cyclic ? velocities.back() : Vec3::Zero();
        offsets.front() = swing.row(0);
        for (std::size_t i = 0; i < velocities.size(); ++i) {
            swing.row(1) -= velocities[i] - previous;
            swing = step * swing;
            offsets[i + 1] = swing.row(0);
            previous = velocities[i];
        }
        return swing;
    };
    const Swing from_still = run_lap(Swing::Zero());
    if (!cyclic) return offsets;
    // A lap is linear in its start, so the start that it comes back to can be solved for.
    const Step lap = free_swing(*this, static_cast<double>(velocities.size()) / fps);
    run_lap((Step::Identity() - lap).inverse() * from_still);
    return offsets;
}

}  // namespace animspec
