// A SPIR-V module under construction: its sections, and its interned types and constants.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "frontend/support/scoped_value.h"
#include "spirv/module/binary.h"
#include "spirv/module/effect_log.h"
#include "spirv/module/instruction.h"
#include "spirv/module/pieces.h"
#include "spirv/module/requirements.h"

namespace shaderd::spirv {

/// The parts of a module that follow its capabilities and extensions, in the order of the binary.
enum class Section : std::uint8_t { Imports, MemoryModel, EntryPoints, Modes, Sources, Names, Annotations, Globals };

/// A finished function, with the names and decorations of its own ids.
struct Function {
  SpvId id;
  Origin origin;
  Code names;
  Code annotations;
  Code code;
  /// Differs for each function that a module is given.
  std::uint32_t edition = 0;

  bool hasOverflowed() const { return names.hasOverflowed() || annotations.hasOverflowed() || code.hasOverflowed(); }
};

/// The parts of a function that is being written.
struct FunctionDraft {
  Code names;
  Code annotations;
  /// Filled in at the end: all that comes before `body`.
  Code head;
  Code parameters;
  Code variables;
  Code body;
};

class Module {
 public:
  explicit Module(Version version);

  Version version() const { return version_; }

  /// What instructions are stamped with, here and in every function, until it is set again.
  const Origin& origin() const { return origin_; }
  void setOrigin(Origin origin) { origin_ = origin; }
  /// Unless this is set, finished functions forget the origins of their instructions, and `pieces` have none.
  bool keepsOrigins = true;

  // Requirements. Most are derived from the instructions; these are for choices, and for rules outside the grammar.

  void require(Capability capability);
  void requireExtension(std::string_view name);
  void use(const Entry& entry);
  const Requirements& requirements() const { return requirements_; }

  // Effects. While a log is kept, it gets all that is asked of the module but for plain types and constants.

  /// Null keeps none, as while making something that is made once for all who ask.
  [[nodiscard]] ScopedValue<EffectLog*> keepEffectsIn(EffectLog* log) { return {effects_, log}; }
  template <typename... Parts>
  void noteEffect(const Parts&... parts) const {
    if (effects_ != nullptr) [[unlikely]] {
      effects_->note(parts...);
    }
  }
  void noteUnrepeatableEffect() const {
    if (effects_ != nullptr) {
      effects_->noteUnrepeatable();
    }
  }
  /// For a global that comes from a cache. Gives it back.
  SpvId noteUse(SpvId global) const {
    if (effects_ != nullptr && !isPlain(global)) [[unlikely]] {
      effects_->note("use", global.word());
    }
    return global;
  }
  /// Whether `id` is a movable type or constant that needs no capability, and is made of such.
  bool isPlain(SpvId id) const { return ids_[id.word()].isPlain; }
  /// Whether it has scalars of fewer than 32 bits.
  bool hasNarrowTypes() const { return hasNarrowTypes_; }

  // Ids.

  /// An id that something will define later.
  SpvId newId(Op op = Op::Nop, SpvId type = {}) {
    const SpvId id(bound());
    ids_.push_back({.op = static_cast<std::uint16_t>(op), .type = type});
    return id;
  }
  /// One more than the highest id.
  Word bound() const { return static_cast<Word>(ids_.size()); }
  /// Records the instruction that defines `id`.
  void define(SpvId id, Op op, SpvId type);
  Op opOf(SpvId id) const { return static_cast<Op>(ids_[id.word()].op); }
  SpvId typeOf(SpvId id) const { return ids_[id.word()].type; }
  /// Whether `id` is a type, constant or variable of the globals section.
  bool isGlobal(SpvId id) const { return ids_[id.word()].offset != kNotGlobal; }
  /// The instruction of a global. Adding a global invalidates it.
  Instruction definitionOf(SpvId global) const;

  // Instructions outside functions.

  /// Adds an instruction that has no result.
  void add(Section section, Op op, Operands operands);
  /// Adds a global that is distinct from every other. `id` is one from `newId`, or nothing for a new one.
  SpvId addGlobal(Op op, SpvId type, Operands operands, SpvId id = {});
  /// Finds or adds a global. Those that differ in `variant` stay distinct, for instance to be decorated differently.
  SpvId intern(Op op, SpvId type, Operands operands, Word variant = 0);
  SpvId addVariable(StorageClass storage, SpvId pointee, SpvId initializer = {});
  SpvId importSet(std::string_view name);
  SpvId string(std::string_view text);

