// The state that all parts of the translator share.
//
// The translator inlines every call and takes every value apart into words, so composites cost nothing when the code
// runs. Pointers never reach registers either: which variable one leads to is known here, and only its offset varies.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "spirv/ir/shader.h"
#include "spirv/run/device/device.h"
#include "spirv/run/trace.h"
#include "spirv/run/translate/numbers.h"

namespace shaderd::spirv::run {

class Inspector;

struct Pointer {
  enum class Space : std::uint8_t {
    /// Each invocation has its own.
    Cells,
    Buffer,
    /// An array of blocks, of which no element is chosen yet.
    Buffers,
    Texel,
  };

  Space space = Space::Cells;
  /// Its offset is the part that does not vary.
  Region region;
  /// The rest of it, in bytes.
  Register offset = kNoRegister;

  /// The variable's cells. If it has shadows, as many follow: see `checks.h`.
  Register firstCell = 0;
  Word cellCount = 0;
  bool hasShadows = false;
  /// The number of the buffer or the image.
  Register resource = kNoRegister;
  Word bufferCount = 1;
  Registers texel;

  // For a trace.
  std::string path;
  Registers indices;
};

/// One inlined copy of a function.
struct CallFrame {
  const Function& function;
  std::vector<Registers> values = std::vector<Registers>(function.size());
  std::unordered_map<SpvId, Pointer> pointers;
};

/// What is added to the shader's own code.
struct Instrumentation {
  /// Checks for undefined behaviour.
  Inspector* inspector = nullptr;
  /// Records `tracedLane`. Needs an inspector.
  Trace* trace = nullptr;
  Word tracedLane = 0;
  bool countsCost = false;
  /// The expression whose value is the picture, in place of the output.
  std::optional<Origin> shown;
};

struct Translation {
  Translation(Types& allTypes, Device& itsDevice, const Shader& itsShader, const Kernels& kernels,
              const Instrumentation& added)
      : module(allTypes.module()),
        types(allTypes),
        device(itsDevice),
        shader(itsShader),
        calls(itsShader),
        instrumentation(added),
        assembler(kernels),
        numbers(assembler, allTypes) {}

  /// Refuses a value that is too large.
  Word wordCount(SpvId type);
  SpvId typeOf(SpvId value) const { return frame->function.typeOf(module, value); }
  const Registers& registersOf(SpvId value);
  Vector componentsOf(SpvId value) { return numbers.split(typeOf(value), registersOf(value)); }
  Number numberOf(SpvId value) { return componentsOf(value).front(); }
  /// Null for any other value.
  const Pointer* findPointer(SpvId value) const;
  const Pointer& pointerOf(SpvId value) const;
  Number readCell(Register cell) { return numbers.wordIn(assembler.compute(Op::CopyObject, std::array{cell})); }

  Module& module;
  Types& types;
  Device& device;
  const Shader& shader;
  CallGraph calls;
  Instrumentation instrumentation;
  Assembler assembler;
  Numbers numbers;

  CallFrame* frame = nullptr;
  std::unordered_map<SpvId, Registers> constants;
  std::unordered_map<SpvId, Pointer> globals;
  /// The lane's number in its wave, and its pixel.
  Number lane;
  Vector pixel;
  /// Cells: whether the pixel is discarded, the instructions that it has run, and the colour of what is shown.
  Register discarded = kNoRegister;
  Register cost = kNoRegister;
  Register shownColour = kNoRegister;
  bool writesMemory = false;
  /// For a value that was loaded from a variable, the register that says whether it was ever written.
  std::unordered_map<Register, Register> shadows;
};

/// Whether the first entry point has it.
bool hasMode(const Shader& shader, ExecutionMode mode);

/// The instruction at hand. Its origin is the module's.
struct Current {
  Op op;
  SpvId type;
  Operands operands;
  /// For an instruction of GLSL.std.450, which `operands` then starts behind, that one; otherwise `op`.
  Operation operation;

  SpvId operator[](std::size_t index) const { return operands[index].id(); }
};

// Each of these gives the result's registers, or nothing for an instruction that is not of its kind.
using Translated = std::optional<Registers>;
Translated translateComposite(Translation& translation, const Current& inst);
Translated translateMemory(Translation& translation, const Current& inst);
Translated translateGeometry(Translation& translation, const Current& inst);
Translated translateBits(Translation& translation, const Current& inst);
Translated translateWave(Translation& translation, const Current& inst);
Translated translateImage(Translation& translation, const Current& inst);

}  // namespace shaderd::spirv::run
