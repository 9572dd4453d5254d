// The variables through which the host provides resources and constants.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "spirv/hlsl/resources/binding_numbers.h"
#include "spirv/lower/context.h"

namespace shaderd::spirv {

class Descriptors {
 public:
  /// Reserves the bindings of all that the program declares.
  explicit Descriptors(Context& context);

  /// A resource, a buffer, push constants, or a loose uniform.
  Place declare(const Decl& variable);
  Place counterOf(const Place& buffer);
  /// The heap, seen as an unsized array of one type of resource.
  Place heapOf(bool isSampler, TypeId resource);

  /// The type of a pointer to such a resource, if it were declared without attributes.
  SpvId typicalPointerType(TypeId resource);
  /// Declares every resource, and has the shader keep it.
  void preserveAll();
  void assignBindings(Shader& shader) const;

 private:
  /// Where the resources of one declaration go.
  struct Target {
    const Decl& variable;
    BindingId binding;
    Word nextOffset = 0;
  };

  void reserve(const Decl& variable);
  Place declareParts(Target& target, TypeId type, const Qualifiers& qualifiers, const std::string& name,
                     const std::optional<Place>& numbers);
  Place declareBound(Target& target, TypeId type, const Qualifiers& qualifiers, const std::string& name);
  Place declareElements(Target& target, TypeId array, const Qualifiers& qualifiers, const std::string& name);
  Place declareResource(TypeId type, const Qualifiers& qualifiers, const std::string& name);
  /// Each structured buffer has one, which the module has only if it is used.
  void declareCounter(const Place& buffer, const std::string& name, BindingId binding, Word offset = 0);
  SpvId counterType();
  Place looseUniform(const Decl& variable);
  BindingId heapBinding(BindingRequest::Turn turn, BindingId owner = {});

  Context& context_;
  /// Once a global struct holds resources, DXC keeps a binding free for each element of every array of them.
  const bool reservesElements_;
  BindingNumbers numbers_;
  /// All that may take a binding, in the order of the source.
  std::vector<DeclId> declarations_;
  /// The variables of those that are declared so far, but for the counters that only a use brings.
  std::vector<SpvId> variables_;
  std::unordered_map<DeclId, BindingId> bindings_;
  std::unordered_map<DeclId, BindingId> counterBindings_;
  /// For the resources in the structs of a `cbuffer`.
  std::unordered_map<DeclId, BindingId> memberBindings_;
  SpvId counterType_;
  std::unordered_map<TypeId, SpvId> typicalPointerTypes_;

  /// The members of `$Globals`, in the order of their offsets.
  std::vector<const Decl*> looseUniforms_;
  std::unordered_map<DeclId, std::uint32_t> looseMembers_;
  BindingId looseBinding_;
  std::optional<Place> looseBlock_;

  std::map<BindingRequest::Turn, BindingId> heapBindings_;
  std::map<std::pair<bool, TypeId>, Place> heaps_;
};

}  // namespace shaderd::spirv