  void name(SpvId id, std::string_view text);
  void nameMember(SpvId structure, Word member, std::string_view text);
  /// These choose the instruction (`OpDecorateId`, `OpDecorateString`) that the decoration's operands call for.
  void decorate(SpvId id, Decoration decoration, Operands operands = {});
  void decorateMember(SpvId structure, Word member, Decoration decoration, Operands operands = {});
  /// Searches the annotations of all globals.
  bool hasDecoration(SpvId global, Decoration decoration) const;
  /// Ignores a repeat of the same mode.
  void addMode(SpvId function, ExecutionMode mode, Operands operands = {});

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
  SpvId pointerType(StorageClass storage, SpvId pointee) { return intern(Op::TypePointer, {}, {storage, pointee}); }
  /// An undecorated struct that is shared by all who ask for these members, as for two-part results.
  SpvId tupleType(Operands members) { return intern(Op::TypeStruct, {}, members); }

  /// The type of part `index` of a composite type, or what a pointer type points to.
  SpvId partType(SpvId type, Word index = 0) const;
  /// The number of parts of a vector, matrix, struct or array of constant length; otherwise 1.
  Word partCount(SpvId type) const;
  /// The scalar that a vector, matrix or cooperative type is made of; otherwise `type`.
  SpvId scalarOf(SpvId type) const;
  StorageClass storageOf(SpvId pointerType) const;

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

  /// Whether `id` is a constant or a specialization constant.
  bool isConstant(SpvId id) const;
  bool isSpecConstant(SpvId id) const;
  /// The bits of a scalar constant that cannot be specialized.
  std::optional<std::uint64_t> constantBits(SpvId id) const;

  // Functions and the result.

  /// An empty draft, in memory that earlier ones have grown.
  FunctionDraft takeDraft();
  void giveBack(FunctionDraft draft);
  void addFunction(Function function);
  /// Puts the function that was added last in the place of the earlier one with its id, and gives that.
  Function replaceWithLastFunction();
  std::span<const Function> functions() const { return functions_; }
  std::span<const Code> sections() const { return sections_; }
  const Code& section(Section which) const { return sections_[static_cast<std::size_t>(which)]; }

  /// Derives the requirements and orders the functions. Fails if the module is beyond the limits of the encoding.
  bool settle();
  /// Of a settled module. Valid until it changes.
  ModulePieces pieces() const;

 private:
  static constexpr std::uint32_t kNotGlobal = UINT32_MAX;
  static constexpr std::size_t kSectionCount = static_cast<std::size_t>(Section::Globals) + 1;

  struct IdInfo {
    std::uint16_t op = 0;  ///< An `Op`, in the 16 bits that an instruction has for it.
    bool isPlain = false;
    SpvId type;
    std::uint32_t offset = kNotGlobal;  ///< In the globals section.
  };

  struct Slot {
    std::uint32_t hash = 0;
    Word variant = 0;
    SpvId id;
  };

  Code& code(Section which) { return sections_[static_cast<std::size_t>(which)]; }
  bool isDefinedAs(SpvId id, Op op, SpvId type, Operands operands) const;
  SpvId defineGlobal(SpvId id, Op op, SpvId type, Operands operands, const Origin& origin);
  SpvId addInterned(Op op, SpvId type, Operands operands, Word variant);
  bool isPlainDefinition(Instruction definition) const;
  void growSlots();
  SpvId internString(Section which, Op op, std::string_view text);

  Version version_;
  Origin origin_;
  Requirements requirements_;
  EffectLog* effects_ = nullptr;
  SmallVector<IdInfo, 1> ids_;
  std::array<Code, kSectionCount> sections_;
  std::vector<Function> functions_;
  std::uint32_t lastEdition_ = 0;
  std::vector<FunctionDraft> spareDrafts_;
  /// Set by `settle`: the capabilities and extensions, and the functions' indices in the order of the source.
  Code declarations_;
  std::vector<std::uint32_t> functionOrder_;
  bool hasNarrowTypes_ = false;
  std::vector<Slot> slots_;  ///< An open-addressed table of the interned globals.
  std::size_t internedCount_ = 0;
};

/// Adds `OpDecorate` or the variant of it that the decoration calls for.
void addDecoration(Code& code, SpvId id, Decoration decoration, Operands operands, Origin origin);
void addName(Code& code, SpvId id, std::string_view text, Origin origin);

}  // namespace shaderd::spirv
