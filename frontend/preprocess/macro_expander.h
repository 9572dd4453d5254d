// Macro expansion, as in C.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "frontend/preprocess/macro.h"
#include "frontend/preprocess/predefined_macros.h"
#include "frontend/preprocess/source_reader.h"
#include "frontend/support/small_vector.h"

namespace shaderd {

/// The macro's declaration, or null. Records the read.
inline const Decl* findMacro(ItemBuilder& builder, Name name) {
  Environment& environment = builder.environment();
  return fromValue<Decl>(environment.read(environment.keyOf(Environment::Space::Macro, name)).value_or(0));
}
/// A null `macro` undefines the name.
void setMacro(ItemBuilder& builder, Name name, const Decl* macro);

class MacroExpander {
 public:
  using Tokens = SmallVector<Token, 16>;

  /// `readFile` gives the next token of the source, with directives carried out.
  MacroExpander(ItemBuilder& builder, SourceReader& reader, std::function<Token()> readFile);

  void beginItem();

  Token next() { return expandFrom(nextUnexpanded()); }
  /// The first token that results from `token`, which is the one that `nextUnexpanded` gives or would give.
  Token expandFrom(Token token);
  /// If not, `expandFrom` would give the token back as it is.
  bool mayChange(const Token& token) {
    return lostTokens_ ||
           (token.is(TokenKind::Identifier) &&
            (findMacro(builder_, token.text) != nullptr || mayBePredefinedMacro(builder_.program().names[token.text])));
  }
  /// Whether `nextUnexpanded` would do nothing but read the file.
  bool readsFileNext() const { return pending_.empty() && active_.empty(); }
  /// The next token as it stands, even if it names a macro.
  Token nextUnexpanded();
  void putBack(const Token& token) { pending_.push_back(token); }
  /// Makes `line`, and then its `end`, the next tokens. No expansion reads past `end`, which ends a line or the file.
  void putBackLine(std::span<const Token> line, const Token& end);
  Tokens expandAll(std::span<const Token> tokens);

  /// Whether no expansion is open, so that the item may end here.
  bool isIdle() const { return pending_.empty(); }
  void noteUse(const Token& name, SourceRange range, const Decl& macro);

 private:
  struct ActiveMacro {
    Name name;
    /// Its expansion is used up once no more than this many tokens are pending.
    std::size_t floor;
  };
  using Expansion = SmallVector<Token, 64>;
  struct Invocation {
    const Macro* macro;
    Token name;
    SourceRange range;
    std::vector<Tokens> arguments;
    /// Filled in on demand: an argument that is only pasted or stringized must not be expanded.
    std::vector<std::optional<Tokens>> expandedArguments;
  };

  /// Whether the name was replaced.
  bool expand(Token& name);
  /// Makes `tokens` the next ones, with the place on the line that `name` had.
  void putInPlaceOf(const Token& name, std::span<const Token> tokens);
  bool readArguments(Invocation& invocation);
  bool checkArgumentCount(Invocation& invocation);
  void substitute(Invocation& invocation, Expansion& result);
  /// Appends what the body's token at `index` stands for, and returns the index after it.
  std::size_t appendOperand(Invocation& invocation, std::size_t index, bool isPasted, Expansion& result);
  std::span<const Token> expandedArgument(Invocation& invocation, std::size_t parameter);
  Token stringize(std::span<const Token> argument, Token position);
  /// Joins the token at `index` to the one before it.
  void paste(Expansion& tokens, std::size_t index, SourceRange range);
  bool spend(std::size_t tokenCount, SourceRange range);

  ItemBuilder& builder_;
  SourceReader& reader_;
  std::function<Token()> readFile_;
  /// The next token is the last.
  Expansion pending_;
  std::vector<ActiveMacro> active_;
  std::size_t producedTokens_ = 0;
  std::size_t nesting_ = 0;
  /// Whether something was reported and dropped since the last token.
  bool lostTokens_ = false;
  /// Whether a limit was passed, after which macros expand to nothing until the item ends.
  bool isExhausted_ = false;
};

}  // namespace shaderd
