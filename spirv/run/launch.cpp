#include "spirv/run/launch.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "frontend/model/stage_names.h"
#include "spirv/run/device/binder.h"
#include "spirv/run/limits.h"
#include "spirv/run/translate/stages.h"

namespace shaderd::spirv::run {

Launch::Launch(const Intermediate& intermediate, const Inputs& given, std::optional<Stage> wanted,
               std::vector<Finding>& found, std::optional<std::array<Word, 3>> thread)
    : shader(intermediate.shader),
      inputs(given),
      module(std::make_unique<Module>(intermediate.module)),
      types(std::make_unique<Types>(*module)) {
  const Stage stage = shader.entries.empty() ? Stage::Any : shader.entries.front().stage;
  if (wanted ? stage != wanted : stage != Stage::Fragment && stage != Stage::Compute) {
    const char* const single = wanted == Stage::Fragment ? "fragment" : "compute";
    throw Refusal({&diag::kRunWrongStage,
                   shader.entries.empty() ? Origin() : shader.entries.front().origin,
                   {wanted ? single : "fragment or compute", std::string(stageOption(stage))}});
  }
  for (const auto& [symbol, decoration, operands, origin] : shader.needs.decorations) {
    module->decorate(symbol, decoration, operands);
  }
  specialize(*types, inputs);
  std::array<Word, 3> extent = {inputs.size[0], inputs.size[1], 1};
  if (isCompute()) {
    workgroupSize = workgroupSizeOf(*types, shader);
    std::uint64_t count = 1;
    for (std::size_t axis = 0; axis < extent.size(); ++axis) {
      if (thread) {
        groups[axis] =
            std::max(groups[axis], std::min<Word>((*thread)[axis] / workgroupSize[axis], limits::kInvocations) + 1);
      }
      requireWithin(count *= std::max<Word>(groups[axis], 1), limits::kInvocations, "the dispatch", "invocations");
      requireWithin(count *= workgroupSize[axis], limits::kInvocations, "the dispatch", "invocations");
      extent[axis] = std::max<Word>(groups[axis], 1) * workgroupSize[axis];
    }
  } else if (extent[0] == 0 || extent[1] == 0) {
    refuseInput("size", "must not be zero");
  } else {
    requireWithin(std::max(extent[0], extent[1]), limits::kImageSide, "a side of the picture", "pixels");
    requireWithin(std::uint64_t{extent[0]} * extent[1], limits::kImageTexels, "the picture", "pixels");
  }
  laneCount = isCompute() ? workgroupSize[0] * workgroupSize[1] * workgroupSize[2] : kTileLanes;
  const std::uint64_t usualSteps = isCompute() ? limits::kWorkgroupSteps : limits::kTileSteps;
  maxSteps = inputs.maxSteps != 0 ? inputs.maxSteps : usualSteps;
  device = bindDevice(*types, shader, inputs, extent, found);
}

void Launch::requireRoomFor(const Code& code) const {
  requireWithin(Machine::bytesFor(code, laneCount), limits::kRegisterBytes, "the memory of the variables of one batch",
                "bytes");
}

std::unique_ptr<Machine> Launch::makeMachine(const Code& code) const {
  requireRoomFor(code);
  auto machine = std::make_unique<Machine>(code, laneCount, Budget{maxSteps, inputs.isCancelled});
  Word* const lanes = machine->overwrite(StageCells::kLane);
  std::iota(lanes, lanes + (laneCount + kWaveSize - 1) / kWaveSize * kWaveSize, 0);
  return machine;
}

Finding Launch::tooLong(const Machine& machine) const {
  return {{&diag::kRunTooLong, machine.longestLoop(), {std::to_string(maxSteps)}}};
}

void placeTile(Machine& machine, const std::array<Word, 2>& first, const std::array<Word, 2>& size) {
  machine.setUniform(StageCells::kBatch, first[0]);
  machine.setUniform(StageCells::kBatch + 1, first[1]);
  machine.helpers() = {};
  const bool isWhole = first[0] + kTileSide <= size[0] && first[1] + kTileSide <= size[1];
  for (Word lane = 0; lane < kTileLanes && !isWhole; ++lane) {
    const auto [x, y] = placeInTile(lane, std::identity());
    machine.helpers().add(lane / kWaveSize, static_cast<Word>(first[0] + x >= size[0] || first[1] + y >= size[1])
                                                << lane % kWaveSize);
  }
}

void placeWorkgroup(Machine& machine, Device& device, const std::array<Word, 3>& group) {
  for (Word axis = 0; axis < group.size(); ++axis) {
    machine.setUniform(StageCells::kBatch + axis, group[axis]);
  }
  for (Buffer& buffer : device.buffers) {
    if (buffer.isShared) {
      std::ranges::fill(buffer.bytes, std::byte());
    }
  }
}

}  // namespace shaderd::spirv::run
