#include "server/project/hosts/unity/shaderlab.h"

#include <algorithm>
#include <string>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hosts.h"
#include "frontend/support/format.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/spelling.h"
#include "frontend/support/words.h"
#include "server/project/hosts/lines.h"
#include "server/project/hosts/unity/shaderlab_commands.h"
#include "server/project/hosts/unity/shaderlab_tokens.h"
#include "server/project/support/strings.h"

namespace shaderd::server::unity {
namespace {

constexpr int kDeepestLabBlock = 16;
constexpr std::size_t kMaxCodeBlocks = 512;
constexpr std::size_t kMaxLabMistakes = 100;

class LabParser {
 public:
  LabParser(std::string_view code, HostReading& reading)
      : code_(code), tokens_(tokenizeShaderLab(code)), reading_(reading) {}

  ShaderLab run() && {
    lab_.scopes.emplace_back();
    HostSymbol file;
    while (!at(Kind::End)) {
      parseStatement({&file, 0, 0});
    }
    reading_.symbols = std::move(file.children);
    return std::move(lab_);
  }

 private:
  using Kind = LabToken::Kind;

  /// What a statement stands in.
  struct Owner {
    HostSymbol* symbol;
    std::size_t scope;
    int depth;
    bool isStencil = false;
  };

  const LabToken& peek() const { return tokens_[next_]; }
  const LabToken& last() const { return tokens_[next_ - 1]; }
  bool at(Kind kind) const { return peek().kind == kind; }
  bool at(std::string_view punctuation) const { return at(Kind::Punctuation) && peek().text == punctuation; }
  bool isAtBlockEnd() const { return at("}") || at(Kind::End); }

  const LabToken& take() {
    const LabToken& token = peek();
    next_ += at(Kind::End) ? 0 : 1;
    return token;
  }

  bool accept(std::string_view punctuation) {
    const bool isThere = at(punctuation);
    next_ += isThere ? 1 : 0;
    return isThere;
  }

  void report(SourceRange range, std::string message) {
    if (reading_.diagnostics.size() < kMaxLabMistakes) {
      reading_.diagnostics.push_back({&diag::kHostSyntax, range, {std::move(message)}});
    }
  }

  bool expect(std::string_view punctuation) {
    const bool isThere = accept(punctuation);
    if (!isThere) {
      report(last().range, "expected " + inQuotes(punctuation) + " after this");
    }
    return isThere;
  }

  /// A string, or something in brackets.
  const LabToken& takeEnclosed() {
    if (!peek().isClosed) {
      report(peek().range, at(Kind::String) ? "this string has no closing '\"'" : "this '[' has no ']'");
    }
    return take();
  }

  void linkProperty(const LabToken& brackets) {
    const std::string_view name = LineReader(brackets.text).takeName();
    if (!name.empty()) {
      reading_.links.push_back({rangeIn(code_, name)});
    }
  }

  /// A block of code whose end is missing has swallowed the braces after it.
  void closeBlock(SourceRange brace) {
    if (!accept("}") && !hasUnclosedCode_) {
      report(brace, "this '{' has no '}'");
    }
  }

  void skipBlock() {
    const SourceRange brace = take().range;
    for (int depth = 0; !at(Kind::End) && (depth > 0 || !at("}")); take()) {
      depth += at("{") ? 1 : at("}") ? -1 : 0;
      if (at(Kind::Brackets)) {
        linkProperty(peek());
      }
    }
    closeBlock(brace);
  }

  void skipLine() {
    while (!peek().startsLine && !isAtBlockEnd() && !at("{") && !at(Kind::Code)) {
      take();
    }
  }

  void parseStatement(const Owner& owner) {
    if (at(Kind::Code)) {
      addCode(take(), owner.scope);
    } else if (at(Kind::Word)) {
      parseCommand(take(), owner);
    } else if (at("{")) {
      parseBlock(owner);
    } else if (at(Kind::String) && owner.symbol->detail == "GrabPass") {
      owner.symbol->name = takeEnclosed().text;
    } else if (!accept(";") && !accept(",")) {
      report(take().range, "expected a command of ShaderLab");
      skipLine();
    }
  }

