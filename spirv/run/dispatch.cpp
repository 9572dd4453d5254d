// Runs under the inspector: whole dispatches, and the batch of one traced invocation.
#include <algorithm>
#include <string>
#include <utility>

#include "spirv/run/device/json_values.h"
#include "spirv/run/device/results.h"
#include "spirv/run/inspector.h"
#include "spirv/run/launch.h"
#include "spirv/run/translate/stages.h"

namespace shaderd::spirv::run {
namespace {

using Triple = std::array<Word, 3>;

/// Says where the lanes of the current batch are.
struct Whereabouts {
  const Launch& launch;
  /// The workgroup, or the first pixel.
  Triple batch{};

  Triple invocationOf(Word lane) const {
    if (!launch.isCompute()) {
      const auto [x, y] = placeInTile(lane, std::identity());
      return {batch[0] + x, batch[1] + y, 0};
    }
    Triple place = placeInWorkgroup(lane, launch.workgroupSize, arrangesQuads(launch.shader), std::identity());
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
      place[axis] += batch[axis] * launch.workgroupSize[axis];
    }
    return place;
  }

  std::string describe(Word lane) const {
    const Triple place = invocationOf(lane);
    return launch.isCompute()
               ? "thread " + describeTriple(place)
               : substitute("pixel ({0}, {1})", std::array{std::to_string(place[0]), std::to_string(place[1])});
  }
};

/// The batch that has an invocation.
Triple findBatch(const Launch& launch, const Triple& invocation) {
  const Inputs& inputs = launch.inputs;
  if (!launch.isCompute()) {
    if (invocation[0] >= inputs.size[0] || invocation[1] >= inputs.size[1] || invocation[2] != 0) {
      refuseInput("pixel", "is outside the picture");
    }
    return {invocation[0] / kTileSide * kTileSide, invocation[1] / kTileSide * kTileSide, 0};
  }
  return {invocation[0] / launch.workgroupSize[0], invocation[1] / launch.workgroupSize[1],
          invocation[2] / launch.workgroupSize[2]};
}

void keepUniforms(Device& device, Trace& trace) {
  for (const BoundResource& binding : device.bindings) {
    Buffer& buffer = device.buffers[binding.firstBuffer];
    if (!buffer.isWritable && !binding.isArrayOfBlocks) {
      for (const BoundResource::Alias& alias : binding.aliases) {
        trace.uniforms.push_back({alias.name, alias.region, trace.buffers.size()});
      }
      trace.buffers.push_back(std::move(buffer.bytes));
    }
  }
}

}  // namespace

Outcome<Json> dispatch(const Intermediate& intermediate, const Inputs& inputs) {
  return attempt<Json>([&](std::vector<Finding>& findings) -> std::optional<Json> {
    Launch launch(intermediate, inputs, Stage::Compute, findings);
    Whereabouts where{launch};
    Inspector inspector(
        findings, [&](Word lane) { return where.describe(lane); }, std::nullopt);
    Translation translation(*launch.types, launch.device, launch.shader, availableKernels().front(), {&inspector});
    const Code code = translateComputeShader(translation, launch.groups);
    const std::unique_ptr<Machine> machine = launch.makeMachine(code);
    const Triple& groups = inputs.groups;
    for (Word index = 0; index < groups[0] * groups[1] * groups[2]; ++index) {
      where.batch = {index % groups[0], index / groups[0] % groups[1], index / groups[0] / groups[1]};
      placeWorkgroup(*machine, launch.device, where.batch);
      inspector.startWorkgroup();
      if (const Ending ending = machine->run(); ending != Ending::Finished) {
        if (ending == Ending::TooLong) {
          findings.push_back(launch.tooLong(*machine));
        }
        return std::nullopt;
      }
    }
    return readResults(*launch.types, launch.device);
  });
}

Outcome<Trace> trace(const Intermediate& intermediate, const Inputs& inputs, const Triple& invocation) {
  return attempt<Trace>([&](std::vector<Finding>& findings) -> std::optional<Trace> {
    Launch launch(intermediate, inputs, std::nullopt, findings, invocation);
    const Whereabouts where{launch, findBatch(launch, invocation)};
    Word lane = 0;
    while (where.invocationOf(lane) != invocation) {
      ++lane;
    }
    Trace recorded{.invocation = where.describe(lane)};
    Inspector inspector(
        findings, [&](Word each) { return where.describe(each); }, lane);
    inspector.onWarning = [&](const Finding::Remark& warning) {
      recorded.faults.push_back({recorded.events.size(), warning});
    };
    Translation translation(*launch.types, launch.device, launch.shader, availableKernels().front(),
                            {&inspector, &recorded, lane});
    const Code code = launch.isCompute() ? translateComputeShader(translation, launch.groups)
                                         : translateFragmentShader(translation, inputs.size);
    const std::unique_ptr<Machine> machine = launch.makeMachine(code);
    if (launch.isCompute()) {
      placeWorkgroup(*machine, launch.device, where.batch);
      inspector.startWorkgroup();
    } else {
      placeTile(*machine, {where.batch[0], where.batch[1]}, inputs.size);
    }
    const Ending ending = machine->run();
    if (ending == Ending::Cancelled) {
      return std::nullopt;
    }
    if (ending == Ending::TooLong) {
      findings.push_back(launch.tooLong(*machine));
    }
    recorded.module = std::move(launch.module);
    recorded.types = std::move(launch.types);
    keepUniforms(launch.device, recorded);
    if (!launch.isCompute() && ending == Ending::Finished && machine->read(StageCells::kDiscarded, lane) == 0) {
      Texel colour{};
      std::ranges::generate(colour, [&, cell = StageCells::kColour]() mutable { return machine->read(cell++, lane); });
      recorded.colour = readValue(*recorded.types, {recorded.module->vectorType(recorded.module->floatType(), 4)},
                                  std::as_bytes(std::span(colour)));
    }
    return recorded;
  });
}

}  // namespace shaderd::spirv::run
