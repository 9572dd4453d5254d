// What kind of word belongs at a position.
#pragma once

#include <cstdint>

#include "server/ide/assist/cursor_context.h"

namespace shaderd::server {

enum class Slot : std::uint8_t {
  /// In a comment, a string or a number, or where a new name is being declared.
  Nothing,
  Directive,
  /// After a dot.
  Member,
  /// After `::`.
  Qualified,
  LayoutQualifier,
  Attribute,
  Semantic,
  // Where a type or a qualifier starts or continues a declaration.
  Global,
  Field,
  Parameter,
  Statement,
  Expression,
};

/// `place` is the start of the word.
Slot classifySlot(const CursorContext& place);

}  // namespace shaderd::server
