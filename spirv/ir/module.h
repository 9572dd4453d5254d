// The symbols that functions refer to: types, constants, global variables, strings and functions.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/support/id.h"
#include "frontend/support/interner.h"
#include "spirv/ir/needs.h"
#include "spirv/module/instruction.h"

namespace shaderd::spirv {

/// A view of the instruction that defines a symbol, indexed as its words would be in a binary.
class Definition {
 public:
  Definition() = default;
  explicit Definition(std::span<const Operand> words) : words_(words) {}

  Op op() const { return static_cast<Op>(word(0)); }
  std::size_t size() const { return words_.size(); }
  /// Words past the end read as 0.
  Word word(std::size_t index) const { return index < size() ? words_[index].word : 0; }
  SpvId id(std::size_t index) const { return SpvId(word(index)); }
  Operands from(std::size_t index) const { return words_.subspan(std::min(index, size())); }

 private:
  std::span<const Operand> words_;
};

using AnnotationId = Id<struct AnnotationTag>;

/// A name or a decoration. Those of one subject form a list that is never changed, so copies of an instruction share
/// it.
struct Annotation {
  /// `Name`, `MemberName`, `Decorate` or `MemberDecorate`.
  Op op;
  /// Without the subject.
  List<Operand> operands;
  Origin origin;
  AnnotationId earlier;
};

/// A call that was inlined.
struct CallSite {
  Origin call;
  SpvId callee;
};

/// A set of the scalar types that have fewer than 32 bits.
using NarrowTypes = std::uint8_t;
inline constexpr NarrowTypes kNarrowInt8 = 1;
inline constexpr NarrowTypes kNarrowInt16 = 2;
inline constexpr NarrowTypes kNarrowFloat16 = 4;

/// It only grows, and a symbol costs nothing until something refers to it: the writer numbers and emits those that a
/// `Shader` reaches. So one module serves a shader through edits and through the passes.
///
/// Questions about a symbol may be asked of a local id, or of none, and get the answer for an `OpNop`.
class Module {
 public:
  Module() { symbols_.emplace_back(); }

  /// What new symbols and instructions are stamped with.
  const Origin& origin() const { return origin_; }
  void setOrigin(const Origin& origin) { origin_ = origin; }

  /// One more than the highest symbol's number.
  Word symbolCount() const { return static_cast<Word>(symbols_.size()); }
  /// A measure of the memory that it takes.
  std::size_t size() const { return words_.size() + annotations_.size(); }

  Op opOf(SpvId id) const { return symbolOf(id).op; }
  SpvId typeOf(SpvId id) const { return symbolOf(id).type; }
  /// Nowhere for what is interned, which belongs to no one place in the source.
  const Origin& originOf(SpvId id) const { return symbolOf(id).origin; }
  /// Adding a symbol invalidates it.
  Definition definitionOf(SpvId id) const;
  /// The operands of its definition that follow the result.
  Operands operandsOf(SpvId id) const { return definitionOf(id).from(typeOf(id) ? 3 : 2); }

  // Making symbols.

  /// A symbol that `addSymbol` will define later.
  SpvId reserve(Op op);
  /// Adds a symbol that is distinct from every other. `id` is one from `reserve`, or nothing for a new one.
  SpvId addSymbol(Op op, SpvId type, Operands operands, SpvId id = {});
  /// Finds or adds a symbol. Those that differ in `variant` stay distinct, for instance to be decorated differently.
  SpvId intern(Op op, SpvId type, Operands operands, Word variant = 0);
  SpvId addVariable(StorageClass storage, SpvId pointee, SpvId initializer = {});
  SpvId string(std::string_view text);
  SpvId importSet(std::string_view name);
  SpvId importSet(Kind set);
  /// The extended instruction set that an import stands for, if the grammar has it.
  std::optional<Kind> setOf(SpvId import) const;

  // What is said about symbols. It must not depend on which functions use them: that belongs in a function's `Needs`.

  void name(SpvId symbol, std::string_view text);
  void nameMember(SpvId structure, Word member, std::string_view text);
  void decorate(SpvId symbol, Decoration decoration, Operands operands = {});
  void decorateMember(SpvId structure, Word member, Decoration decoration, Operands operands = {});
  /// The first operand of a decoration that the symbol has, or 0 if that takes none.
  std::optional<Word> findDecoration(SpvId symbol, Decoration decoration) const;
  bool hasDecoration(SpvId symbol, Decoration decoration) const {
    return findDecoration(symbol, decoration).has_value();
  }
  AnnotationId annotationsOf(SpvId symbol) const { return symbolOf(symbol).annotations; }
  Needs& needsOf(SpvId symbol) { return needs_[symbol]; }
  const std::unordered_map<SpvId, Needs>& symbolNeeds() const { return needs_; }

  /// The variable that counts the elements of a structured buffer; none if it cannot have one.
  SpvId counterOf(SpvId buffer) const;
  void setCounter(SpvId buffer, SpvId counter) { counters_[buffer] = counter; }

  // Annotations and call sites, for instructions too.

  /// These give a list with one more element.
  AnnotationId withName(AnnotationId list, std::string_view text);
  AnnotationId withDecoration(AnnotationId list, Decoration decoration, Operands operands);
  const Annotation& operator[](AnnotationId id) const { return annotations_[id]; }
  Operands operandsOf(const Annotation& annotation) const { return annotationOperands_[annotation.operands]; }
  /// Empty if the list has no name.
  std::string nameIn(AnnotationId list) const;

