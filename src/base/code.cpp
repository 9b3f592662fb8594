#include "base/code.hpp"

#include <array>

#include "base/lists.hpp"

namespace animspec {
namespace {

struct CodeRow {
    Code code;
    std::string_view name;
    Severity severity;
};

constexpr std::array kCodes{
    CodeRow{Code::PythonError, "python-error", Severity::Error},
    CodeRow{Code::SpecTimeout, "spec-timeout", Severity::Error},
    CodeRow{Code::NoAnimation, "no-animation", Severity::Error},
    CodeRow{Code::UnknownKey, "unknown-key", Severity::Error},
    CodeRow{Code::InvalidValue, "invalid-value", Severity::Error},
    CodeRow{Code::UnknownBone, "unknown-bone", Severity::Error},
    CodeRow{Code::UnknownPose, "unknown-pose", Severity::Error},
    CodeRow{Code::UnknownTarget, "unknown-target", Severity::Error},
    CodeRow{Code::UnknownMorph, "unknown-morph", Severity::Error},
    CodeRow{Code::RigNotFound, "rig-not-found", Severity::Error},
    CodeRow{Code::InvalidRig, "invalid-rig", Severity::Error},
    CodeRow{Code::LimitExceeded, "limit-exceeded", Severity::Error},
    CodeRow{Code::WriteFailed, "write-failed", Severity::Error},
    CodeRow{Code::DuplicateKey, "duplicate-key", Severity::Warning},
    CodeRow{Code::PhaseOverlap, "phase-overlap", Severity::Warning},
    CodeRow{Code::FrameOutOfRange, "frame-out-of-range", Severity::Warning},
    CodeRow{Code::BoneMissingOnRig, "bone-missing-on-rig", Severity::Warning},
    CodeRow{Code::GuessedRole, "guessed-role", Severity::Note},
    CodeRow{Code::AdditiveOnPieces, "additive-on-pieces", Severity::Warning},
    CodeRow{Code::AmplitudeTooLarge, "amplitude-too-large", Severity::Warning},
    CodeRow{Code::UnknownStyle, "unknown-style", Severity::Warning},
    CodeRow{Code::ArmsLoweredTwice, "arms-lowered-twice", Severity::Warning},
    CodeRow{Code::UnboundTrack, "unbound-track", Severity::Warning},
    CodeRow{Code::JointLimit, "joint-limit", Severity::Warning},
    CodeRow{Code::SelfPenetration, "self-penetration", Severity::Warning},
    CodeRow{Code::OffBalance, "off-balance", Severity::Warning},
    CodeRow{Code::IkUnreachable, "ik-unreachable", Severity::Warning},
    CodeRow{Code::FootSlide, "foot-slide", Severity::Warning},
    CodeRow{Code::GroundPenetration, "ground-penetration", Severity::Warning},
    CodeRow{Code::LoopSeam, "loop-seam", Severity::Warning},
    CodeRow{Code::PosePop, "pose-pop", Severity::Warning},
    CodeRow{Code::BackwardGait, "backward-gait", Severity::Warning},
    CodeRow{Code::UnusedPose, "unused-pose", Severity::Note},
    CodeRow{Code::PeriodAdjusted, "period-adjusted", Severity::Note},
    CodeRow{Code::ArmsInTPose, "arms-in-t-pose", Severity::Note},
    CodeRow{Code::KeyNotUsed, "key-not-used", Severity::Note},
    CodeRow{Code::ClipReplaced, "clip-replaced", Severity::Note},
    CodeRow{Code::ClipRenamed, "clip-renamed", Severity::Note},
    CodeRow{Code::FramesSkipped, "frames-skipped", Severity::Note},
    CodeRow{Code::KeysInVrm, "keys-in-vrm", Severity::Note},
};

const CodeRow& row_of(Code code) {
    return *std::ranges::find(kCodes, code, &CodeRow::code);
}

}  // namespace

std::string_view name_of(Code code) {
    return row_of(code).name;
}

std::string_view name_of(Severity severity) {
    if (severity == Severity::Note) return "note";
    return severity == Severity::Warning ? "warning" : "error";
}

Severity default_severity(Code code) {
    return row_of(code).severity;
}

bool is_always_error(Code code) {
    return default_severity(code) == Severity::Error && code != Code::UnknownMorph;
}

std::optional<Code> code_named(std::string_view name) {
    for (const CodeRow& row : kCodes) {
        if (row.name == name) return row.code;
    }
    return std::nullopt;
}

std::vector<Code> all_codes() {
    return collect<Code>(kCodes, &CodeRow::code);
}

}  // namespace animspec
