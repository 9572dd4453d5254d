#include "frontend/model/options.h"

#include <array>

namespace shaderd {
namespace {

struct StageWords {
  std::string_view option;
  std::string_view name;
};

constexpr std::array<StageWords, 15> kStageWords{{
    {"vert", "vertex"},
    {"tesc", "tessellation control"},
    {"tese", "tessellation evaluation"},
    {"geom", "geometry"},
    {"frag", "fragment"},
    {"comp", "compute"},
    {"task", "task"},
    {"mesh", "mesh"},
    {"rgen", "ray generation"},
    {"rint", "intersection"},
    {"rahit", "any-hit"},
    {"rchit", "closest-hit"},
    {"rmiss", "miss"},
    {"rcall", "callable"},
    {"any", "library"},
}};

}  // namespace

std::string_view stageOption(Stage stage) {
  return kStageWords[static_cast<std::size_t>(stage)].option;
}

std::string_view stageName(Stage stage) {
  return kStageWords[static_cast<std::size_t>(stage)].name;
}

}  // namespace shaderd
