// Users' text, made safe to show on one line.
#pragma once

#include <string>
#include <string_view>

namespace shaderd {

/// Puts a `?` for each character that would end the line, reorder it or steer a terminal, and for each byte that is
/// not UTF-8. Tabs stay, and so does the number of characters.
std::string printable(std::string_view text);

}  // namespace shaderd
