// Named things outside function bodies.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "frontend/model/body.h"
#include "frontend/model/options.h"

namespace shaderd {

struct Macro;
struct Template;

enum class DeclKind : std::uint8_t {
  /// A global, a static member, or a block's instance. The instance of an anonymous block or a `cbuffer` has no name.
  Variable,
  /// A member, known without qualification, of the block whose variable is `owner`. It is field number `index`.
  BlockMember,
  /// Field number `index` of `parent`.
  Field,
  Function,
  /// A struct, enum, block name, buffer reference or subroutine type.
  Type,
  /// A `typedef`, a `using`, or a template's type parameter. Its qualifiers carry over to what is declared with it.
  Alias,
  /// An enumerator, or a template's value parameter.
  Enumerator,
  Namespace,
  FunctionTemplate,
  TypeTemplate,
  Macro,
};

enum class DeclFlag : std::uint8_t {
  /// Provided by the language. Unless the shader redeclares it, it belongs to no item and has no range.
  BuiltIn,
  /// A function that takes an object.
  Method,
  /// A function with a body.
  Definition,
  /// Made from a template; see `Decl::origin`.
  Instance,
  /// A built-in variable that is a member of `gl_PerVertex`.
  PerVertexMember,
};

struct Parameter {
  Name name;
  TypeId type;
  Qualifiers qualifiers;
  bool hasDefault = false;
  /// The default, where it is a constant.
  ConstantId defaultValue;

  void addTo(Hasher& hasher) const {
    hasher.add(paired(name, type), qualifiers, paired(hasDefault ? 1 : 0, defaultValue.index()));
  }
};

struct Decl {
  DeclKind kind = DeclKind::Variable;
  Name name;
  /// The enclosing namespace, type or function.
  DeclId parent;
  /// A variable's type, a function's result, or the type that is declared.
  TypeId type = kErrorType;
  /// For a function: its attributes, and its result's precision, semantic and interpolation.
  Qualifiers qualifiers;
  Flags<DeclFlag, std::uint8_t> flags;
  /// The value of a constant, a specialization constant or an enumerator.
  ConstantId constant;
  std::vector<Parameter> parameters;
  /// A method's object type; the block that a buffer reference points to.
  TypeId relatedType;
  DeclId owner;
  std::uint32_t index = 0;
  /// Where this repeats, defines or resizes an earlier declaration: the first one. Expressions name functions by their
  /// first declaration, and variables by the latest before them.
  DeclId first;
  /// As `Body::origin`: the ranges here are relative to that declaration's item.
  DeclId origin;
  /// A fingerprint of `macro` or `pattern`, and of anything else that readers see and the fields above do not show.
  Fingerprint content = 0;

  // The rest is no part of the fingerprint: no other item's analysis may depend on it.

  DeclId id;
  SourceRange nameRange;
  SourceRange range;
  /// A function's code; for a variable, the body that holds `initializer`.
  const Body* body = nullptr;
  ExprId initializer;
  std::shared_ptr<const Macro> macro;
  std::shared_ptr<const Template> pattern;

  DeclId canonical() const { return first ? first : id; }
  bool isBuiltIn() const { return flags.has(DeclFlag::BuiltIn); }
  bool isType() const { return kind == DeclKind::Type || kind == DeclKind::Alias; }

  void addTo(Hasher& hasher) const {
    hasher.add(paired(static_cast<std::uint32_t>(kind) << 8 | flags.bits(), index), paired(name, parent), qualifiers);
    hasher.add(paired(type, constant), parameters, paired(relatedType, owner), paired(first, origin), content);
  }
};

}  // namespace shaderd
