// Command-line options as rows of a table, which drives both parsing and help.
#pragma once

#include <concepts>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace shaderd::server {

struct Option {
  /// A name that ends in `=` takes its value after that sign or as the next word. Any other name takes its first
  /// value attached or as the next word.
  std::string_view name;
  /// One placeholder for each value, separated by spaces.
  std::string_view values;
  /// Empty for another spelling of a listed option.
  std::string_view help;
  /// Returns what is wrong with the values, or nothing.
  std::function<std::string(std::span<const std::string_view> values)> apply;
};
using OptionTable = std::vector<Option>;

/// An option that takes no value.
template <std::invocable Apply>
Option flagOption(std::string_view name, std::string_view help, Apply apply) {
  return {name, "", help, [apply = std::move(apply)](std::span<const std::string_view> /*values*/) {
            apply();
            return std::string();
          }};
}
/// An option that sets `target` to true.
Option flagOption(std::string_view name, std::string_view help, bool& target);
/// An option with one value. `apply` returns what is wrong with it, or nothing.
template <std::invocable<std::string_view> Apply>
Option valueOption(std::string_view name, std::string_view placeholder, std::string_view help, Apply apply) {
  return {name, placeholder, help, [apply = std::move(apply)](std::span<const std::string_view> values) -> std::string {
            return apply(values[0]);
          }};
}
/// An option that stores its one value in `target`.
Option valueOption(std::string_view name, std::string_view placeholder, std::string_view help, std::string& target);
/// An option that adds its one value to `target`.
Option listOption(std::string_view name, std::string_view placeholder, std::string_view help,
                  std::vector<std::string>& target);
/// An option that stores a number from 0 up.
Option numberOption(std::string_view name, std::string_view help, int& target);
/// An option whose value is one of `choices`, which `|` separates. `apply` gets its position among them.
Option indexOption(std::string_view name, std::string_view choices, std::string_view help,
                   std::function<void(std::size_t index)> apply);
/// The same for an enumeration, or a `bool`, whose values are in the order of the choices.
template <typename Choice>
Option choiceOption(std::string_view name, std::string_view choices, std::string_view help, Choice& target) {
  return indexOption(name, choices, help, [&target](std::size_t index) { target = static_cast<Choice>(index); });
}

struct ParsedWords {
  struct Problem {
    std::size_t word;
    std::string message;
    bool isUnknown = false;
  };

  /// The words that are neither options nor their values.
  std::vector<std::string> operands;
  std::vector<Problem> problems;
};

/// Applies the options among `words` in order, and goes on after a faulty one.
ParsedWords parseOptions(const OptionTable& table, std::span<const std::string> words);

std::string describeOptions(const OptionTable& table);

}  // namespace shaderd::server
