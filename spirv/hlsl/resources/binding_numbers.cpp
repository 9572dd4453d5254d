#include "spirv/hlsl/resources/binding_numbers.h"

#include <algorithm>
#include <map>

namespace shaderd::spirv {
namespace {

/// The last shift for the register's own space wins, and else the last for all spaces.
int shiftOf(const HlslOptions& options, char registerClass, int space) {
  std::optional<int> own;
  int general = 0;
  for (const RegisterShift& shift : options.registerShifts) {
    if (shift.registerClass == registerClass && shift.space == space) {
      own = shift.shift;
    } else if (shift.registerClass == registerClass && !shift.space) {
      general = shift.shift;
    }
  }
  return own.value_or(general);
}

/// The runs of one set that are taken, from their first binding to their end.
using TakenRuns = std::map<Word, Word>;

void take(TakenRuns& taken, Word first, Word count) {
  // A run that ends where this one starts grows, which keeps the search short.
  const auto next = taken.lower_bound(first);
  Word& end = next != taken.begin() && std::prev(next)->second == first ? std::prev(next)->second : taken[first];
  end = std::max(end, first + count);
}

Word firstFreeRun(const TakenRuns& taken, Word count) {
  Word first = 0;
  for (const auto& [begin, end] : taken) {
    if (first + count <= begin) {
      break;
    }
    first = std::max(first, end);
  }
  return first;
}

}  // namespace

BindingRequest requestOf(const Program& program, const Decl& variable) {
  const Annotations& annotations = program.annotationsOf(variable.qualifiers);
  if (annotations.binding) {
    return {static_cast<Word>(annotations.set.value_or(0)), static_cast<Word>(*annotations.binding)};
  }
  const Register given = annotations.hlslRegister.value_or(Register());
  BindingRequest request{.set = static_cast<Word>(given.space)};
  if (given.registerClass != 0) {
    // Both halves of a combined descriptor must end up at one binding.
    const bool isCombined =
        program.findAttribute(variable.qualifiers.annotations, "vk::combinedimagesampler") != nullptr;
    const int shift = shiftOf(program.options.hlsl, isCombined ? 't' : given.registerClass, given.space);
    request.binding = static_cast<Word>(given.index) + static_cast<Word>(shift);
  }
  return request;
}

void BindingNumbers::attach(BindingId id, SpvId variable, Origin origin, Word offset) {
  attachments_.push_back({id, variable, origin, offset});
}

void BindingNumbers::finish(Module& module) {
  std::map<Word, TakenRuns> takenBySet;
  std::vector<BindingRequest*> open;
  for (BindingRequest& request : requests_) {
    if (request.binding) {
      take(takenBySet[request.set], *request.binding, request.count);
    } else {
      open.push_back(&request);
    }
  }
  std::ranges::stable_sort(open, {}, &BindingRequest::turn);
  for (BindingRequest* request : open) {
    TakenRuns& taken = takenBySet[request->set];
    request->binding = firstFreeRun(taken, request->count);
    take(taken, *request->binding, request->count);
  }
  const Origin outer = module.origin();
  for (const Attachment& attachment : attachments_) {
    const BindingRequest& request = requests_[attachment.request];
    module.setOrigin(attachment.origin);
    module.decorate(attachment.variable, Decoration::DescriptorSet, {request.set});
    module.decorate(attachment.variable, Decoration::Binding, {request.binding.value_or(0) + attachment.offset});
  }
  module.setOrigin(outer);
}

}  // namespace shaderd::spirv
