// The keywords and reserved words of GLSL, other than the names of types.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/builtins/availability.h"
#include "frontend/model/qualifiers.h"

namespace shaderd::glsl {

/// What a declaration belongs to, which decides the qualifiers that it may have.
enum class Interface : std::uint8_t {
  /// A local or global variable without a storage qualifier, or a constant.
  Plain,
  Parameter,
  Result,
  StructMember,
  Input,
  Output,
  Uniform,
  Buffer,
  Shared,
  /// What one shader passes to another that it launches.
  Payload,
  HitAttribute,
  TileImage,
  Heap,
  /// Has a `spirv_storage_class`.
  Custom,
};
using Interfaces = Flags<Interface, std::uint16_t>;

/// Versions before 4.20 need qualifiers in this order.
enum class KeywordKind : std::uint8_t {
  Precise,
  Invariant,
  Interpolation,
  Layout,
  Auxiliary,
  Const,
  Storage,
  Precision,
  // These may stand anywhere among the qualifiers.
  Memory,
  Property,
  Subroutine,
  Spirv,
  /// Not a qualifier.
  Syntax,
};

struct Keyword {
  std::string_view word;
  KeywordKind kind;
  Availability availability;
  std::string_view documentation;
  /// What it can qualify. A storage qualifier has the one interface that it makes a global part of.
  Interfaces interfaces;
  QualifierFlags flags;
  Storage storage = Storage::None;
  /// The SPIR-V storage class, for `Storage::Other`.
  std::string_view storageClass;
  Precision precision = Precision::None;

  bool isQualifier() const { return kind < KeywordKind::Syntax; }
};

std::span<const Keyword> allKeywords();
/// The first row of a word, or null.
const Keyword* findKeyword(std::string_view word);

struct KnownWord {
  std::string_view text;
  const Keyword* keyword = nullptr;
  /// The versions that reserve it, if any do.
  const Availability* reservation = nullptr;
};

KnownWord findWord(std::string_view word);

}  // namespace shaderd::glsl
