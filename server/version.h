// The release that this executable belongs to.
#pragma once

#include <string_view>

namespace shaderd::server {

std::string_view version();

}  // namespace shaderd::server
