#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace animspec {

enum class Severity { Note, Warning, Error };

/// Every kind of finding. Their names are stable: users' CI and specs refer to them.
enum class Code {
    PythonError,
    SpecTimeout,
    NoAnimation,
    UnknownKey,
    InvalidValue,
    UnknownBone,
    UnknownPose,
    UnknownTarget,
    UnknownMorph,
    RigNotFound,
    InvalidRig,
    LimitExceeded,
    WriteFailed,
    DuplicateKey,
    PhaseOverlap,
    FrameOutOfRange,
    BoneMissingOnRig,
    GuessedRole,
    AdditiveOnPieces,
    AmplitudeTooLarge,
    UnknownStyle,
    ArmsLoweredTwice,
    UnboundTrack,
    JointLimit,
    SelfPenetration,
    OffBalance,
    IkUnreachable,
    FootSlide,
    GroundPenetration,
    LoopSeam,
    PosePop,
    BackwardGait,
    UnusedPose,
    PeriodAdjusted,
    ArmsInTPose,
    KeyNotUsed,
    ClipReplaced,
    ClipRenamed,
    FramesSkipped,
    KeysInVrm,
};

std::string_view name_of(Code code);
std::string_view name_of(Severity severity);
Severity default_severity(Code code);
/// Whether no finding with this code is ever less than an error, so that there is none to allow.
bool is_always_error(Code code);
std::optional<Code> code_named(std::string_view name);
std::vector<Code> all_codes();

}  // namespace animspec
