// Findings for programs to read: our own JSON, and SARIF 2.1.0.
#include <algorithm>
#include <set>

#include "frontend/support/format.h"
#include "protocol/json.h"
#include "protocol/uri.h"
#include "server/cli/findings.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"
#include "server/project/support/wording.h"
#include "server/version.h"

namespace shaderd::server {
namespace {

using protocol::Json;

Json messageAsJson(const ShownLocation& place, const std::string& message) {
  if (place.path.empty()) {
    return {{"message", message}};
  }
  return {{"message", message},     {"file", place.path},       {"line", place.line},
          {"column", place.column}, {"endLine", place.endLine}, {"endColumn", place.endColumn}};
}

Json findingAsJson(const Finding& finding) {
  Json object = messageAsJson(finding.place, finding.message);
  object["severity"] = severityWord(finding.severity);
  object["code"] = finding.code;
  object["fixes"] = finding.fixes;
  object["variants"] = finding.variants;
  if (finding.defines) {
    object["defines"] = *finding.defines;
  }
  object["notes"] = Json::array();
  for (const Finding::Note& note : finding.notes) {
    object["notes"].push_back(messageAsJson(note.place, note.message));
  }
  return object;
}

Json sarifLocation(const ShownLocation& place) {
  const std::string uri = protocol::uriFromPath(isAbsolute(place.path) ? place.path : "/" + place.path);
  Json location;
  Json& physical = location["physicalLocation"];
  physical["artifactLocation"]["uri"] = isAbsolute(place.path) ? uri : uri.substr(std::string_view("file:///").size());
  physical["region"] = {{"startLine", place.line},
                        {"startColumn", place.column},
                        {"endLine", place.endLine},
                        {"endColumn", place.endColumn}};
  return location;
}

/// In SARIF a single brace marks a placeholder.
Json sarifMessage(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    escaped.append(character == '{' || character == '}' ? 2 : 1, character);
  }
  return {{"text", escaped}};
}

/// The messages that have this code, with blanks for their arguments.
std::vector<std::string> messagesOfCode(std::string_view code) {
  const std::vector<std::string> blanks(10, "…");
  std::vector<std::string> messages;
  for (const DiagnosticKind* kind : allDiagnosticKinds()) {
    if (kind->code == code && kind->severity != Severity::Note) {
      messages.push_back(substitute(kind->message, blanks));
    }
  }
  return messages;
}

Json sarifRule(const std::string& code) {
  constexpr std::size_t kMaxExamples = 3;
  std::string title = code;
  std::ranges::replace(title, '-', ' ');
  std::vector<std::string> messages = messagesOfCode(code);
  const std::string help = "Its messages are:\n" + join(messages, "\n") +
                           "\nThe key \"diagnostics\" of shaderd.json changes the severity of " + inQuotes(code) + ".";
  messages.resize(std::min(messages.size(), kMaxExamples));
  return {{"id", code},
          {"shortDescription", sarifMessage(title)},
          {"fullDescription", sarifMessage(title + ", as in: " + join(messages, "; "))},
          {"help", sarifMessage(help)}};
}

Json sarifResult(const Finding& finding) {
  Json result;
  result["ruleId"] = finding.code;
  result["level"] = severityWord(finding.severity == Severity::Hint ? Severity::Note : finding.severity);
  result["message"] = sarifMessage(finding.message);
  result["locations"].push_back(sarifLocation(finding.place));
  for (const Finding::Note& note : finding.notes) {
    Json related = note.place.path.empty() ? Json() : sarifLocation(note.place);
    related["id"] = result["relatedLocations"].size();
    related["message"] = sarifMessage(note.message);
    result["relatedLocations"].push_back(std::move(related));
  }
  return result;
}

}  // namespace

std::string renderJson(std::span<const Finding> findings, std::span<const Explanation> explanations) {
  Json document = {{"diagnostics", Json::array()}};
  for (const Finding& finding : findings) {
    document["diagnostics"].push_back(findingAsJson(finding));
  }
  for (const Explanation& explanation : explanations) {
    Json object = {{"file", explanation.path}};
    for (const Reason& reason : explanation.reasons) {
      object["reasons"].push_back({{"subject", reason.subject}, {"value", reason.value}, {"reason", reason.reason}});
    }
    document["explanations"].push_back(std::move(object));
  }
  return protocol::serialize(document, 2) + "\n";
}

std::string renderSarif(std::span<const Finding> findings) {
  Json run = {{"results", Json::array()}, {"columnKind", "utf16CodeUnits"}};
  Json driver = {{"name", "shaderd"}, {"version", version()}, {"rules", Json::array()}};
  std::set<std::string> codes;
  for (const Finding& finding : findings) {
    run["results"].push_back(sarifResult(finding));
    if (codes.insert(finding.code).second) {
      driver["rules"].push_back(sarifRule(finding.code));
    }
  }
  run["tool"]["driver"] = std::move(driver);
  constexpr std::string_view kSchema =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  return protocol::serialize({{"$schema", kSchema}, {"version", "2.1.0"}, {"runs", Json::array({run})}}, 2) + "\n";
}

}  // namespace shaderd::server
