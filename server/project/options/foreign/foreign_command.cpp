#include "server/project/options/foreign/foreign_command.h"

#include <algorithm>
#include <cctype>

#include "frontend/model/stage_names.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

using Words = std::vector<std::string>;

/// Also ends a response file that names itself.
constexpr int kMaxResponseFiles = 64;

/// The value that `word` gives, if it fits a pattern of `ForeignOption::values`.
std::optional<std::string> matchValue(std::string_view pattern, const std::string& word) {
  bool fits = true;
  if (isAmong(pattern, "N SET BINDING")) {
    fits = parseInteger(word).value_or(-1) >= 0;
  } else if (pattern == "STAGE") {
    fits = stageFromPragma(word).has_value();
  } else if (pattern == "REGISTER") {
    fits = word.size() > 1 && std::isalpha(static_cast<unsigned char>(word[0])) != 0 && parseInteger(word.substr(1));
  } else if (pattern.ends_with('*')) {
    pattern.remove_suffix(1);
    return word.starts_with(pattern) ? std::optional(word.substr(pattern.size())) : std::nullopt;
  } else if (pattern == lowerCase(pattern) && pattern.find('|') == std::string_view::npos) {
    fits = word == pattern;
  }
  return fits ? std::optional(word) : std::nullopt;
}

struct OptionMatch {
  const ForeignOption* option = nullptr;
  /// The values, once for each time that they repeat.
  std::vector<Words> groups;
  /// How many of the following words it takes.
  std::size_t taken = 0;
  /// Of the spelling.
  std::size_t length = 0;
};

/// Reads one value for each pattern from `words`, and moves `next` past them. `earlier` is the group before a repeat.
std::optional<Words> matchGroup(std::span<const std::string_view> patterns, const Words& words, std::size_t& next,
                                const Words* earlier) {
  Words values;
  std::size_t at = next;
  for (const std::string_view pattern : patterns) {
    const bool isOptional = pattern.starts_with('[') && pattern.ends_with(']');
    if (earlier != nullptr && pattern == "[STAGE]") {
      values.push_back((*earlier)[values.size()]);
      continue;
    }
    const std::string_view bare = isOptional ? pattern.substr(1, pattern.size() - 2) : pattern;
    if (std::optional<std::string> value = at < words.size() ? matchValue(bare, words[at]) : std::nullopt) {
      values.push_back(std::move(*value));
      ++at;
    } else if (isOptional && earlier == nullptr) {
      values.emplace_back("all");
    } else {
      return std::nullopt;
    }
  }
  next = at;
  return values;
}

/// `words` start with the attached value, if there is one.
std::optional<OptionMatch> matchValues(const ForeignOption& option, const Words& words) {
  std::vector<std::string_view> patterns = split(option.values, ' ');
  const bool repeats = std::erase(patterns, "...") > 0;
  OptionMatch match{.option = &option};
  std::optional<Words> group = matchGroup(patterns, words, match.taken, nullptr);
  while (group) {
    match.groups.push_back(std::move(*group));
    group = repeats ? matchGroup(patterns, words, match.taken, &match.groups.back()) : std::nullopt;
  }
  return match.groups.empty() ? std::nullopt : std::optional(std::move(match));
}

class Translator {
 public:
  Translator(const ForeignCompiler& compiler, const CommandFiles& files) : compiler_(compiler), files_(files) {
    command_.compiler = &compiler;
    for (const std::string_view word : split(compiler.defaults, ' ')) {
      command_.options.emplace_back(word);
    }
  }

  ForeignCommand run(std::span<const std::string> given) && {
    expand(given);
    for (std::size_t index = 0; index < words_.size(); ++index) {
      translate(index);
    }
    std::ranges::move(stated_, std::back_inserter(command_.options));
    return std::move(command_);
  }

 private:
  void complain(std::string message, bool mayChangeModule = true) {
    command_.problems.push_back({std::move(message), mayChangeModule});
  }

  void expand(std::span<const std::string> words) {
    for (const std::string& word : words) {
      if (!word.starts_with('@') || files_.isInput(word)) {
        words_.push_back(word);
      } else if (++responseFileCount_ <= kMaxResponseFiles) {
        expand(splitCommand(textOf(word.substr(1))));
      } else if (responseFileCount_ == kMaxResponseFiles + 1) {
        complain("there are more than " + std::to_string(kMaxResponseFiles) + " response files");
      }
    }
  }

  std::string textOf(const std::string& path) {
    const std::optional<std::string> text = files_.read(path);
    if (!text) {
      complain("cannot read '" + path + "'");
    }
    return text.value_or("");
  }

  /// The word as the table would spell it.
  std::string normalize(const std::string& word) const {
    if (compiler_.takesSlashes && word.starts_with('/') && !files_.isInput(word)) {
      return "-" + word.substr(1);
    }
    return compiler_.ignoresCase && word.starts_with("--") ? lowerCase(word) : word;
  }

