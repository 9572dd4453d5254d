#include "frontend/conditions/build_names.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/tools.h"
#include "frontend/lex/characters.h"

namespace shaderd::conditions {

std::string_view missingNameOf(const Report& report) {
  const bool isOfMember = report.code == diag::kNoSuchMember.code;
  if (!isOfMember && report.code != diag::kUndeclaredName.code && report.code != diag::kUnknownType.code) {
    return {};
  }
  // Each of these messages quotes the name first, or else the type that lacks it.
  std::string_view rest = report.message;
  std::string_view name;
  for (int skipped = isOfMember ? -1 : 0; skipped <= 0; ++skipped) {
    const std::size_t open = rest.find('\'');
    const std::size_t close = open != std::string_view::npos ? rest.find('\'', open + 1) : open;
    if (close == std::string_view::npos) {
      return {};
    }
    name = rest.substr(open + 1, close - open - 1);
    rest.remove_prefix(close + 1);
  }
  return name.substr(name.find_last_of(':') + 1);
}

bool isInCapitals(std::string_view name) {
  const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto isUpper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  return std::ranges::count_if(name, isUpper) > 1 && std::ranges::none_of(name, isLower);
}

std::vector<std::string_view> findQuotedNames(std::string_view program) {
  std::vector<std::string_view> names;
  for (std::size_t at = 0; at < program.size();) {
    const char opening = program[at++];
    if (opening != '"' && opening != '\'' && opening != '-') {
      continue;
    }
    const bool isOption = opening == '-' && program.substr(at).starts_with('D');
    const std::string_view rest = program.substr(at + (isOption ? 1 : 0));
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, isWordCharacter));
    const std::string_view next = rest.substr(word.size(), 1);
    const bool isString = opening != '-' && (next.starts_with(opening) || next == "=");
    if ((isOption || isString) && isInCapitals(word)) {
      names.push_back(word);
    }
  }
  return names;
}

bool isBuildName(std::string_view name, const NameCensus& census) {
  if (!isInCapitals(name)) {
    return false;
  }
  const NameCount count = census(name);
  return (count.files > 1 || count.isQuoted) && !count.isOffered;
}

void foldBuildNames(std::vector<Report>& reports, const Options& options, const NameCensus& census) {
  const auto nameOf = [](const Report& report) {
    return std::string(report.code != diag::kNoSuchMember.code ? missingNameOf(report) : "");
  };
  std::map<std::string, std::size_t> counts;
  for (const Report& report : reports) {
    ++counts[nameOf(report)];
  }
  std::set<std::string> names;
  for (const auto& [name, count] : counts) {
    if (std::ranges::count(options.defines, Define{name, name}) > 0 || isBuildName(name, census)) {
      names.insert(name);
    }
  }
  if (names.empty()) {
    return;
  }
  for (const auto& [name, count] : counts) {
    if (count > 1 && isInCapitals(name) && !census(name).isOffered) {
      names.insert(name);
    }
  }

  std::set<std::pair<const SourceFile*, std::string>> seen;
  std::vector<Report> kept;
  for (Report& report : reports) {
    const std::string name = nameOf(report);
    if (!names.contains(name)) {
      kept.push_back(std::move(report));
    } else if (seen.emplace(report.location.file, name).second) {
      kept.push_back({.code = diag::kBuildName.code,
                      .severity = diag::kBuildName.severity,
                      .message = Message{&diag::kBuildName, {}, {name}}.text(),
                      .location = report.location,
                      .includedFrom = std::move(report.includedFrom)});
    }
  }
  reports = std::move(kept);
}

std::optional<Define> guessDefineFor(const Report& report) {
  if (report.code != diag::kBuildName.code) {
    return std::nullopt;
  }
  const std::size_t start = report.message.find('\'') + 1;
  const std::string_view rest = report.location.file->text.from(report.location.end);
  const char next = rest.data()[std::min(rest.find_first_not_of(" \t"), rest.size())];
  const bool isType = next == '(' || isLetter(next);
  return Define{report.message.substr(start, report.message.find('\'', start) - start), isType ? "float" : "1"};
}

}  // namespace shaderd::conditions
