#include "frontend/model/stage_names.h"

#include <algorithm>
#include <string>

#include "frontend/support/words.h"

namespace shaderd {
namespace {

constexpr auto kStageNames = std::to_array<StageNames>({
    {Stage::Vertex, "vert", "vertex", "vertex", "vs", "vertex", {"vs", "vsh"}, "glslv vshader vp"},
    {Stage::TessellationControl, "tesc", "tessellation control", "hull", "hs", "tesscontrol", {"tcs", "tcsh"}, "hull"},
    {Stage::TessellationEvaluation, "tese", "tessellation evaluation", "domain", "ds", "tesseval", {"tes", "tesh"}},
    {Stage::Geometry, "geom", "geometry", "geometry", "gs", "geometry", {"gs", "gsh"}, "glslg"},
    {Stage::Fragment, "frag", "fragment", "pixel", "ps", "fragment", {"fs", "fsh"}, "psh glslf fshader fp pixel"},
    {Stage::Compute, "comp", "compute", "compute", "cs", "compute", {"cs", "csh"}},
    {Stage::Task, "task", "task", "amplification", "as", "task"},
    {Stage::Mesh, "mesh", "mesh", "mesh", "ms", "mesh", {"ms", "msh"}},
    {Stage::RayGeneration, "rgen", "ray generation", "raygeneration", "", "raygen"},
    {Stage::Intersection, "rint", "intersection", "intersection", "", "intersect"},
    {Stage::AnyHit, "rahit", "any-hit", "anyhit", "", "anyhit"},
    {Stage::ClosestHit, "rchit", "closest-hit", "closesthit", "", "closest", {}, "closesthit"},
    {Stage::Miss, "rmiss", "miss", "miss", "", "miss"},
    {Stage::Callable, "rcall", "callable", "callable", "", "callable"},
    {Stage::Any, "any", "library", "library", "lib", ""},
});
static_assert(std::ranges::is_sorted(kStageNames, {}, &StageNames::stage) &&
              kStageNames.size() == static_cast<std::size_t>(Stage::Any) + 1);

}  // namespace

std::span<const StageNames> allStageNames() {
  return kStageNames;
}

const StageNames& namesOf(Stage stage) {
  return kStageNames[static_cast<std::size_t>(stage)];
}

std::optional<Stage> findStage(std::string_view StageNames::*column, std::string_view word) {
  const auto row = std::ranges::find(kStageNames, word, column);
  if (word.empty() || row == kStageNames.end() || (row->stage == Stage::Any && column != &StageNames::profile)) {
    return std::nullopt;
  }
  return row->stage;
}

std::optional<Stage> stageFromPragma(std::string_view word) {
  const std::optional<Stage> stage = findStage(&StageNames::pragma, word);
  return stage ? stage : parseStage(word);
}

std::optional<Stage> stageFromWord(std::string_view word) {
  const std::string lower = lowerCase(word);
  const auto row = std::ranges::find_if(kStageNames, [&lower](const StageNames& names) {
    return lower == names.option || lower == names.profile || lower == names.pragma ||
           std::ranges::count(names.endings, lower) > 0 || isAmong(lower, names.otherWords);
  });
  return word.empty() || row == kStageNames.end() || row->stage == Stage::Any ? std::nullopt
                                                                              : std::optional(row->stage);
}

}  // namespace shaderd
