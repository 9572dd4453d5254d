// What leads up to a position in code that may be half typed.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/model/program.h"
#include "server/ide/assist/written_tokens.h"

namespace shaderd::server {

struct CursorContext {
  const Program& program;
  const SourceFile& file;
  const Item& item;
  /// The position, in the file and in the item.
  std::uint32_t fileOffset = 0;
  std::uint32_t offset = 0;

  /// The item's tokens before the position, but for those of directives. Their ranges are relative to the item.
  std::vector<WrittenToken> tokens;
  /// If the position is in a directive: its tokens so far, from the `#` on.
  std::vector<WrittenToken> directive;
  /// The brackets that are still open, as indices into `tokens`, from the outside in.
  std::vector<std::size_t> openBrackets;
  bool isInComment = false;
  bool isInString = false;

  /// The function whose code this is.
  const Body* body = nullptr;
  /// The innermost function, type or namespace.
  DeclId scope;

  /// Of kind `EndOfFile` if there is no such token.
  WrittenToken at(std::size_t index) const { return index < tokens.size() ? tokens[index] : WrittenToken(); }
  WrittenToken previous(std::size_t distance = 1) const { return at(tokens.size() - distance); }
  /// The innermost open bracket, or the token `distance` before it.
  WrittenToken opener(std::size_t distance = 0) const;
  /// The tokens since the last `;` or brace.
  std::span<const WrittenToken> statement() const;
  /// "vk::" after `vk::`; else empty.
  std::string writtenScope() const {
    return previous().is(TokenKind::ColonColon) ? std::string(previous(2).text) + "::" : "";
  }

  bool isHlsl() const { return program.options.language == Language::Hlsl; }
};

/// Nothing if the unit does not read that part of the file.
std::optional<CursorContext> findCursorContext(const Program& program, const SourceFile& file, std::uint32_t offset);

/// The letters, digits and underscores on both sides of a position.
Location wordAround(const SourceFile& file, std::uint32_t offset);

}  // namespace shaderd::server
