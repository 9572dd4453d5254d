// Ids, operands and streams of encoded instructions: what a module is made of.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include <functional>
#include "frontend/support/small_vector.h"
#include "spirv/grammar/grammar.h"

namespace shaderd::spirv {

/// Names a result. In a binary it is the result id; in the IR, a symbol of the module or an instruction of the function
/// that it is used in. A default-constructed one refers to nothing.
class SpvId {
 public:
  constexpr SpvId() = default;
  constexpr explicit SpvId(Word word) : word_(word) {}

  static constexpr SpvId local(std::size_t position) { return SpvId(kLocalBit | static_cast<Word>(position)); }

  constexpr Word word() const { return word_; }
  constexpr bool isLocal() const { return (word_ & kLocalBit) != 0; }
  constexpr bool isSymbol() const { return word_ != 0 && !isLocal(); }
  /// Of a local instruction, in its function.
  constexpr std::uint32_t position() const { return word_ & ~kLocalBit; }
  constexpr explicit operator bool() const { return word_ != 0; }
  constexpr auto operator<=>(const SpvId&) const = default;

 private:
  static constexpr Word kLocalBit = Word{1} << 31;

  Word word_ = 0;
};

/// Where in the source an instruction came from: a front-end item and a range in it. The module only carries it.
struct Origin {
  static constexpr std::uint32_t kNowhere = UINT32_MAX;

  std::uint32_t item = kNowhere;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  /// For inlined code, the call that it replaced: see `Module::callSite`.
  std::uint32_t inlinedAt = kNowhere;

  explicit operator bool() const { return item != kNowhere; }
  bool operator==(const Origin&) const = default;
};

/// One word of an instruction. Ids, enumerants and numbers convert to it, so that `{pointer, MemoryAccess::Aligned, 4}`
/// is a list of operands.
struct Operand {
  /// As wide as the word, so that an operand has no padding and is copied in one piece.
  enum class Role : std::uint32_t {
    Literal,
    Id,
    /// A packed `Access`, which the writer turns into the operands that the memory model has for it.
    Access,
  };

  // NOLINTBEGIN(google-explicit-constructor)
  constexpr Operand() = default;
  constexpr Operand(SpvId id) : word(id.word()), role(Role::Id) {}
  template <typename T>
  requires std::is_integral_v<T> || std::is_enum_v<T>
  constexpr Operand(T value) : word(static_cast<Word>(value)) {}
  // NOLINTEND(google-explicit-constructor)

  constexpr SpvId id() const { return SpvId(word); }
  constexpr bool isId() const { return role == Role::Id; }
  constexpr bool operator==(const Operand&) const = default;

  Word word = 0;
  Role role = Role::Literal;
};

/// A list of operands that is put together step by step. Short ones do not allocate.
class OperandList : public SmallVector<Operand, 8> {
 public:
  OperandList() {}  // NOLINT(modernize-use-equals-default): see `SmallVector`.
  OperandList(std::initializer_list<Operand> operands) { append(operands); }

  explicit OperandList(std::span<const Operand> operands) { append(operands); }

  void add(Operand operand) { push_back(operand); }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): does the same, without a call to `memmove`.
  void append(std::span<const Operand> operands) {
    Operand* place = extend(operands.size());
    for (const Operand operand : operands) {
      *place++ = operand;
    }
  }
  /// Adds a literal string with its terminator, up to its first zero byte, which would end it in a module.
  void addString(std::string_view text);
};

/// A parameter that takes a braced list of operands or an `OperandList`.
class Operands : public std::span<const Operand> {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Operands() = default;
  Operands(std::initializer_list<Operand> operands) : span(operands.begin(), operands.size()) {}
  Operands(const OperandList& operands) : span(operands.begin(), operands.size()) {}
  Operands(std::span<const Operand> operands) : span(operands) {}
  // NOLINTEND(google-explicit-constructor)
};

/// A view of one encoded instruction.
class Instruction {
 public:
  static constexpr Word kCountShift = 16;
  static constexpr Word kMaxWords = 0xFFFF;

  explicit Instruction(const Word* first) : first_(first) {}

  Op op() const { return static_cast<Op>(*first_ & kMaxWords); }
  /// In words, the opcode's included.
  std::size_t size() const { return *first_ >> kCountShift; }
  /// Word 0 holds the opcode. Words past the end read as 0.
  Word word(std::size_t index) const { return index < size() ? first_[index] : 0; }
  SpvId id(std::size_t index) const { return SpvId(word(index)); }
  /// The words from `index` on.
  std::span<const Word> from(std::size_t index) const {
    return index < size() ? std::span(first_ + index, size() - index) : std::span<const Word>();
  }

 private:
  const Word* first_;
};

/// The instructions in a run of words whose word counts are sound, for a range-based `for`.
class InstructionRange {
 public:
  struct Iterator {
    const Word* place;

    Instruction operator*() const { return Instruction(place); }
    void operator++() { place += Instruction(place).size(); }
    bool operator==(const Iterator&) const = default;
  };

  explicit InstructionRange(std::span<const Word> words) : words_(words) {}

  Iterator begin() const { return {words_.data()}; }
  Iterator end() const { return {words_.data() + words_.size()}; }

 private:
  std::span<const Word> words_;
};

/// The text of a literal string that starts at the first of `words`.
std::string decodeString(std::span<const Word> words);
std::string decodeString(Operands operands);

/// A growing stream of instructions, each with its origin.
class Code {
 public:
  Code() = default;
  /// Makes room for about so many instructions.
  Code(std::size_t instructionCount, bool keepsOrigins) : keepsOrigins_(keepsOrigins) {
    constexpr std::size_t kUsualWords = 4;
    words_.reserve(kUsualWords * instructionCount);
    origins_.reserve(keepsOrigins ? instructionCount : 0);
  }

  /// `type` and `result` are left out when they refer to nothing.
  void add(Op op, SpvId type, SpvId result, Operands operands, const Origin& origin) {
    const std::size_t leading = 1 + (type ? 1 : 0) + (result ? 1 : 0);
    if (leading + operands.size() > Instruction::kMaxWords) [[unlikely]] {
      hasOverflowed_ = true;
      operands = operands.first(1);
    }
    Word* word = words_.extend(leading + operands.size());
    *word++ = static_cast<Word>(leading + operands.size()) << Instruction::kCountShift | static_cast<Word>(op);
    if (type) {
      *word++ = type.word();
    }
    if (result) {
      *word++ = result.word();
    }
    for (const Operand operand : operands) {
      *word++ = operand.word;
    }
    if (keepsOrigins_) {
      origins_.push_back(origin);
    }
  }
  void append(const Code& other);
  /// Keeps the memory.
  void clear();
  /// Fills in a forward reference.
  void patch(std::size_t index, SpvId id) { words_[index] = id.word(); }
  bool operator==(const Code& other) const;

  std::span<const Word> words() const { return words_; }
  std::span<const Origin> origins() const { return origins_; }
  InstructionRange instructions() const { return InstructionRange(words_); }
  bool empty() const { return words_.empty(); }
  /// Whether an instruction was cut short for having more words than SPIR-V can encode.
  bool hasOverflowed() const { return hasOverflowed_; }

 private:
  SmallVector<Word, 2> words_;
  SmallVector<Origin, 1> origins_;
  bool keepsOrigins_ = true;
  bool hasOverflowed_ = false;
};

}  // namespace shaderd::spirv

template <>
struct std::hash<shaderd::spirv::SpvId> {
  std::size_t operator()(shaderd::spirv::SpvId id) const noexcept { return id.word(); }
};
