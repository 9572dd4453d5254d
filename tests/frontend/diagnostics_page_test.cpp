// The manual's page of diagnostic codes is made from their tables.
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <string>

#include "frontend/diagnostics/diagnostic.h"
#include "frontend/support/format.h"
#include "tests/support/files.h"

namespace shaderd::test {
namespace {

constexpr std::string_view kIntroduction = R"(# Diagnostic codes

A code stays the same from release to release; the wording may change. The `diagnostics` key of
[`shaderd.json`](projects.md) changes a code's severity or switches it off.

This page is generated from the tables in `frontend/diagnostics/codes`: `SHADERD_UPDATE=1 ./dev test` rewrites it.
)";

std::string diagnosticsPage() {
  constexpr std::array kSeverityWords{"error", "warning", "hint"};
  const std::vector<std::string> blanks(10, "…");
  std::map<std::string_view, std::set<std::string>> messagesByCode;
  for (const DiagnosticKind* kind : allDiagnosticKinds()) {
    if (kind->severity != Severity::Note) {
      const std::string severity = kSeverityWords.at(static_cast<std::size_t>(kind->severity));
      messagesByCode[kind->code].insert("- " + severity + ": `" + substitute(kind->message, blanks) + "`\n");
    }
  }
  std::string page(kIntroduction);
  for (const auto& [code, messages] : messagesByCode) {
    page.append("\n## ").append(code).append("\n\n");
    for (const std::string& message : messages) {
      page += message;
    }
  }
  return page;
}

TEST(DiagnosticsPage, IsUpToDate) {
  const auto path = std::filesystem::path(SHADERD_TESTS_DIR).parent_path() / "docs" / "diagnostics.md";
  if (std::getenv("SHADERD_UPDATE") != nullptr) {
    writeFile(path, diagnosticsPage());
  }
  EXPECT_TRUE(readFile(path) == diagnosticsPage()) << "SHADERD_UPDATE=1 ./dev test rewrites it";
}

TEST(DiagnosticCodes, AreLowerCaseWordsJoinedByHyphens) {
  for (const DiagnosticKind* kind : allDiagnosticKinds()) {
    EXPECT_EQ(kind->code.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"), std::string_view::npos)
        << kind->code;
  }
}

}  // namespace
}  // namespace shaderd::test
