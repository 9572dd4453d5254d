#include "frontend/model/operation.h"

#include <array>

namespace shaderd {

std::string_view spellingOf(Operator operation) {
  static constexpr auto kSpellings = std::to_array<std::string_view>({
      "",   "+",  "-", "!", "~", "++", "--", "++", "--", "+",  "-", "*",  "/",  "%",  "%",  "*",
      "<<", ">>", "&", "|", "^", "&&", "||", "^^", "<",  "<=", ">", ">=", "==", "!=", "==", "!=",
  });
  static_assert(kSpellings.size() == static_cast<std::size_t>(Operator::AnyNotEqual) + 1);
  return kSpellings[static_cast<std::size_t>(operation)];
}

}  // namespace shaderd
