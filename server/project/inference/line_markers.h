// Finds the markers in one line of text.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "frontend/support/small_vector.h"
#include "server/project/inference/markers.h"

namespace shaderd::server {

/// Reads consecutive lines. All that carries over from one to the next is whether a comment is open.
class LineScanner {
 public:
  explicit LineScanner(bool isInComment) : isInComment_(isInComment) {}

  MarkerSet scan(std::string_view line);

  /// The directives of the last line.
  std::vector<ScannedDirective>& directives() { return directives_; }
  bool isInComment() const { return isInComment_; }

 private:
  void tokenize(std::string_view line);
  /// Empty outside the line.
  std::string_view token(std::size_t index) const { return index < tokens_.size() ? tokens_[index] : ""; }
  bool contains(std::string_view word) const { return std::ranges::find(tokens_, word) != tokens_.end(); }

  MarkerSet scanDirective();
  void scanCondition();
  void scanLineStart(std::string_view line);
  MarkerSet scanListedWord(std::size_t index);
  bool isDeclared(std::size_t index) const;
  MarkerSet scanWordInContext(std::size_t index) const;
  MarkerSet scanDeclaration(std::string_view line) const;

  bool isInComment_;
  SmallVector<std::string_view, 64> tokens_;
  std::vector<ScannedDirective> directives_;
};

}  // namespace shaderd::server
