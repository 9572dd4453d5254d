// Fills in the options that the user has left out, and says why.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/model/options.h"
#include "server/project/inference/entry_points.h"
#include "server/project/inference/markers.h"
#include "server/project/settings/settings.h"

namespace shaderd::server {

struct Reason {
  std::string subject;
  std::string value;
  std::string reason;
};

struct Evidence {
  std::string path;
  Markers own;
  /// The markers of everything that the file includes, at any depth.
  Markers included;
  /// What the editor takes the file for.
  std::optional<Language> languageHint;
  /// Known once the file has been checked.
  std::optional<std::vector<EntryPointCandidate>> entryPoints;
};

struct Inference {
  /// A second guess, to be preferred if the file has fewer errors with it.
  struct Alternative {
    Reason reason;
    std::function<void(Inference&)> apply;
    /// The code of an error that calls for it, whenever that appears and whatever else is wrong.
    std::string_view symptom;
    /// Whether it is a version that accepts what the user's compiler may well refuse. Each error that it hides then
    /// stays as a warning. Only the last alternative may be one.
    bool isLenient = false;
  };

  Options options;
  const Target* target = nullptr;
  std::vector<Reason> reasons;
  std::vector<Alternative> alternatives;
  /// Whether `Evidence::entryPoints` matters.
  bool dependsOnEntryPoints = false;

  void adopt(const Alternative& alternative);
};

/// Whether `arguments` leave anything for `Evidence` to decide.
bool needsEvidence(const CompilerArguments& arguments);

/// A build, which has a `buildTarget` for files whose settings name none, guesses no target, no other version and no
/// 16-bit types.
Inference infer(const Settings& settings, const Evidence& evidence, const Target* buildTarget = nullptr);

/// "HLSL 2021", or "GLSL 100es" for the version of a file with no `#version`.
std::string describeVersion(const Options& options);

/// The variants of a file that holds several stages under `#ifdef`.
std::vector<Variant> detectVariants(std::string_view path, const Markers& markers, const CompilerArguments& arguments);

}  // namespace shaderd::server
