// Where the parts of a type lie in a buffer, under each packing rule, and how many locations it takes.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "frontend/model/program.h"

namespace shaderd {

struct Layout {
  /// `Unspecified` outside buffers, where nothing has an offset.
  Packing packing = Packing::Unspecified;
  /// As the SPIR-V decoration: a matrix's vectors are not contiguous.
  bool isRowMajor = false;

  bool isExplicit() const { return packing != Packing::Unspecified; }
  /// The layout of a field or block that may name its own matrix order.
  Layout within(const Qualifiers& qualifiers) const;
  std::uint32_t key() const { return static_cast<std::uint32_t>(packing) << 1 | (isRowMajor ? 1 : 0); }
};

struct Extent {
  std::uint32_t size = 0;
  std::uint32_t alignment = 1;
  /// Between the elements of an array, or the stored vectors of a matrix.
  std::uint32_t stride = 0;
};

/// Where a field lies. Bit-fields share a member; objects take no room in a buffer, and so have none.
struct FieldSlot {
  static constexpr std::uint32_t kNoMember = UINT32_MAX;

  std::uint32_t member = kNoMember;
  std::uint32_t offset = 0;  ///< In bytes.
  std::uint32_t firstBit = 0;
};

struct StructLayout {
  Extent extent;
  std::vector<FieldSlot> fields;
};

/// Whether SPIR-V has a matrix type for this. Other matrices are vectors (1xN, Nx1) or arrays of vectors.
bool isTrueMatrix(const TypeTable& types, const Type& type);

/// The locations of an input or output. Wide vectors of 64-bit components take two, but not as OpenGL's vertex inputs.
std::uint32_t countLocations(const TypeTable& types, TypeId id, bool isOpenGlVertexInput = false);
/// The locations of a loose uniform: one for each scalar, vector, matrix or object.
std::uint32_t countUniformLocations(const TypeTable& types, TypeId id);

/// Depends on interned values only, so one may serve a unit for its whole life. An unsized array has no size.
/// Whether a matrix of one row or column has each component in a register of its own, and so is stored as an array.
bool isSpreadMatrix(const TypeTable& types, const Type& type, Layout layout);

class Layouts {
 public:
  explicit Layouts(const Tables& tables) : tables_(tables) {}

  Extent extentOf(TypeId id, Layout layout);
  /// The reference stays valid. Without an explicit layout, only `member` and `firstBit` have meaning.
  const StructLayout& structOf(TypeId type, Layout layout);

 private:
  Extent matrixExtent(const Type& type, Layout layout) const;
  std::uint32_t placeField(const Field& field, Extent extent, std::uint32_t end, Packing packing) const;
  StructLayout layOutStruct(const Type& type, Layout layout);

  const Tables& tables_;
  std::unordered_map<std::uint64_t, StructLayout> structs_;
};

}  // namespace shaderd
