// Saying what a feature needs where it is not available.
#include <string>

#include "frontend/builtins/extensions.h"
#include "frontend/diagnostics/codes/core.h"
#include "frontend/model/stage_names.h"
#include "frontend/sema/checker.h"
#include "frontend/support/format.h"

namespace shaderd {
namespace {

constexpr int kLatestVersion = 460;

std::string versionDirective(int number, bool isEs) {
  return std::to_string(number) + (isEs && number > 100 ? " es" : "");
}

std::string versionPhrase(int number, bool isEs) {
  return "'#version " + versionDirective(number, isEs) + "'";
}

std::string_view apiName(Api api) {
  switch (api) {
    case Api::Vulkan:
      return "Vulkan";
    case Api::OpenGlSpirv:
      return "OpenGL with SPIR-V";
    case Api::OpenGl:
      return "OpenGL";
    case Api::Direct3d:
      break;
  }
  return "Direct3D";
}

/// The first of several extensions that exists in this version.
std::string_view usableExtension(std::string_view extensions, GlslVersion version) {
  while (!extensions.empty()) {
    const std::string_view name = extensions.substr(0, extensions.find(' '));
    const Extension* extension = findExtension(name);
    if (extension != nullptr && version.atLeast(extension->desktop, extension->es)) {
      return name;
    }
    extensions.remove_prefix(std::min(name.size() + 1, extensions.size()));
  }
  return {};
}

void reportVersion(Checker& checker, const Availability& availability, SourceRange range, std::string_view subject) {
  const GlslVersion version = checker.version();
  const int needed = version.isEs() ? availability.es : availability.desktop;
  std::string_view extension = usableExtension(availability.extensions, version);
  if (needed == 0 && extension.empty()) {
    // If no extension suits this version, the message names one that a later version allows.
    extension = usableExtension(availability.extensions, {kLatestVersion, version.profile});
  }
  if (needed == 0 && extension.empty()) {
    checker.report(diag::kNotInVersion, range, subject, version.isEs() ? "GLSL ES" : "desktop GLSL");
    return;
  }
  std::string remedy = needed != 0 ? versionPhrase(needed, version.isEs()) : "";
  remedy.append(needed != 0 && !extension.empty() ? " or " : "").append(extension);
  Diagnostic& diagnostic =
      checker.report(needed != 0 ? diag::kNeedsVersion : diag::kMissingExtension, range, subject, remedy);
  if (needed != 0) {
    diagnostic.fix(Fix::Kind::SetVersion, versionDirective(needed, version.isEs()));
  }
  if (!extension.empty()) {
    diagnostic.fix(Fix::Kind::AddExtension, extension);
  }
}

}  // namespace

bool Checker::require(const Availability& availability, SourceRange range, std::string_view subject) {
  const Obstacle obstacle = obstacleTo(availability);
  reportObstacle(obstacle, availability, range, subject);
  return obstacle == Obstacle::None;
}

bool Checker::require(const Availability& availability, SourceRange range, Name name) {
  return has(availability) || require(availability, range, inQuotes(names[name]));
}

void Checker::reportObstacle(Obstacle obstacle, const Availability& availability, SourceRange range,
                             std::string_view subject) {
  switch (obstacle) {
    case Obstacle::None:
      return;
    case Obstacle::Version:
      reportVersion(*this, availability, range, subject);
      return;
    case Obstacle::Removed: {
      const bool isEs = version().isEs();
      report(diag::kRemovedFeature, range, subject,
             versionPhrase(isEs ? availability.removedFromEs : availability.removedFromDesktop, isEs));
      return;
    }
    case Obstacle::Stage:
      report(diag::kWrongStage, range, subject, stageName(stage()));
      return;
    case Obstacle::Api:
      report(diag::kWrongTarget, range, subject, apiName(options().api));
      return;
    case Obstacle::ShaderModel:
      report(diag::kNeedsVersion, range, subject,
             "shader model " + std::to_string(availability.shaderModel / 10) + "." +
                 std::to_string(availability.shaderModel % 10));
      return;
  }
}

}  // namespace shaderd
