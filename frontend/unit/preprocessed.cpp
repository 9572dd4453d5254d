#include "frontend/unit/preprocessed.h"

#include <algorithm>
#include <cctype>

#include "frontend/preprocess/preprocessor.h"

namespace shaderd {
namespace {

/// Runs the preprocessor with no parser. Items end as early as they can, so each directive is one by itself.
class TokenCollector {
 public:
  TokenCollector(const Program& checked, FileSystem& files) : builder_(program_), preprocessor_(builder_, files) {
    program_.root = checked.root;
    program_.preamble = checked.preamble;
    program_.options = checked.options;
  }

  Preprocessed run() && {
    ReadPosition cursor{program_.root.get()};
    for (bool isFirst = true; !isAtEnd_ && !builder_.isCutShort(); isFirst = false) {
      auto item = std::make_unique<Item>();
      builder_.begin(*item);
      std::vector<Token> tokens;
      if (isFirst) {
        preprocessor_.readFirstItem(cursor);
      } else if (preprocessor_.beginItem(cursor) == Preprocessor::ItemKind::Code) {
        tokens = readTokens();
      }
      cursor = preprocessor_.endItem();
      builder_.finish();
      builder_.environment().apply(item->dependencies);
      collect(std::move(item), tokens);
    }
    return std::move(result_);
  }

 private:
  std::vector<Token> readTokens() {
    std::vector<Token> tokens;
    do {
      tokens.push_back(preprocessor_.next());
      isAtEnd_ =
          tokens.back().is(TokenKind::EndOfFile) || !builder_.spend(Budget::Tokens, 1, {{}, tokens.back().range});
    } while (!isAtEnd_ && !preprocessor_.isAtBoundary());
    return tokens;
  }

  void collect(std::unique_ptr<Item> item, std::span<const Token> tokens) {
    for (const auto& declaration : item->declarations) {
      program_.declarations[declaration->id] = {declaration.get(), item.get()};
    }
    for (const Diagnostic& diagnostic : item->diagnostics) {
      result_.reports.push_back(program_.report(*item, diagnostic));
    }
    if (tokens.empty() && !item->segments.empty()) {
      collectDirective(item->segments.front().span.location());
    }
    for (const Token& token : tokens) {
      if (!token.is(TokenKind::EndOfFile)) {
        add({std::string(token.spelling(program_.names)), item->locate(token.range), false,
             token.flags.has(TokenFlag::FollowsSpace)});
      }
    }
    if (!item->declarations.empty()) {
      program_.items.push_back(std::move(item));
    }
  }

  /// `span` holds the directive and the comments before it.
  void collectDirective(Location span) {
    std::string_view text = span.file->text.slice(span.begin, span.end);
    while (!text.empty() && !text.starts_with('#')) {
      const std::string_view closer = text.starts_with("/*") ? "*/" : "\n";
      const std::size_t commentLength = std::min(text.find(closer, 2), text.size()) + closer.size();
      text.remove_prefix(text.starts_with('/') ? std::min(commentLength, text.size()) : 1);
    }
    const std::string_view name = text.substr(std::min(text.find_first_not_of("# \t"), text.size()));
    const bool isKept = name.starts_with("version") || name.starts_with("extension") ||
                        (name.starts_with("pragma") && !name.starts_with("pragma once"));
    if (isKept) {
      span.begin = span.end - static_cast<std::uint32_t>(text.size());
      add({std::string(text.substr(0, text.find_last_not_of(" \t\r\n") + 1)), span, true});
    }
  }

  void add(PreprocessedToken token) {
    const SourceFile& preamble = *program_.preamble;
    if (token.location.file != &preamble ||
        token.location.begin >= preamble.text.size() - program_.options.preamble.size()) {
      result_.tokens.push_back(std::move(token));
    }
  }

  Program program_;
  ItemBuilder builder_;
  Preprocessor preprocessor_;
  Preprocessed result_;
  bool isAtEnd_ = false;
};

/// Whether two tokens might read as one without a space, as can happen at the edges of an expansion.
bool mayFuse(std::string_view first, std::string_view second) {
  const auto isWordLike = [](unsigned char character) { return std::isalnum(character) || character == '_'; };
  const auto isOperator = [](char character) {
    return std::string_view("+-*/%<>=!&|^:").find(character) != std::string_view::npos;
  };
  const bool startsWithDigit = std::isdigit(static_cast<unsigned char>(first.front())) != 0;
  return (isWordLike(first.back()) && isWordLike(second.front())) || (startsWithDigit && second.front() == '.') ||
         (isOperator(first.back()) && isOperator(second.front()));
}

}  // namespace

Preprocessed preprocess(const Program& checked, FileSystem& files) {
  return TokenCollector(checked, files).run();
}

std::string spellPreprocessed(std::span<const PreprocessedToken> tokens) {
  std::string text;
  const PreprocessedToken* previous = nullptr;
  std::uint32_t lastLine = 0;
  for (const PreprocessedToken& token : tokens) {
    const SourceText& source = token.location.file->text;
    const std::uint32_t line = source.lineOf(token.location.begin);
    const bool isSameFile = previous != nullptr && previous->location.file == token.location.file;
    if (!isSameFile || line > lastLine || token.isDirective || previous->isDirective) {
      text += previous == nullptr ? "" : (isSameFile && line > lastLine + 1 ? "\n\n" : "\n");
      text += source.line(line).substr(0, source.line(line).find_first_not_of(" \t"));
      lastLine = line;
    } else if (token.followsSpace || mayFuse(previous->text, token.text)) {
      text += ' ';
    }
    text += token.text;
    previous = &token;
  }
  return text + "\n";
}

}  // namespace shaderd
