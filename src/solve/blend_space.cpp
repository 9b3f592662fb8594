// Gradient bands: a sample's weight falls to 0 on the way to each other sample, and the least of these
// counts.
#include "solve/blend_space.hpp"

#include <algorithm>
#include <numeric>

namespace animspec {

std::vector<double> blend_weights(const std::vector<Vec3>& samples, const Vec3& point) {
    std::vector<double> weights(samples.size(), 1);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        for (std::size_t other = 0; other < samples.size(); ++other) {
            const Vec3 way = samples[other] - samples[i];
            if (other != i)
                weights[i] =
                    std::clamp(1 - (point - samples[i]).dot(way) / way.squaredNorm(), 0.0, weights[i]);
        }
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= total;
    return weights;
}

}  // namespace animspec
