// How each function of a module was written, so that one can be written again when its body is edited.
#pragma once

#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Runs `write`, which adds one function to the module and may read the body of `definition` for it. It may run again
/// later, so it must hold no pointer into an item.
void writeFunction(Context& context, DeclId definition, std::function<void()> write);

/// A rewriting counts only if it provably leaves the module that a fresh start would give: the function had and has the
/// same effects on the module, asks the same of its header, and shows the same to those who look into bodies.
class Recipes {
 public:
  explicit Recipes(Context& context) : context_(context) {}

  void add(DeclId definition, std::function<void()> write);
  void noteBodyRead(DeclId owner);
  /// For an analysis whose result may depend on anything in any body.
  void noteAllBodiesRead() { areAllBodiesRead_ = true; }

  /// The definition whose edits have the function written again; none if there is no such.
  DeclId definitionBehind(SpvId function) const;
  /// Writes the functions of `definition` again. If this fails, the context is of no more use.
  bool rewrite(DeclId definition);
  std::size_t writtenCount() const { return writtenCount_; }

 private:
  struct Recipe {
    std::function<void()> write;
    Stage stage = Stage::Any;
    /// Nothing if they cannot be repeated.
    std::optional<Fingerprint> effects;
  };

  std::optional<Fingerprint> run(DeclId definition, const Recipe& recipe);
  Fingerprint demandsOf(const Function& function) const;

  Context& context_;
  std::unordered_map<DeclId, std::vector<Recipe>> recipes_;
  std::unordered_map<Word, DeclId> definitions_;
  DeclId current_;
  /// The declarations whose bodies went into other functions than their own.
  std::unordered_set<DeclId> borrowed_;
  bool areAllBodiesRead_ = false;
  std::size_t writtenCount_ = 0;
};

/// Covers all that the lowering of one function learns from looking into the body of another, such as what it calls
/// and which resources it assigns. An analysis that looks for more must add it here.
Fingerprint outlineOf(const Program& program, const Body& body);

}  // namespace shaderd::spirv
