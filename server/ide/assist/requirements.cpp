#include "server/ide/assist/requirements.h"

#include <algorithm>
#include <array>
#include <vector>

#include "frontend/model/stage_names.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

using builtins::Clause;
using builtins::VersionRange;

constexpr int kFirstDesktopVersion = 110;
constexpr int kFirstEsVersion = 100;

std::string anyOf(std::span<const std::string> choices) {
  if (choices.size() < 2) {
    return join(choices, "");
  }
  return join(choices.first(choices.size() - 1), ", ") + " or " + choices.back();
}

/// 460 is "4.60", and 66 is "6.6".
std::string dotted(int number) {
  return std::to_string(number).insert(1, ".");
}

std::string describeVersions(const std::string& language, VersionRange range, int earliest) {
  const std::string first = range.first > earliest ? " " + dotted(range.first) : "";
  const bool isOpen = range.last >= VersionRange::kOpen;
  return language + first + (isOpen ? "" : " up to " + dotted(range.last - range.last % 10));
}

std::string describeStages(Stages stages) {
  std::vector<std::string> names;
  for (int index = 0; index < static_cast<int>(Stage::Any); ++index) {
    if (const auto stage = static_cast<Stage>(index); stages.has(stage)) {
      names.emplace_back(stageName(stage));
    }
  }
  return names.empty() ? "" : "the " + anyOf(names) + " stage";
}

std::string describeClause(const Clause& clause) {
  constexpr auto kApiNames = std::to_array<std::string_view>({"Vulkan", "OpenGL with SPIR-V", "OpenGL", "Direct3D"});
  const auto isAlways = [](VersionRange range, int earliest) {
    return range.contains(earliest) && range.last >= VersionRange::kOpen;
  };
  if (isAlways(clause.desktop, kFirstDesktopVersion) && isAlways(clause.es, kFirstEsVersion)) {
    return {};
  }
  std::vector<std::string> choices;
  const auto offer = [&choices](bool applies, std::string text) {
    if (applies) {
      choices.push_back(std::move(text));
    }
  };
  offer(clause.desktop.last != 0, describeVersions("desktop GLSL", clause.desktop, kFirstDesktopVersion));
  offer(clause.es.last != 0, describeVersions("GLSL ES", clause.es, kFirstEsVersion));
  offer(clause.inCompatibility, "the compatibility profile");
  for (const std::string_view extension : split(clause.extensions, ' ')) {
    choices.push_back("`" + std::string(extension) + "`");
  }
  for (std::size_t api = 0; api < kApiNames.size(); ++api) {
    offer(clause.apis.has(static_cast<Api>(api)), std::string(kApiNames[api]));
  }
  offer(clause.spirvVersion != 0, "SPIR-V " + dotted(clause.spirvVersion));
  offer(clause.shaderModel != 0, "shader model " + dotted(clause.shaderModel));
  offer(clause.hlslYear != 0, "HLSL " + std::to_string(clause.hlslYear));
  offer(!clause.stages.empty(), describeStages(clause.stages));
  return anyOf(choices);
}

VersionRange versionsFrom(int first, int removedFrom) {
  return first == 0 ? VersionRange() : VersionRange{first, removedFrom == 0 ? VersionRange::kOpen : removedFrom - 1};
}

}  // namespace

std::string describeRequirements(const Availability& availability) {
  const std::array clauses = {
      Clause{.desktop = versionsFrom(availability.desktop, availability.removedFromDesktop),
             .es = versionsFrom(availability.es, availability.removedFromEs),
             .inCompatibility = availability.removedFromDesktop != 0,
             .extensions = std::string(availability.extensions)},
      Clause{.apis = availability.apis},
      Clause{.shaderModel = availability.shaderModel},
      Clause{.stages = availability.stages},
  };
  return describeRequirements(clauses);
}

std::string describeRequirements(std::span<const Clause> condition) {
  std::vector<std::string> parts;
  for (const Clause& clause : condition) {
    if (std::string part = describeClause(clause); !part.empty() && std::ranges::count(parts, part) == 0) {
      parts.push_back(std::move(part));
    }
  }
  return parts.empty() ? "" : "Requires " + join(parts, "; and ") + ".";
}

}  // namespace shaderd::server
