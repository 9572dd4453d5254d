// The escape sequences of string and character literals.
#pragma once

#include <string>
#include <string_view>

namespace shaderd {

/// What a literal stands for. `literal` has its quotes.
std::string unescapeLiteral(std::string_view literal);

}  // namespace shaderd
