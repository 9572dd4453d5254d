#include "frontend/unit/warning_levels.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/support/words.h"

namespace shaderd {
namespace {

struct WarningOptions {
  std::string_view code;
  /// The groups of DXC that hold its counterpart, without `-W`.
  std::string_view groups;
};

constexpr auto kWarningOptions = std::to_array<WarningOptions>({
    {"ambiguous-shift", "ambig-lit-shift"},
    {"effect-syntax", "effects-syntax"},
    {"extra-tokens", "extra-tokens"},
    {"ignored-attribute", "ignored-attributes attribute-statement attribute-type attributes"},
    {"ignored-initializer", "vk-ignored-features"},
    {"implicit-truncation", "conversion"},
    {"index-out-of-range", "array-bounds"},
    {"literal-conversion", "literal-conversion conversion"},
    {"loop-variable-redeclared", "for-redefinition"},
    {"macro-redefined", "macro-redefined"},
    {"maybe-uninitialized", "sometimes-uninitialized conditional-uninitialized uninitialized all"},
    {"missing-return", "return-type"},
    {"precision-loss", "conversion"},
    {"uninitialized", "uninitialized all"},
    {"unknown-attribute", "unknown-attributes attributes"},
    {"unreachable-code", "unreachable-code"},
    {"unused-variable", "unused-variable unused all"},
    {"unwritten-output", "parameter-usage"},
    {"warning-directive", "#warnings"},
});

bool optionCovers(std::string_view option, std::string_view groups) {
  return removePrefix(option, "-W") && (isAmong(option, groups) || option == "everything");
}

std::optional<Severity> severityByOptions(const HlslOptions& options, const DiagnosticKind& kind) {
  std::optional<Severity> severity = kind.severity;
  for (std::string_view name : options.warnings) {
    const bool isNegated = removePrefix(name, "no-");
    const bool isAboutFailing = removePrefix(name, "error=");
    const auto row = std::ranges::find(kWarningOptions, kind.code, &WarningOptions::code);
    if (row == kWarningOptions.end() || !optionCovers("-W" + std::string(name), row->groups)) {
      continue;
    }
    if (isAboutFailing && !isNegated) {
      severity = Severity::Error;
    } else if (!isAboutFailing || severity) {
      severity = isNegated && !isAboutFailing ? std::nullopt : std::optional(kind.severity);
    }
  }
  return severity;
}

}  // namespace

WarningLevels::WarningLevels(const Program& program, const std::unordered_set<const Item*>& itemsWithPragmas)
    : program_(program), itemsWithPragmas_(itemsWithPragmas.begin(), itemsWithPragmas.end()) {
  std::ranges::sort(itemsWithPragmas_, {}, &Item::index);
}

std::optional<Severity> WarningLevels::severityOf(const Item& holder, const Diagnostic& diagnostic) {
  const DiagnosticKind& kind = *diagnostic.message.kind;
  if (kind.severity == Severity::Error) {
    const auto isDropped = [this](const auto& it) { return program_.linkage.droppedFunctions.contains(it->id); };
    const bool isHarmless = kind.code == diag::kUndeclaredName.code && !program_.linkage.droppedFunctions.empty() &&
                            std::ranges::any_of(holder.declarations, isDropped);
    return isHarmless ? Severity::Warning : Severity::Error;
  }
  if (itemsWithPragmas_.empty() || changesOf(kind.code).empty()) {
    return severityByOptions(program_.options.hlsl, kind);
  }
  const std::vector<Change>& changes = changesOf(kind.code);
  const auto [item, range] = program_.resolve(holder, diagnostic.message.site);
  const Position place{item != nullptr ? item->index : holder.index, range.begin};
  const auto next = std::ranges::upper_bound(changes, place, {}, &Change::place);
  const DiagnosticPragma* pragma = next == changes.begin() ? nullptr : std::prev(next)->pragma;
  if (pragma == nullptr) {
    return severityByOptions(program_.options.hlsl, kind);
  }
  if (pragma->action == DiagnosticPragma::Action::Ignore) {
    return std::nullopt;
  }
  return pragma->action == DiagnosticPragma::Action::Fail ? Severity::Error : Severity::Warning;
}

const std::vector<WarningLevels::Change>& WarningLevels::changesOf(std::string_view code) {
  const auto [entry, isNew] = changes_.try_emplace(code);
  std::vector<Change>& changes = entry->second;
  const auto row = std::ranges::find(kWarningOptions, code, &WarningOptions::code);
  if (!isNew || row == kWarningOptions.end()) {
    return changes;
  }
  std::vector<const DiagnosticPragma*> pushed;
  for (const Item* item : itemsWithPragmas_) {
    for (const DiagnosticPragma& pragma : item->diagnosticPragmas) {
      const Position place{item->index, pragma.offset};
      if (pragma.action == DiagnosticPragma::Action::Push) {
        pushed.push_back(changes.empty() ? nullptr : changes.back().pragma);
      } else if (pragma.action != DiagnosticPragma::Action::Pop) {
        if (optionCovers(program_.names[pragma.option], row->groups)) {
          changes.push_back({place, &pragma});
        }
      } else if (!pushed.empty()) {
        changes.push_back({place, pushed.back()});
        pushed.pop_back();
      }
    }
  }
  return changes;
}

}  // namespace shaderd