  void addCode(const LabToken& token, std::size_t scope) {
    const bool isShared = token.text.ends_with("INCLUDE");
    const std::string_view language = token.text.substr(0, token.text.find(isShared ? "INCLUDE" : "PROGRAM"));
    const SourceRange marker = rangeIn(code_, token.text);
    if (!token.isClosed) {
      report(marker, inQuotes(token.text) + " has no 'END" + std::string(language) + "'");
      hasUnclosedCode_ = true;
    }
    if (++codeCount_ <= kMaxCodeBlocks) {
      lab_.blocks.push_back({language, isShared, token.code, scope});
    } else if (codeCount_ == kMaxCodeBlocks + 1) {
      reading_.diagnostics.push_back(
          {&diag::kLimitExceeded, marker, {"the number of blocks of code", std::to_string(kMaxCodeBlocks)}});
    }
  }

  void parseCommand(const LabToken& word, const Owner& owner) {
    // In a stencil block, `Pass` takes what `Fail` does.
    const LabCommand* command =
        findLabCommand(owner.isStencil && equalsIgnoringCase(word.text, "Pass") ? "Fail" : word.text);
    if (command == nullptr) {
      reportUnknownCommand(word);
      return;
    }
    switch (command->form) {
      case CommandForm::Values:
      case CommandForm::ColourMask:
        parseValues(word, *command);
        break;
      case CommandForm::Label:
      case CommandForm::Name:
        parseLabel(word, *command, *owner.symbol);
        break;
      case CommandForm::Tags:
        parseTags(owner.scope);
        break;
      case CommandForm::Properties:
        parseProperties(word, *owner.symbol);
        break;
      case CommandForm::Block:
        parseBlock({owner.symbol, owner.scope, owner.depth, true});
        break;
      case CommandForm::Scope:
        parseScope(word, *command, owner);
        break;
      case CommandForm::Unchecked:
        takeValues(*command);
        if (at("{")) {
          skipBlock();
        }
        break;
    }
  }

  void reportUnknownCommand(const LabToken& word) {
    NearestWord nearest(word.text);
    for (const LabCommand& command : labCommands()) {
      nearest.consider(command.name);
    }
    report(word.range, "ShaderLab has no command " + inQuotes(word.text) + nearest.suggestion());
    skipLine();
    // Its contents would all be unknown commands, unless it is a misspelt scope.
    const LabCommand* meant = findLabCommand(nearest.best());
    if (at("{") && (meant == nullptr || meant->form != CommandForm::Scope)) {
      skipBlock();
    }
  }

  /// Returns whether there were any.
  bool takeValues(const LabCommand& command) {
    const std::size_t first = next_;
    while (true) {
      if (at(Kind::Brackets)) {
        linkProperty(takeEnclosed());
      } else if (at(Kind::String)) {
        takeEnclosed();
      } else if (at(Kind::Number) || (at(Kind::Word) && command.takesWord(peek().text))) {
        take();
      } else if (!accept(",") && !accept("=") && !accept("(") && !accept(")")) {
        return next_ > first;
      }
    }
  }

  void parseValues(const LabToken& word, const LabCommand& command) {
    const bool hasValues = takeValues(command);
    if (at(Kind::Word) && !peek().startsLine && findLabCommand(peek().text) == nullptr) {
      NearestWord nearest(peek().text);
      for (const std::string_view value : split(command.words, ' ')) {
        nearest.consider(value);
      }
      report(peek().range, inQuotes(peek().text) + " is no value of " + inQuotes(word.text) + nearest.suggestion());
      skipLine();
    } else if (!hasValues) {
      report(word.range, inQuotes(word.text) + " needs a value");
    }
  }

  void parseLabel(const LabToken& word, const LabCommand& command, HostSymbol& symbol) {
    if (!at(Kind::String) && !at(Kind::Word)) {
      report(word.range, inQuotes(word.text) + " needs a name in quotes");
      return;
    }
    const LabToken& label = takeEnclosed();
    if (command.form == CommandForm::Name && symbol.kind == HostSymbol::Kind::Pass && !trim(label.text).empty()) {
      symbol.name = label.text;
      symbol.nameRange = rangeIn(code_, label.text);
    }
  }

  void parseTags(std::size_t scope) {
    const SourceRange brace = peek().range;
    if (!expect("{")) {
      return;
    }
    while (at(Kind::String)) {
      const std::string_view tag = takeEnclosed().text;
      if (expect("=") && !at(Kind::String)) {
        report(last().range, "expected the tag's value, in quotes, after this");
        skipLine();
      } else if (at(Kind::String)) {
        const std::string_view value = takeEnclosed().text;
        lab_.scopes[scope].lightMode = equalsIgnoringCase(tag, "LightMode") ? value : lab_.scopes[scope].lightMode;
      }
      while (accept(",") || accept(";")) {
      }
    }
    closeBlock(brace);
  }

