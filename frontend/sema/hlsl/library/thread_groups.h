// The stages whose threads work together, and the flags with which `Barrier` orders them.
#pragma once

#include <cstdint>

#include "frontend/model/options.h"

namespace shaderd::hlsl {

// Kinds of memory.
inline constexpr std::uint32_t kUavMemory = 0x1;
inline constexpr std::uint32_t kGroupSharedMemory = 0x2;
inline constexpr std::uint32_t kNodeInputMemory = 0x4;
inline constexpr std::uint32_t kNodeOutputMemory = 0x8;
/// Stands for the kinds that the stage has.
inline constexpr std::uint32_t kAllMemory = 0xF;

// Semantics.
inline constexpr std::uint32_t kGroupSync = 0x1;
inline constexpr std::uint32_t kGroupScope = 0x2;
inline constexpr std::uint32_t kDeviceScope = 0x4;
inline constexpr std::uint32_t kReorderScope = 0x8;

/// Of the payload that an amplification shader hands to its mesh shaders, in Direct3D.
inline constexpr std::int64_t kMaxPayloadBytes = 16384;

inline constexpr Stages kStagesWithGroups = {Stage::Compute, Stage::Task, Stage::Mesh};
inline constexpr Stages kStagesWithDerivatives = kStagesWithGroups | Stages{Stage::Fragment};

}  // namespace shaderd::hlsl
