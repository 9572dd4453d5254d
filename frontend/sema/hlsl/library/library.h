// What HLSL provides without a declaration: its types, its values, and what their objects can do.
// Intrinsics and methods are rows in `frontend/builtins/tables/hlsl`.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/sema/core/calls.h"
#include "frontend/support/name_memo.h"

namespace shaderd::hlsl {

/// One per unit. Names come with their namespace, if they have one: "vk::BufferPointer".
class Library {
 public:
  explicit Library(Checker& checker) : checker_(checker) {}

  /// For `LanguageRules::preamble`.
  static std::string_view preamble();

  /// For `LanguageRules::classifyBuiltinName`. A type whose arguments may be left out is a `TypeTemplate` too.
  syntax::NameKind classify(Name name);

  /// The built-in type of that name, or no id if there is none. `void` is one; `unsigned`, `unorm` and `snorm` are
  /// qualifiers. Wrong arguments, and a type that this target lacks, are reported at `range` and give the error type.
  TypeId findType(Name name, std::span<const TypeArgument> arguments, SourceRange range);
  /// For `LanguageRules::findBuiltinType`: the same without any rule or report.
  TypeId findTypeQuietly(std::string_view name, std::span<const TypeArgument> arguments);

  /// For `LanguageRules::findBuiltinValue`: a descriptor heap or a named constant; else no id.
  ExprId findValue(Name name, SourceRange range);

 private:
  TypeId findNumericType(std::string_view name) const;

  Checker& checker_;
  NameMemo<syntax::NameKind> kinds_;
  NameMemo<TypeId> numericTypes_;
};

/// Whether the type, or its element, belongs to the effect framework, as `BlendState` and `texture` do.
bool isEffectObject(const Checker& checker, TypeId type);
/// Whether it is `GlobalRootSignature`, `TriangleHitGroup` or the like: a struct of strings and numbers for the host.
bool isStateSubobject(const Checker& checker, TypeId type);

// Objects: values of `TypeKind::Object`. Each function that returns no id leaves the matter to the caller's own rules.

/// `object[index]`. The index is checked but not converted.
ExprId subscriptObject(Checker& checker, ExprId object, ExprId index, SourceRange range);
/// `texture.mips`, `texture.sample` or `patch.Length`; else no id.
ExprId findObjectMember(Checker& checker, ExprId object, const syntax::Identifier& member, SourceRange range);
/// The contents of a `ConstantBuffer` or `TextureBuffer`, which it stands for in a member access, a method call, a cast
/// or an initializer list. Any other value is returned as it is.
ExprId contentsOf(Checker& checker, ExprId value);

/// Whether `from`, an object, converts implicitly to another type: a heap's descriptor to a resource, a constant
/// buffer to its contents, a pointer to one that is less aligned, ...
bool isObjectConvertible(Checker& checker, TypeId from, TypeId to);
/// Applies such a conversion.
ExprId convertObject(Checker& checker, ExprId value, TypeId to);
/// `(type)value` or `type(value)` where either is an object and only a cast will do, as between a `vk::BufferPointer`
/// and `uint64_t`; else no id.
ExprId castObject(Checker& checker, ExprId value, TypeId type, SourceRange range);

/// Asked first of every call: the few built-ins that are no table rows (`NonUniformResourceIndex`, a pointer's `Get`,
/// pointer casts, ...); else no id.
ExprId checkLibraryCall(Checker& checker, const CallSite& call);

// For editors.

struct LibraryName {
  enum class Kind : std::uint8_t { Type, Value };

  std::string name;
  Kind kind = Kind::Type;
  /// One sentence.
  std::string_view documentation;
};

/// Every built-in type and value that these options make available.
std::vector<LibraryName> libraryNames(const Options& options);

}  // namespace shaderd::hlsl
