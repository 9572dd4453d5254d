// What a module shows to its host: entry points, variables, layouts and specialization constants.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frontend/model/options.h"
#include "spirv/module/binary.h"

namespace shaderd::spirv {

/// A variable, or a member of one. Types have GLSL's names.
struct Reflected {
  std::string name;
  /// Of one element, if it is an array.
  std::string type;
  /// From the outermost; 0 for a length that only the buffer decides.
  std::vector<Word> dimensions;
  std::vector<Reflected> members;

  // In bytes, in a buffer. The size of a descriptor is that of one element.
  std::optional<Word> offset;
  std::optional<Word> size;
  std::optional<Word> arrayStride;
  std::optional<Word> matrixStride;
  bool isRowMajor = false;

  std::optional<Word> location;
  std::optional<Word> component;
  std::string builtIn;
  bool isPatch = false;
  /// A fragment shader's input that holds the values of the primitive's vertices.
  bool isPerVertex = false;

  std::optional<Word> set;
  std::optional<Word> binding;
  /// "uniformBuffer", "combinedImageSampler", ..., after Vulkan's descriptor types; "uniform" for a loose one.
  std::string kind;

  /// For a variable: whether any function names it, and where it was declared.
  bool isUsed = false;
  Origin origin;
};

struct Reflection {
  struct EntryPoint {
    std::string name;
    Stage stage = Stage::Any;
    /// Empty for stages that have none. Specialization constants count with their defaults.
    std::vector<Word> workgroupSize;
  };
  struct SpecializationConstant {
    std::string name;
    Word id = 0;
    std::string type;
    /// As a JSON literal would have it.
    std::string value;
  };

  std::vector<EntryPoint> entryPoints;
  std::vector<Reflected> inputs;
  std::vector<Reflected> outputs;
  std::vector<Reflected> bindings;
  std::vector<Reflected> pushConstants;
  std::vector<SpecializationConstant> specializationConstants;
};

/// `binary` must be a valid module.
Reflection reflect(const Binary& binary);

}  // namespace shaderd::spirv
