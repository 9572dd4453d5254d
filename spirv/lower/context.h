// What all of the lowering shares: the program, the module with the symbols made so far, and the current function.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/diagnostics/codes/spirv.h"
#include "frontend/model/program.h"
#include "frontend/support/exact_key.h"
#include "frontend/support/scoped_value.h"
#include "spirv/lower/function_cache.h"
#include "spirv/lower/function_state.h"
#include "spirv/lower/hooks.h"
#include "spirv/lower/types/types.h"
#include "spirv/lower/values/value.h"
#include "spirv/module/binary.h"

namespace shaderd::spirv {

/// The symbols that stand for things of the program. Each is made on first use, and is the same whoever asks first.
struct SymbolCaches {
  struct StaticLocal {
    Place place;
    /// Says that the initializer has run; nothing if that is a constant.
    SpvId isInitialized;
  };

  struct BuiltInInput {
    Place place;
    std::string name;
    bool isDeclaredFirst = false;
  };

  /// By `ConstantId`.
  std::vector<Value> constants;
  /// The private variables that hold constants which are indexed at run time.
  std::unordered_map<SpvId, SpvId> tables;
  std::unordered_map<DeclId, Place> globals;
  /// By the serial of the function's item, since an edit may give a local another number.
  std::map<std::tuple<std::uint64_t, DeclId, LocalId>, StaticLocal> staticLocals;
  /// Each stage has its own, since stages decorate them differently.
  std::map<std::pair<Stage, BuiltIn>, BuiltInInput> builtInInputs;
  /// A function has one instance for each stage and each shape of arguments.
  std::unordered_map<ExactKey, SpvId, ExactKey::Hash> instances;
  /// The instances that stand for functions which nothing calls.
  std::unordered_map<DeclId, SpvId> typicalInstances;
};

class Context {
 public:
  explicit Context(const Program& checked);

  const Program& program;
  Module module;
  /// All but its functions, which are in `functions`.
  Shader shader;
  Types types;
  FunctionCache functions;
  SymbolCaches symbols;
  const Conventions conventions;
  const std::unique_ptr<ShaderInterface> interface;

  const Type& operator[](TypeId type) const { return program.types[type]; }
  const std::string& text(Name name) const { return program.names[name]; }
  bool isAtLeast(Version version) const { return shader.version >= version; }
  bool targetsOpenGl() const { return program.options.api == Api::OpenGl || program.options.api == Api::OpenGlSpirv; }

  // The function that is being written. Outside any, what is emitted is thrown away.

  bool isInFunction() const { return function_ != &outside_; }
  FunctionState& function() const { return *function_; }
  Builder& builder() const { return function_->builder; }
  Stage stage() const { return function_->stage; }
  Activation& activation() const { return *function_->activation; }
  const Body& body() const { return *function_->activation->body; }
  bool isSpecializing() const { return function_->isSpecializing; }
  SpvId typeOf(SpvId value) const { return builder().typeOf(value); }

  SpvId emit(Op op, SpvId type, Operands operands = {}) {
    const SpvId constant = isSpecializing() ? specialize(op, type, operands) : SpvId();
    return constant ? constant : builder().emit(op, type, operands);
  }
  Value emit(Op op, TypeId type, Operands operands = {}) { return {emit(op, types.lower(type), operands), type}; }
  void emitVoid(Op op, Operands operands = {}) const { builder().emitVoid(op, operands); }
  /// Decorates a symbol that is being declared, or an id of the current function.
  void decorate(SpvId id, Decoration decoration, Operands operands = {});
  /// The needs of a symbol that is being declared. For any other id, those of the current function, or else the
  /// shader's.
  Needs& needsOf(SpvId id = {});
  /// Whether the current function can still grow.
  bool hasRoom() const { return builder().function().size() + module.symbolCount() <= Binary::kMaxBound; }

  /// Keeps a place for the life of the context.
  PlaceId keep(const Place& place);
  const Place& operator[](PlaceId place) const { return places_[place.index()]; }

  // What an edit can make untrue. See `FunctionCache`.

  /// Notes that the current function is made from the declaration's body.
  void noteItemsOf(const Decl& owner) const;
  /// Gives the answer to a question about other bodies than those, and keeps both, to ask again after an edit.
  template <typename Question>
  auto askOfWholeProgram(Question question) {
    auto answer = question();
    wholeProgramAnswers_.emplace_back([question, answer] { return question() == answer; });
    return answer;
  }
  /// For a symbol that would be another if its users had come in another order.
  void noteOrderDependence() { isOrderDependent_ = true; }
  bool dependsOnOrder() const { return isOrderDependent_; }
  /// Whether what was lowered from unchanged bodies still is what a new context would make.
  bool isUpToDate() const;
  /// A measure of the memory that it takes, which only grows.
  std::size_t size() const { return module.size() + places_.size() + wholeProgramAnswers_.size(); }

  Origin originOf(const Decl& declaration) const;

  /// Reports at the current origin. Lowering goes on, but an error means that there will be no module.
  template <typename... Arguments>
  void report(const DiagnosticKind& kind, const Arguments&... arguments) {
    addFinding({{&kind, module.origin(), {std::string(arguments)...}}});
  }
  /// Reports that `what` has no SPIR-V yet, and gives a stand-in of `type`.
  Value unsupported(std::string_view what, TypeId type = kVoidType);
  bool hasFailed() const { return hasFailed_; }

 private:
  friend class FunctionScope;

  void addFinding(Finding finding);
  SpvId specialize(Op op, SpvId type, Operands operands);

  FunctionState outside_;
  FunctionState* function_ = &outside_;
  std::deque<Place> places_;
  std::vector<std::function<bool()>> wholeProgramAnswers_;
  bool isOrderDependent_ = false;
  bool hasFailed_ = false;
};

/// Stamps the instructions of a scope with an origin.
class OriginScope {
 public:
  OriginScope(Context& context, const Origin& origin) : module_(context.module), saved_(module_.origin()) {
    module_.setOrigin(origin);
  }
  /// A range of the current body.
  OriginScope(Context& context, SourceRange range)
      : OriginScope(context, Origin{context.activation().item, range.begin, range.end}) {}
  ~OriginScope() { module_.setOrigin(saved_); }
  OriginScope(const OriginScope&) = delete;
  OriginScope& operator=(const OriginScope&) = delete;

 private:
  Module& module_;
  Origin saved_;
};

/// Makes a function the current one.
class FunctionScope {
 public:
  FunctionScope(Context& context, FunctionState& function) : current_(context.function_, &function) {}

 private:
  ScopedValue<FunctionState*> current_;
};

/// Makes the body of a function, or of a variable's initializer, the current one.
class ActivationScope {
 public:
  ActivationScope(Context& context, const Decl& owner);

  Activation activation;

 private:
  ScopedValue<Activation*> current_;
};

/// While it lasts, operations on constants become specialization constants where SPIR-V allows.
class SpecializationScope {
 public:
  explicit SpecializationScope(Context& context, bool isOn = true) : mode_(context.function().isSpecializing, isOn) {}

 private:
  ScopedValue<bool> mode_;
};

}  // namespace shaderd::spirv