  /// Gives a value for `Origin::inlinedAt`.
  std::uint32_t addCallSite(const CallSite& site);
  const CallSite& callSite(std::uint32_t inlinedAt) const { return callSites_[inlinedAt]; }

  // Types.

  SpvId voidType() { return intern(Op::TypeVoid, {}, {}); }
  SpvId boolType() { return intern(Op::TypeBool, {}, {}); }
  SpvId intType(Word width = 32) { return intern(Op::TypeInt, {}, {width, 1}); }
  SpvId uintType(Word width = 32) { return intern(Op::TypeInt, {}, {width, 0}); }
  SpvId floatType(Word width = 32) { return intern(Op::TypeFloat, {}, {width}); }
  /// A vector of one component is the component.
  SpvId vectorType(SpvId component, Word count);
  SpvId matrixType(SpvId column, Word count) { return intern(Op::TypeMatrix, {}, {column, count}); }
  /// No `length` makes a run-time array; a `stride` of 0 leaves it without layout.
  SpvId arrayType(SpvId element, SpvId length, Word stride = 0);
  SpvId pointerType(StorageClass storage, SpvId pointee);
  /// An undecorated struct that is shared by all who ask for these members, as for two-part results.
  SpvId tupleType(Operands members) { return intern(Op::TypeStruct, {}, members); }

  /// The type of part `index` of a composite type, or what a pointer type points to.
  SpvId partType(SpvId type, Word index = 0) const;
  /// The number of parts of a vector, matrix, struct or array of constant length; otherwise 1.
  Word partCount(SpvId type) const;
  /// Whether it is one of those four, so that it consists of just `partCount` parts.
  bool hasFixedParts(SpvId type) const;
  /// The scalar that a vector, matrix or cooperative type is made of; otherwise `type`.
  SpvId scalarOf(SpvId type) const;
  bool isScalar(SpvId type) const { return opOf(type) >= Op::TypeBool && opOf(type) <= Op::TypeFloat; }
  bool isArray(SpvId type) const { return opOf(type) == Op::TypeArray || opOf(type) == Op::TypeRuntimeArray; }
  bool isPointer(SpvId type) const { return opOf(type) == Op::TypePointer || opOf(type) == Op::TypeUntypedPointerKHR; }
  StorageClass storageOf(SpvId pointerType) const;
  /// The narrow types that a value of the type holds.
  NarrowTypes narrowTypesIn(SpvId type) const { return symbolOf(type).narrowTypes; }
  bool hasNarrowTypes() const { return hasNarrowTypes_; }

  // Constants.

  SpvId boolConstant(bool value);
  SpvId intConstant(std::int32_t value);
  SpvId uintConstant(std::uint32_t value);
  SpvId floatConstant(float value);
  /// A constant of any scalar type from its bits, of which those beyond the type's width are ignored.
  SpvId scalarConstant(SpvId type, std::uint64_t bits);
  /// The words that stand for such a constant in `OpConstant` and `OpSwitch`.
  OperandList literalOf(SpvId type, std::uint64_t bits) const;
  /// A specialization constant if any part is one.
  SpvId compositeConstant(SpvId type, Operands parts);
  SpvId nullConstant(SpvId type) { return intern(Op::ConstantNull, type, {}); }
  SpvId undefined(SpvId type) { return intern(Op::Undef, type, {}); }
  /// A `uint` that the writer chooses by the module's memory model.
  SpvId byMemoryModel(Operand glsl450, Operand vulkan);
  /// The scope in which a whole device sees an access.
  SpvId deviceScope() { return byMemoryModel(Scope::Device, Scope::QueueFamily); }

  /// Whether `id` is a constant or a specialization constant.
  bool isConstant(SpvId id) const;
  bool isSpecConstant(SpvId id) const;
  /// Whether it is a constant that cannot be specialized.
  bool isKnown(SpvId id) const { return opOf(id) >= Op::ConstantTrue && opOf(id) <= Op::ConstantNull; }
  /// The bits of a scalar constant that cannot be specialized.
  std::optional<std::uint64_t> constantBits(SpvId id) const;

 private:
  struct Symbol {
    Op op = Op::Nop;
    SpvId type;
    /// Its definition in `words_`.
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    Word variant = 0;
    NarrowTypes narrowTypes = 0;
    AnnotationId annotations;
    /// For a type: the pointer to it in a function's memory, once that was asked for.
    SpvId functionPointer;
    Origin origin;
  };

  const Symbol& symbolOf(SpvId id) const { return symbols_[id.isLocal() ? 0 : id.word()]; }
  NarrowTypes findNarrowTypes(Definition type) const;
  AnnotationId annotate(AnnotationId list, Op op, Operands operands);

  Origin origin_;
  std::vector<Symbol> symbols_;
  std::vector<Operand> words_;
  FingerprintMap<SpvId> interned_;
  IdVector<AnnotationId, Annotation> annotations_;
  ListPool<Operand> annotationOperands_;
  std::unordered_map<SpvId, Needs> needs_;
  std::unordered_map<SpvId, SpvId> counters_;
  std::vector<CallSite> callSites_;
  /// Nearly all extended instructions are of this one set.
  SpvId standardSet_;
  /// The first `int` constants, which index the members of structs.
  std::array<SpvId, 16> memberIndices_{};
  bool hasNarrowTypes_ = false;
};

inline Definition Module::definitionOf(SpvId id) const {
  const Symbol& symbol = symbolOf(id);
  return Definition({words_.data() + symbol.first, symbol.size});
}

}  // namespace shaderd::spirv