  void parseBlock(Owner owner) {
    const SourceRange brace = peek().range;
    if (at("{") && ++owner.depth > kDeepestLabBlock) {
      report(brace, "blocks are nested too deeply here");
      skipBlock();
    } else if (expect("{")) {
      while (!isAtBlockEnd()) {
        parseStatement(owner);
      }
      closeBlock(brace);
    }
  }

  void parseScope(const LabToken& word, const LabCommand& command, const Owner& owner) {
    HostSymbol symbol{.kind = command.name.ends_with("Pass") ? HostSymbol::Kind::Pass : HostSymbol::Kind::Group,
                      .name = std::string(command.name),
                      .detail = std::string(command.name),
                      .nameRange = word.range};
    if (at(Kind::String) && !trim(takeEnclosed().text).empty()) {
      symbol.name = last().text;
      symbol.nameRange = rangeIn(code_, last().text);
    }
    lab_.scopes.push_back({owner.scope, command.name});
    parseBlock({&symbol, lab_.scopes.size() - 1, owner.depth});
    symbol.range = join(word.range, last().range);
    if (symbol.name == symbol.detail) {
      symbol.detail.clear();
    }
    owner.symbol->children.push_back(std::move(symbol));
  }

  void parseProperties(const LabToken& word, HostSymbol& owner) {
    const SourceRange brace = peek().range;
    if (!expect("{")) {
      return;
    }
    HostSymbol group{.name = "Properties", .nameRange = word.range};
    while (!isAtBlockEnd() && !at(Kind::Code)) {
      if (at(Kind::Brackets)) {
        takeEnclosed();
      } else if (at("{")) {
        skipBlock();
      } else if (!accept(";") && !accept(",") && !parseProperty(group)) {
        skipLine();
      }
    }
    closeBlock(brace);
    group.range = join(word.range, last().range);
    owner.children.push_back(std::move(group));
  }

  /// `name ("label", type) = default`. Returns false after a mistake.
  bool parseProperty(HostSymbol& group) {
    const LabToken& name = take();
    if (name.kind != Kind::Word) {
      report(name.range, "expected the name of a property");
      return false;
    }
    reading_.links.push_back({name.range});
    HostSymbol& property = group.children.emplace_back(HostSymbol{.kind = HostSymbol::Kind::Property,
                                                                  .name = std::string(name.text),
                                                                  .range = name.range,
                                                                  .nameRange = name.range});
    if (!expect("(")) {
      return false;
    }
    if (!at(Kind::String)) {
      report(last().range, "expected the property's label, in quotes, after this");
      return false;
    }
    const bool isWhole =
        takeEnclosed().isClosed && expect(",") && parsePropertyType(property) && expect("=") && parseDefault();
    property.range.end = last().range.end;
    return isWhole;
  }

  bool parsePropertyType(HostSymbol& property) {
    if (!isAmongInAnyCase(peek().text, kPropertyTypes)) {
      report(peek().range, "expected the type of a property, one of: " + std::string(kPropertyTypes));
      return false;
    }
    const SourceRange type = take().range;
    if (accept("(") && !parseNumbers()) {
      return false;
    }
    property.detail = textAt(code_, join(type, last().range));
    return parseNumbers();
  }

  /// With the `)` that ends them.
  bool parseNumbers() {
    while (at(Kind::Number) || at(",")) {
      take();
    }
    return expect(")");
  }

  bool parseDefault() {
    if (accept("(")) {
      return parseNumbers();
    }
    if (!at(Kind::String) && !at(Kind::Number)) {
      report(last().range, "expected the property's default value after this");
      return false;
    }
    // A sign may stand apart from its digits.
    if (takeEnclosed().text == "-" && at(Kind::Number)) {
      take();
    }
    return true;
  }

  std::string_view code_;
  std::vector<LabToken> tokens_;
  std::size_t next_ = 0;
  HostReading& reading_;
  ShaderLab lab_;
  std::size_t codeCount_ = 0;
  bool hasUnclosedCode_ = false;
};

}  // namespace

ShaderLab parseShaderLab(std::string_view code, HostReading& reading) {
  return LabParser(code, reading).run();
}

}  // namespace shaderd::server::unity
