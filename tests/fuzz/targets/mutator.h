// Random changes that know about tokens, lines and words, and so get further than changes to bytes.
#pragma once

#include <cstddef>
#include <random>
#include <span>
#include <string>
#include <string_view>

namespace shaderd::fuzz {

/// Puts `text` in place of [begin, end).
struct Replacement {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

class Mutator {
 public:
  /// Tokens and lines are borrowed from `donors`, which must not be empty and must outlive the mutator.
  Mutator(unsigned seed, std::span<const std::string> donors) : random_(seed), donors_(donors) {}

  std::size_t below(std::size_t bound) { return random_() % bound; }

  Replacement replacementIn(std::string_view text);
  std::string mutateText(std::string_view text);
  /// For a SPIR-V module.
  std::string mutateWords(std::string_view bytes);

 private:
  template <typename Elements>
  const auto& oneOf(const Elements& elements) {
    return elements[below(elements.size())];
  }

  std::string_view lineOf(std::string_view text);
  std::string_view tokenOf(std::string_view text);
  /// A token of `text` that is of the same kind as `token`, if one turns up.
  std::string_view tokenLike(std::string_view token, std::string_view text);

  std::mt19937 random_;
  std::span<const std::string> donors_;
};

}  // namespace shaderd::fuzz
