// Items keep no tokens, so the use is preprocessed again, alone with the macros that were defined before it.
#include "server/features/assist/macro_expansion.h"

#include <memory>
#include <vector>

#include "frontend/preprocess/preprocessor.h"
#include "server/features/assist/scope.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kLongestExpansion = 300;  ///< In tokens.

class EmptyFileSystem : public FileSystem {
 public:
  IncludeResult findInclude(const SourceFile& /*includer*/, std::string_view /*spelling*/, bool /*isAngled*/) override {
    return {};
  }
};

/// The opening `;` makes the whole text one item.
std::string isolate(const Program& program, const Item& item, const MacroUse& use) {
  const auto textOf = [](const Location& location) { return location.file->text.slice(location.begin, location.end); };
  std::string text = ";\n";
  for (const Decl* macro : visibleMacros(program, item, use.range.begin)) {
    if (const Item* source = program.sourceOf(*macro)) {
      text.append("#define ").append(textOf(source->locate({macro->nameRange.begin, macro->range.end}))).append("\n");
    }
  }
  return text.append(textOf(item.locate(use.range)));
}

}  // namespace

std::string expandMacroUse(const Program& program, const Item& item, const MacroUse& use) {
  Program scratch;
  scratch.options = program.options;
  scratch.root = std::make_shared<const SourceFile>(SourceFile{"", SourceText(isolate(program, item, use))});
  EmptyFileSystem files;
  Item scratchItem;
  ItemBuilder builder(scratch);
  Preprocessor preprocessor(builder, files);
  builder.begin(scratchItem);
  builder.setVersion(program.version);
  preprocessor.beginItem({scratch.root.get()});
  preprocessor.next();

  std::vector<Token> tokens;
  for (Token token = preprocessor.next(); !token.is(TokenKind::EndOfFile); token = preprocessor.next()) {
    if (tokens.size() == kLongestExpansion) {
      return spell(tokens, scratch.names) + " ...";
    }
    tokens.push_back(token);
  }
  return spell(tokens, scratch.names);
}

}  // namespace shaderd::server
