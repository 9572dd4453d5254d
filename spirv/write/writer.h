// Turns a shader of the IR into a SPIR-V module: chooses its forms, numbers its symbols and declares what it needs.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <unordered_map>

#include "spirv/ir/shader.h"
#include "spirv/module/pieces.h"
#include "spirv/module/requirements.h"
#include "spirv/write/function_encoder.h"
#include "spirv/write/symbol_order.h"

namespace shaderd::spirv {

/// Writing a shader again encodes only the functions that were replaced.
class Writer {
 public:
  struct Result {
    /// Valid until the next call.
    ModulePieces pieces;
    /// Why there is no module.
    std::optional<Finding> failure;
    /// Whether ids mean something else than in the last result.
    bool isRenumbered = false;
  };

  /// With a `locator`, the code says where it comes from.
  Writer(Module& module, bool keepsOrigins, SourceLocator* locator = nullptr)
      : module_(module), keepsOrigins_(keepsOrigins), locator_(locator) {}

  /// The shader must be legal.
  Result write(const Shader& shader);

  /// One more than the highest id that was ever given out.
  Word bound() const { return ids_ ? ids_->bound() : 0; }

 private:
  struct CachedFunction {
    FunctionRef source;
    EncodedFunction encoded;
    /// The revision of the piece with the function's names. Its decorations and its code have the next two numbers.
    std::uint32_t revision = 0;
  };

  /// The instructions outside functions.
  struct Sections {
    Code preamble;
    Code names;
    Code decorations;
    Code globals;
  };

  struct CachedSection {
    Code code;
    std::uint32_t revision = 0;
  };

  std::vector<const CachedFunction*> encodeFunctions(const Shader& shader);
  void writeSymbol(const SymbolOrder::Row& row, Sections& sections);
  void writeUseDecorations(const Needs& needs, std::span<const SymbolOrder::Row> symbols, Sections& sections);
  Piece pieceOf(const Code& code, std::uint32_t revision);
  Piece pieceOf(Code code, CachedSection& cached);

  Module& module_;
  bool keepsOrigins_;
  SourceLocator* locator_;
  std::optional<ResultIds> ids_;
  std::unordered_map<SpvId, CachedFunction> functions_;
  std::array<CachedSection, 4> sections_;
  std::uint32_t lastRevision_ = 0;
  bool hasOverflowed_ = false;
};

}  // namespace shaderd::spirv
