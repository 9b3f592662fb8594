#pragma once

#include "motion/ground/survey.hpp"

namespace animspec {

/// For each foot and moment, whether the poses neither step, lift nor jump with it.
std::vector<std::vector<bool>> infer_planted(const Program& program, const Survey& survey);

/// A foot that moves less than this has shifted its weight, and has not stepped. For hips at 0.95 m.
constexpr double kShortestStep = 0.15;

}  // namespace animspec
