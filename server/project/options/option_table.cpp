#include "server/project/options/option_table.h"

#include <algorithm>

#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

std::string_view bareName(std::string_view word) {
  return word.substr(0, word.find('='));
}

/// The option that `word` is, or else the one with the longest name that it starts with.
const Option* findOption(const OptionTable& table, std::string_view word) {
  const Option* best = nullptr;
  for (const Option& option : table) {
    if (word.size() <= option.name.size() && option.name.starts_with(word) && word == bareName(option.name)) {
      return &option;
    }
    if (!option.values.empty() && word.starts_with(option.name) && (!best || option.name.size() > best->name.size())) {
      best = &option;
    }
  }
  return best;
}

std::string unknownOption(const OptionTable& table, std::string_view word) {
  std::vector<std::string_view> names;
  for (const Option& option : table) {
    names.push_back(bareName(option.name));
  }
  return "unknown option '" + std::string(word) + "'" + suggestion(bareName(word), names);
}

/// Applies the option at `index`, and leaves `index` at its last word.
std::string applyOption(const OptionTable& table, std::span<const std::string> words, std::size_t& index) {
  const std::string_view word = words[index];
  const Option* option = findOption(table, word);
  if (option == nullptr) {
    return unknownOption(table, word);
  }
  std::vector<std::string_view> values;
  if (word != bareName(option->name)) {
    values.push_back(word.substr(option->name.size()));
  }
  const std::string name(bareName(option->name));
  while (values.size() < split(option->values, ' ').size()) {
    if (index + 1 == words.size()) {
      return "'" + name + "' must be followed by " + std::string(option->values);
    }
    values.emplace_back(words[++index]);
  }
  const std::string problem = option->apply(values);
  return problem.empty() ? "" : "wrong value for '" + name + "': " + problem;
}

}  // namespace

Option flagOption(std::string_view name, std::string_view help, bool& target) {
  return flagOption(name, help, [&target] { target = true; });
}

Option valueOption(std::string_view name, std::string_view placeholder, std::string_view help, std::string& target) {
  return valueOption(name, placeholder, help, [&target](std::string_view value) {
    target = value;
    return std::string();
  });
}

Option listOption(std::string_view name, std::string_view placeholder, std::string_view help,
                  std::vector<std::string>& target) {
  return valueOption(name, placeholder, help, [&target](std::string_view value) {
    target.emplace_back(value);
    return std::string();
  });
}

Option numberOption(std::string_view name, std::string_view help, int& target) {
  return valueOption(name, "N", help, [&target](std::string_view value) {
    const int number = parseInteger(value).value_or(-1);
    target = number >= 0 ? number : target;
    return number >= 0 ? "" : "'" + std::string(value) + "' is not a number from 0 up";
  });
}

Option indexOption(std::string_view name, std::string_view choices, std::string_view help,
                   std::function<void(std::size_t)> apply) {
  return valueOption(name, choices, help, [choices, apply = std::move(apply)](std::string_view value) {
    const std::vector<std::string_view> words = split(choices, '|');
    const auto found = std::ranges::find(words, value);
    if (found == words.end()) {
      return "'" + std::string(value) + "' is not one of " + std::string(choices);
    }
    apply(static_cast<std::size_t>(found - words.begin()));
    return std::string();
  });
}

ParsedWords parseOptions(const OptionTable& table, std::span<const std::string> words) {
  ParsedWords parsed;
  bool takesOptions = true;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    if (!takesOptions || !word.starts_with('-') || word == "-") {
      parsed.operands.push_back(word);
    } else if (word == "--") {
      takesOptions = false;
    } else if (std::string problem = applyOption(table, words, index); !problem.empty()) {
      parsed.problems.push_back({index, std::move(problem), findOption(table, word) == nullptr});
    }
  }
  return parsed;
}

std::string describeOptions(const OptionTable& table) {
  constexpr std::size_t kHelpColumn = 30;
  std::string text;
  for (const Option& option : table) {
    if (option.help.empty()) {
      continue;
    }
    std::string line = "  " + std::string(option.name);
    line.append(option.name.ends_with('=') ? "" : " ").append(option.values);
    line.resize(std::max(line.size() + 1, kHelpColumn), ' ');
    text.append(line).append(option.help).append("\n");
  }
  return text;
}

}  // namespace shaderd::server
