// The preprocessor, which can start at any boundary between items.
#pragma once

#include <vector>

#include "frontend/preprocess/directive.h"

namespace shaderd {

class Preprocessor {
 public:
  Preprocessor(ItemBuilder& builder, FileSystem& files);

  void setFileSystem(FileSystem& files) { files_ = &files; }

  enum class ItemKind : std::uint8_t {
    /// A directive, or the end of an included file. It has been read, and is the whole item.
    Directive,
    /// `next` gives its tokens.
    Code,
  };

  /// Reads the first item of a unit: `#version`, if it is there, and then the step into the preamble.
  void readFirstItem(ReadPosition cursor);
  /// Starts any other item.
  ItemKind beginItem(ReadPosition cursor);
  ReadPosition endItem() { return reader_.end(); }

  /// The next token after expansion. Directives and the ends of included files are dealt with on the way.
  Token next();
  /// Appends the next tokens, at least one, and carries out each `_Pragma` among them. Stops after any with which a
  /// sound declaration can end.
  void appendRun(std::vector<Token>& tokens);
  /// Whether every token that was read has been handed out, so that the item may end here.
  bool isAtBoundary() const { return expander_.isIdle(); }

  SourceReader& reader() { return reader_; }
  const SourceReader& reader() const { return reader_; }

 private:
  /// The next token of the source, past any directives and ends of included files.
  Token readToken() { return passDirectives(lexToken()); }
  Token passDirectives(Token token);
  Token passPragmaOperators(Token token);
  /// The first sound token that results from one as it was written.
  Token resolve(Token token);
  Token lexToken();
  /// Carries out the directive or the end of an included file that `token` starts, if it starts one.
  bool carryOut(Token token);
  Directive beginDirective(const Token& hash);
  void runDirective(const Directive& directive);
  void closeConditionals();
  /// Reports what is wrong with a faulty token, and returns whether it is of any use.
  bool reportFault(Token token);

  ItemBuilder& builder_;
  FileSystem* files_;
  SourceReader reader_;
  MacroExpander expander_;
};

}  // namespace shaderd
