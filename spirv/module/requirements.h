// The capabilities and extensions of a module, derived from the grammar entries that it uses.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/support/hash.h"
#include "spirv/module/instruction.h"

namespace shaderd::spirv {

/// A capability or an extension, with the oldest version of SPIR-V that can have it.
struct VersionNeed {
  std::string_view name;
  Version version;
};

/// Where the grammar offers alternatives, one that is already required wins; else the first that is not a vendor's.
/// So a caller chooses among alternatives by requiring its choice.
class Requirements {
 public:
  explicit Requirements(Version version) : version_(version) {}

  void require(Capability capability);
  void requireExtension(std::string_view name);
  /// Notes the use of an opcode, enumerant or extended instruction, and returns whether that requires anything.
  bool use(const Entry& entry);
  /// Notes the opcodes and enumerants of every instruction.
  void useAll(std::span<const Word> instructions);

  /// Whether the capability is required or implied by a required one.
  bool has(Capability capability) const;
  bool hasExtension(std::string_view name) const;

  /// Covers all that was required and used, in order.
  Fingerprint fingerprint() const;

  /// After `declare`: the newest capability or extension that needs a later version of SPIR-V, if any.
  std::optional<VersionNeed> findTooNew() const;

  /// Settles the open alternatives, and gives the `OpCapability` and `OpExtension` instructions.
  Code declare();

 private:
  void useEnumerants(Instruction instruction, const Entry& opcode);
  void useEnumerant(Kind kind, Word value);
  void chooseCapability(const Entry& entry);
  void chooseExtension(const Entry& entry);

  Version version_;
  std::vector<Capability> capabilities_;
  std::vector<std::string> extensions_;
  std::vector<const Entry*> used_;
  /// The core opcodes that were noted, of those that have no enumerants.
  std::array<bool, 512> isNoted_{};
};

}  // namespace shaderd::spirv
