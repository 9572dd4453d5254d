// What the shared lowering leaves to others: the shader's interface, special places, and variables that hold resources.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "frontend/model/program.h"
#include "spirv/lower/values/value.h"

namespace shaderd::spirv {

/// Gives meaning to `Custom` places. It must live as long as the context: see `Context::extension`.
class PlaceHandler {
 public:
  virtual ~PlaceHandler() = default;

  virtual Value load(const Place& place) = 0;
  virtual void store(const Place& place, Value value) = 0;
  /// With no answer, the part is read and written by way of the whole.
  virtual std::optional<Place> field(const Place& /*place*/, std::uint32_t /*index*/) { return std::nullopt; }
  virtual std::optional<Place> element(const Place& /*place*/, Value /*index*/) { return std::nullopt; }
  /// For atomic operations; nothing if there can be no pointer.
  virtual SpvId pointer(const Place& /*place*/) { return {}; }
};

/// How a language's globals and entry points meet the host: one implementation for GLSL, one for HLSL.
class ShaderInterface {
 public:
  virtual ~ShaderInterface() = default;

  /// Runs before any function is lowered.
  virtual void begin() = 0;
  /// Declares a variable whose storage is not `Private`. It is asked once, on first use, with the last declaration.
  /// A buffer object's place is what `Index` and `Dereference` apply to: see `elementOf` and `contentsOf`.
  virtual Place declareGlobal(const Decl& variable) = 0;
  /// Writes the function that the host calls, which starts with `initializeGlobals`, and its `Context::entryPoints`
  /// row.
  virtual void lowerEntryPoint(const EntryPoint& entryPoint) = 0;
  /// Runs after every function was lowered.
  virtual void finish() = 0;
};

/// Tracks which resource each variable holds, since SPIR-V has no such variables.
class ResourceVariables {
 public:
  virtual ~ResourceVariables() = default;

  /// The place of a local, a written parameter or (if `isStatic`) a private global for whose type `holdsResource`.
  virtual Place declare(TypeId type, std::string_view name, bool isStatic) = 0;
  /// A reason to inline beyond the core's, which are: it returns a resource, may write one through a parameter, or is a
  /// method of an object that holds one.
  virtual bool needsInlining(const Decl& /*definition*/) { return false; }
  /// May lower a loop in its own way, as by unrolling it; returns whether it did.
  virtual bool lowerLoop(const Stmt& /*loop*/) { return false; }
};

}  // namespace shaderd::spirv
