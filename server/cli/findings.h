// Diagnostics as the command line shows them: plain data, and its three formats.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/diagnostics/diagnostic.h"
#include "server/project/inference/infer.h"

namespace shaderd::server {

/// Lines and columns count from 1, columns in UTF-16 units. No path stands for no place.
struct ShownLocation {
  std::string path;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t endLine = 0;
  std::uint32_t endColumn = 0;
  /// The first line, cut short if it is very long, and the marker that goes under it.
  std::string excerpt;
  std::string marker;
};

/// The path is relative to `folder` if the file lies in it.
ShownLocation placeOf(const Location& location, std::string_view folder);

struct Finding {
  struct Note {
    ShownLocation place;
    std::string message;
  };

  std::string code;
  Severity severity = Severity::Error;
  std::string message;
  ShownLocation place;
  std::vector<Note> notes;
  std::vector<std::string> fixes;
  /// The variants in which the finding occurs, if the file has several.
  std::vector<std::string> variants;
  /// See `Report::defines`.
  std::optional<std::vector<std::string>> defines;
};

/// What was inferred for one variant of a file.
struct Explanation {
  std::string path;
  std::vector<Reason> reasons;
};

bool wantsColor(std::FILE* stream);

std::string renderText(std::span<const Finding> findings, bool usesColor);
std::string renderText(std::span<const Explanation> explanations);
std::string renderJson(std::span<const Finding> findings, std::span<const Explanation> explanations);
std::string renderSarif(std::span<const Finding> findings);

}  // namespace shaderd::server
