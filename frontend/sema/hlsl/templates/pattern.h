// What is kept of a template, and the context in which an instance of it is checked.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "frontend/sema/checker.h"

namespace shaderd {

struct Template {
  std::shared_ptr<const syntax::Tree> tree;
  /// A function, struct, alias or static member in `tree`.
  const syntax::Decl* source = nullptr;
  std::span<const syntax::DeclId> parameters;

  // For the instance of a function template.

  /// The template's first declaration.
  DeclId primary;
  std::vector<TypeArgument> arguments;
};

}  // namespace shaderd

namespace shaderd::hlsl {

/// Keeps `source`, which lies in the current tree, in a declaration.
void attachPattern(const Checker& checker, Decl& holder, const syntax::Decl& source,
                   std::span<const syntax::DeclId> parameters);

/// The declaration to whose item the ranges in a pattern are relative.
inline DeclId anchorOf(const Decl& holder) {
  return holder.origin ? holder.origin : holder.id;
}

Name parameterName(const syntax::Tree& tree, syntax::DeclId parameter);
bool hasDefaultArgument(const syntax::Tree& tree, syntax::DeclId parameter);

/// Whether another instance may be made. If not, reports the limit.
bool mayInstantiate(Checker& checker, SourceRange use);

/// Puts the checker inside a pattern until the end of the C++ scope.
class InstanceScope {
 public:
  /// `use` is in the context that is left. What is checked here is thrown away, unless `keepBody` is called.
  InstanceScope(Checker& checker, const Decl& holder, DeclId scope, SourceRange use);
  InstanceScope(const InstanceScope&) = delete;
  InstanceScope& operator=(const InstanceScope&) = delete;
  ~InstanceScope();

  void keepBody();

  /// Why arguments do not fit the parameters.
  struct Misfit {
    std::size_t index;
    /// What the argument must be; empty if it is missing or there is no parameter for it.
    std::string_view expected;
  };
  /// Brings the parameters into scope. Arguments that are left out or empty get their defaults, and values are
  /// converted to their parameters' types.
  std::optional<Misfit> bindArguments(std::vector<TypeArgument>& arguments);
  /// Binds the parameters in a declaration's scope too, for what is checked there later.
  void shareArguments(DeclId scope);

 private:
  std::optional<Misfit> completeArgument(const syntax::Decl& parameter, std::size_t index, TypeArgument& argument);

  Checker& checker_;
  const Template& pattern_;
  Site use_;
  Body scratch_;
  ContextSwitch context_;
  BlockScope names_;
  std::vector<DeclId> bound_;
};

}  // namespace shaderd::hlsl
