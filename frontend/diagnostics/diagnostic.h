// Errors and warnings, as they are stored and as they are shown.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/support/model_ids.h"
#include "frontend/text/file_system.h"
#include "frontend/text/source_range.h"

namespace shaderd {

enum class Severity : std::uint8_t { Error, Warning, Hint, Note };

/// A row of the tables in `codes/`. Several rows may share a code; a code, once released, stays.
struct DiagnosticKind {
  std::string_view code;
  Severity severity;
  /// `{0}`, `{1}`, ... stand for the arguments.
  std::string_view message;
};

/// Every row of every table.
std::span<const DiagnosticKind* const> allDiagnosticKinds();

/// A place in the source that stays right while other items change.
struct Site {
  /// The declaration whose item `range` is relative to; if none, the item that holds the diagnostic.
  DeclId anchor;
  /// If none, the anchor's name.
  std::optional<SourceRange> range;

  static Site nameOf(DeclId declaration) { return {declaration, std::nullopt}; }
};

/// A way out that a program can apply.
struct Fix {
  enum class Kind : std::uint8_t {
    /// Replace `range` with `text`.
    Replace,
    /// The same, with the text of `range` in the place of the `...` in `text`.
    Wrap,
    /// Enable the extension `text`.
    AddExtension,
    /// Make `text` what follows `#version`.
    SetVersion,
  };

  Kind kind = Kind::Replace;
  std::string text;
  SourceRange range;
};

struct Message {
  const DiagnosticKind* kind = nullptr;
  Site site;
  std::vector<std::string> arguments;

  std::string text() const;
};

struct Diagnostic {
  Message message;
  std::vector<Message> notes;
  std::vector<Fix> fixes;

  template <typename... Arguments>
  Diagnostic& note(const DiagnosticKind& kind, Site site, const Arguments&... arguments) {
    notes.push_back({&kind, site, {std::string(arguments)...}});
    return *this;
  }

  Diagnostic& fix(Fix::Kind kind, std::string_view text, SourceRange range = {}) {
    fixes.push_back({kind, std::string(text), range});
    return *this;
  }
};

inline bool isSyntaxError(const Diagnostic& diagnostic) {
  return diagnostic.message.kind->code == "syntax";
}

/// A diagnostic in words, at its places in the files as they are now.
struct Report {
  struct Note {
    Location location;
    std::string message;
  };
  struct Remedy {
    Fix::Kind kind;
    std::string text;
    /// For `Replace` and `Wrap`.
    Location location;
  };

  std::string_view code;
  Severity severity = Severity::Error;
  std::string message;
  Location location;
  std::vector<Note> notes;
  /// The `#include` directives that lead to `location`, the innermost first.
  std::vector<Location> includedFrom;
  std::vector<Remedy> remedies;
  /// Only for a report of another configuration: every macro that is set in it, as `NAME` or `NAME=VALUE`.
  std::optional<std::vector<std::string>> defines;
};

}  // namespace shaderd

/// A table in `codes/` is a list of these. Included in `shaderd::diag`, it declares its rows; `catalog.cpp` defines
/// them.
#define SHADERD_DIAGNOSTIC(name, code, severity, message) extern const ::shaderd::DiagnosticKind name;
