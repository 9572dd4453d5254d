// Look-up in the SPIR-V grammar: opcodes, enumerants and extended instructions, with what each one requires.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "spirv/grammar/enums.h"

namespace shaderd::spirv {

using Word = std::uint32_t;

/// A SPIR-V version; the value is its minor number.
// NOLINTNEXTLINE(readability-identifier-naming): 1.0 is not 10.
enum class Version : std::uint8_t { V1_0, V1_1, V1_2, V1_3, V1_4, V1_5, V1_6, Never = UINT8_MAX };

enum class Category : std::uint8_t { Id, Literal, ValueEnum, BitEnum, Composite };
enum class Quantifier : std::uint8_t { One, Optional, Many };

struct OperandSpec {
  Kind kind;
  Quantifier quantifier;
};

/// A run of characters in the grammar's text, or of rows in one of its tables.
struct TextSlice {
  std::uint32_t first;
  std::uint8_t count;
};
struct TableSlice {
  std::uint16_t first;
  std::uint16_t count;
};

/// An opcode (of `Kind::Op`), an enumerant, or an instruction of an extended set (each set is a `Kind` too).
struct Entry {
  Word value;
  TextSlice nameSlice;
  TableSlice operandSlice;
  TableSlice capabilitySlice;
  TableSlice extensionSlice;
  Version version;  ///< The first whose core has it.
  bool hasResultType;
  bool hasResult;
  bool hasEnumerants;

  /// Opcodes are named without "Op".
  std::string_view name() const;
  std::span<const OperandSpec> operands() const;
  /// Any one of these enables the entry. For a capability: those that it implies.
  std::span<const Capability> capabilities() const;
  /// Below `version`, any one of the extensions brings the entry.
  std::size_t extensionCount() const { return extensionSlice.count; }
  std::string_view extension(std::size_t index) const;
};

/// Null if the grammar has no such entry.
const Entry* findEntry(Kind kind, Word value);
const Entry* findEntry(Kind kind, std::string_view name);

template <typename Enum>
const Entry* findEntry(Enum value) {
  return findEntry(kindOf(value), static_cast<Word>(value));
}

/// The enumerator with this name or alias: `findByName<Op>("FAdd")`.
template <typename Enum>
std::optional<Enum> findByName(std::string_view name) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): only its type counts.
  const Entry* entry = findEntry(kindOf(Enum{}), name);
  return entry != nullptr ? std::optional(static_cast<Enum>(entry->value)) : std::nullopt;
}

std::string_view nameOf(Kind kind);
Category categoryOf(Kind kind);
std::optional<Kind> findKind(std::string_view name);

/// The name under which an extended instruction set is imported, and the reverse.
std::string_view importNameOf(Kind set);
std::optional<Kind> findInstructionSet(std::string_view importName);

template <typename Mask>
requires kIsMask<Mask>
constexpr Mask operator|(Mask left, Mask right) {
  return static_cast<Mask>(static_cast<Word>(left) | static_cast<Word>(right));
}

template <typename Mask>
requires kIsMask<Mask>
constexpr Mask& operator|=(Mask& left, Mask right) {
  return left = left | right;
}

template <typename Mask>
requires kIsMask<Mask>
constexpr bool hasAny(Mask mask, Mask bits) {
  return (static_cast<Word>(mask) & static_cast<Word>(bits)) != 0;
}

}  // namespace shaderd::spirv
