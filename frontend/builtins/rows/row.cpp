#include "frontend/builtins/rows/row.h"

#include <algorithm>

namespace shaderd::builtins {

std::string_view Term::choose(Scalar element) const {
  std::size_t place = 3;
  if (isFloat(element)) {
    place = 0;
  } else if (isInteger(element)) {
    place = isSigned(element) ? 1 : 2;
  }
  return names[std::min(place, names.size() - 1)];
}

}  // namespace shaderd::builtins
