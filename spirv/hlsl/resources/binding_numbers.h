// The descriptor sets and bindings of a module's resources.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "frontend/model/program.h"
#include "spirv/ir/shader.h"

namespace shaderd::spirv {

using BindingId = Id<struct BindingTag>;

/// A run of consecutive bindings.
struct BindingRequest {
  /// Resources that name no binding get the free ones in this order. Declared ones come in the order of their requests.
  /// The others take a binding only if they are used, in the order of their use.
  enum class Turn : std::uint8_t { Declared, Counter, ResourceHeap, SamplerHeap, HeapCounter };

  Word set = 0;
  std::optional<Word> binding;
  Word count = 1;
  /// Where the search for free bindings starts.
  Word lowest = 0;
  Turn turn = Turn::Declared;
  /// Whether a declared one takes no binding unless it is used.
  bool waitsForUse = false;
  /// For a counter: that of its buffer, which counts as used if the counter is.
  BindingId owner;
};

/// Every resource takes its binding, used or not, so that the numbers do not depend on the entry point.
class BindingNumbers {
 public:
  BindingId request(const BindingRequest& request) { return requests_.add(request); }
  const BindingRequest& operator[](BindingId id) const { return requests_[id]; }
  /// Puts a variable at binding number `offset` of a run.
  void attach(BindingId id, SpvId variable, Origin origin, Word offset = 0);

  /// Numbers what is left open, and decorates the variables that the shader uses or preserves.
  /// Returns those.
  std::vector<SpvId> assign(Shader& shader) const;

 private:
  struct Attachment {
    BindingId request;
    Origin origin;
    Word offset;
  };

  IdVector<BindingId, BindingRequest> requests_;
  /// By variable.
  std::unordered_map<SpvId, Attachment> attachments_;
};

}  // namespace shaderd::spirv