  /// `incomplete` becomes an option of that name whose values do not fit.
  OptionMatch findMatch(std::size_t index, const ForeignOption*& incomplete) const {
    const std::string word = normalize(words_[index]);
    OptionMatch best;
    for (const ForeignOption& option : compiler_.options) {
      for (std::string_view spelling : split(option.spellings, ' ')) {
        if (spelling.starts_with('*') && !word.starts_with('-') && word.ends_with(spelling.substr(1))) {
          return {&option, {Words{word}}};
        }
        const bool mayAttach = spelling.ends_with('*');
        spelling.remove_suffix(mayAttach ? 1 : 0);
        if (spelling.size() <= best.length || !(mayAttach ? word.starts_with(spelling) : word == spelling)) {
          continue;
        }
        const bool isAttached = word.size() > spelling.size() || spelling.ends_with('=');
        Words values(words_.begin() + static_cast<std::ptrdiff_t>(index + (isAttached ? 0 : 1)), words_.end());
        if (isAttached) {
          values.front() = word.substr(spelling.size());
        }
        if (std::optional<OptionMatch> match = matchValues(option, values)) {
          best = std::move(*match);
          best.taken -= isAttached ? 1 : 0;
          best.length = spelling.size();
        } else {
          incomplete = &option;
        }
      }
    }
    return best;
  }

  /// Leaves `index` at the last word that it took.
  void translate(std::size_t& index) {
    const std::string& word = words_[index];
    const ForeignOption* incomplete = nullptr;
    const OptionMatch match = findMatch(index, incomplete);
    if (match.option != nullptr) {
      for (const Words& values : match.groups) {
        apply(*match.option, word, values);
      }
      index += match.taken;
    } else if (incomplete != nullptr) {
      complain("'" + word + "' must be followed by " + std::string(incomplete->values));
    } else if (word.starts_with('-') && word != "-") {
      complain("unknown option '" + word + "'");
    } else if (!word.empty()) {
      command_.inputs.push_back({word, positional_, index > 0 ? normalize(words_[index - 1]) : ""});
    }
  }

  void apply(const ForeignOption& option, const std::string& word, Words values) {
    using enum ForeignOption::Effect;
    if (option.isRefused()) {
      complain("'" + word + "' is not supported: " + std::string(option.note), option.effect == Refused);
    }
    if (option.isRefused() || option.effect == None) {
      return;
    }
    if (compiler_.definesAsEmpty && option.values == "NAME[=VALUE]" && values[0].find('=') == std::string::npos) {
      values[0] += '=';
    }
    Words& target = option.effect == Default ? command_.options : (option.effect == Positional ? positional_ : stated_);
    if (option.ours.empty()) {
      target.emplace_back(option.spellings.substr(0, option.spellings.find_first_of(" =*")));
      std::ranges::move(values, std::back_inserter(target));
    }
    for (const std::string_view ours : split(option.ours, ' ')) {
      target.push_back(substituteValues(ours, values));
    }
  }

  std::string substituteValues(std::string_view ours, const Words& values) {
    std::string word;
    for (std::size_t at = 0; at < ours.size(); ++at) {
      if (ours[at] != '$') {
        word += ours[at];
      } else if (ours[++at] == '<') {
        word += textOf(values[0]);
      } else {
        word += values[static_cast<std::size_t>(ours[at] - '1')];
      }
    }
    return word;
  }

  const ForeignCompiler& compiler_;
  const CommandFiles& files_;
  Words words_;
  int responseFileCount_ = 0;
  /// Until the end, its options are only the defaults.
  ForeignCommand command_;
  Words stated_;
  Words positional_;
};

}  // namespace

const ForeignCompiler* findForeignCompiler(std::string_view program) {
  std::string name = lowerCase(program.substr(program.find_last_of("/\\") + 1));
  name.resize(name.size() - (name.ends_with(".exe") ? 4 : 0));
  for (const ForeignCompiler* compiler : {&kGlslc, &kGlslang, &kDxc}) {
    if (!name.empty() && isAmong(name, compiler->programs)) {
      return compiler;
    }
  }
  return nullptr;
}

ForeignCommand translateCommand(const ForeignCompiler& compiler, std::span<const std::string> words,
                                const CommandFiles& files) {
  return Translator(compiler, files).run(words);
}

std::vector<std::string> ForeignCommand::apply(const Input& input, const std::string& folder,
                                               CompilerArguments& arguments, OptionTable driver) const {
  std::ranges::move(compilerOptions(arguments, folder), std::back_inserter(driver));
  std::vector<std::string> faults;
  for (const Words* words : {&options, &input.options}) {
    for (ParsedWords::Problem& problem : parseOptions(driver, *words).problems) {
      if (!problem.isUnknown) {
        faults.push_back(std::move(problem.message));
      }
    }
  }
  compiler->complete(input.path, arguments);
  return faults;
}

std::vector<std::string> splitCommand(std::string_view command) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char character = command[at];
    if (character == '\\' && command.find_first_of("\"' ", at + 1) == at + 1) {
      words.back() += command[++at];
    } else if (quote == 0 ? character == '"' || character == '\'' : character == quote) {
      quote = quote == 0 ? character : '\0';
    } else if (quote == 0 && std::isspace(static_cast<unsigned char>(character)) != 0) {
      words.emplace_back();
    } else {
      words.back() += character;
    }
  }
  std::erase(words, "");
  return words;
}

}  // namespace shaderd::server
