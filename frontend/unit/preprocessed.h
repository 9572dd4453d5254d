// A unit's text after preprocessing.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontend/model/program.h"

namespace shaderd {

/// A token, or a whole directive that still has a meaning: `#version`, `#extension` or `#pragma`.
struct PreprocessedToken {
  std::string text;
  /// For a token of a macro's body, the macro's use.
  Location location;
  bool isDirective = false;
  bool followsSpace = false;
};

struct Preprocessed {
  /// The tokens of the options' preamble are among them; the language's own declarations are not.
  std::vector<PreprocessedToken> tokens;
  /// The preprocessor's alone.
  std::vector<Report> reports;
};

/// Preprocesses the root of `checked` again. The locations hold as long as that program does.
Preprocessed preprocess(const Program& checked, FileSystem& files);

/// Source text that has these tokens, in lines that are broken and indented as the original's.
std::string spellPreprocessed(std::span<const PreprocessedToken> tokens);

}  // namespace shaderd
