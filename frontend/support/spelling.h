// Finding the word that a misspelled one was meant to be.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace shaderd {

/// Keeps the first of the nearest words, if any is near enough to be a typing mistake.
class NearestWord {
 public:
  explicit NearestWord(std::string_view typed) : typed_(typed), bestDistance_(typed.size() / 3 + 1) {}

  /// `word` must outlive this.
  void consider(std::string_view word);

  /// Empty if none was near.
  std::string_view best() const { return best_; }
  /// "; did you mean 'x'?", or empty.
  std::string suggestion() const;

 private:
  std::string_view typed_;
  std::string_view best_;
  std::size_t bestDistance_;
};

}  // namespace shaderd
