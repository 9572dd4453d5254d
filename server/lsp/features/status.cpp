// How a document is being checked: `shaderd/status` and `shaderd/outdated`.
#include <algorithm>

#include "frontend/model/stage_names.h"
#include "protocol/uri.h"
#include "server/lsp/features/choices.h"
#include "server/lsp/features/features.h"
#include "server/lsp/server.h"
#include "server/project/analysis/includers.h"

namespace shaderd::server {
namespace {

struct StatusResult {
  struct EntryPoint {
    std::string name;
    std::string stage;
    SHADERD_JSON_FIELDS(name, stage)
  };
  struct Explanation {
    std::string subject;
    std::string value;
    std::string reason;
    SHADERD_JSON_FIELDS(subject, value, reason)
  };

  std::string language;
  std::optional<std::string> stage;
  std::optional<std::string> host;
  std::string target;
  std::vector<std::string> targets;
  std::vector<EntryPoint> entryPoints;
  std::vector<protocol::Range> inactiveRegions;
  std::vector<Explanation> explanation;
  std::vector<std::string> variants;
  std::optional<std::string> variant;
  std::vector<std::string> includers;
  std::optional<std::string> includer;
  std::vector<std::string> chosenMacros;
  std::vector<std::string> assumedMacros;
  std::optional<Json> selection;
  SHADERD_JSON_FIELDS(language, stage, host, target, targets, entryPoints, inactiveRegions, explanation, variants,
                      variant, includers, includer, chosenMacros, assumedMacros, selection)
};

/// The regions of the file's first inclusion: in a later one, an include guard makes all of it inactive.
std::vector<Location> findInactiveRegions(const Program& program, const SourceFile& file) {
  std::vector<Location> regions;
  std::uint32_t reached = 0;
  for (const auto& item : program.items) {
    for (const SourceRange range : item->inactiveRanges) {
      const Location region = item->locate(range);
      if (region.file == &file && region.begin >= reached && region.begin < region.end) {
        regions.push_back(region);
      }
    }
    for (const TextSegment& segment : item->segments) {
      if (const Location span = segment.span.location(); span.file == &file) {
        reached = std::max(reached, span.end);
      }
    }
  }
  return regions;
}

void addContext(const Document& document, StatusResult& status) {
  const Analysis& analysis = document.analysis();
  std::vector<Reason> reasons = analysis.inference().reasons;
  std::ranges::transform(document.includers(), std::back_inserter(status.includers), protocol::uriFromPath);
  if (!document.isRoot()) {
    status.includer = protocol::uriFromPath(analysis.root()->path);
    reasons.insert(reasons.begin(), includerReason(analysis, analysis.project().rootOf(analysis.root()->path)));
  }
  for (const Reason& reason : reasons) {
    status.explanation.push_back({reason.subject, reason.value, reason.reason});
  }
  for (const DetectedHost& detected : analysis.hosts()) {
    status.host = (status.host ? *status.host + ", " : "") + std::string(detected.host->name);
  }
  status.variants = analysis.shaderNames();
  if (!status.variants.empty()) {
    status.variant = analysis.shader();
  }
  std::ranges::transform(analysis.settings().variants, std::back_inserter(status.variants), &Variant::name);
  if (!analysis.variant().empty()) {
    status.variant = analysis.variant();
  }
  std::ranges::transform(document.selection().macros, std::back_inserter(status.chosenMacros),
                         conditions::spellSetting);
  for (const conditions::Assumption& assumption : analysis.assumptions()) {
    status.assumedMacros.push_back(spellSetting(assumption.macro));
  }
  if (document.selection() != Selection()) {
    status.selection = renderSelection(document.selection());
  }
}

StatusResult findStatus(const Converter& converter, const Document& document) {
  const Inference& inference = document.analysis().inference();
  const Language language = inference.options.language;
  StatusResult status{.language = std::string(languageOption(language)), .target = std::string(inference.target->name)};
  if (inference.options.stage != Stage::Any) {
    status.stage = stageOption(inference.options.stage);
  }
  for (const Target& target : allTargets()) {
    if (target.language.value_or(language) == language) {
      status.targets.emplace_back(target.name);
    }
  }
  for (const EntryPointCandidate& entryPoint : findEntryPoints(document.program())) {
    const bool isCurrent = entryPoint.name == inference.options.entryPoint;
    status.entryPoints.push_back(
        {entryPoint.name, std::string(stageOption(isCurrent ? inference.options.stage : entryPoint.stage))});
  }
  for (const Location& region : findInactiveRegions(document.program(), document.file())) {
    status.inactiveRegions.push_back(converter.rangeOf(region));
  }
  addContext(document, status);
  return status;
}

}  // namespace

void registerStatus(Server& server) {
  server.onDocumentRequest<protocol::TextDocumentParams>(
      "shaderd/status",
      [&server](const Document& document, const auto& /*params*/) { return findStatus(server.converter(), document); });
  if (server.clientHas("/experimental/shaderd")) {
    server.onChanged([&server](const Workspace::Change& change) {
      if (change.isFromOutside) {
        server.endpoint().notify("shaderd/outdated", protocol::TextDocumentParams{{change.document.uri()}});
      }
    });
  }
}

}  // namespace shaderd::server
