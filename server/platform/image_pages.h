// How Linux maps the executable's own file.
#pragma once

#include <cstddef>

namespace shaderd::server::platform {

/// Has the kernel cache a part of the executable's file in `count` huge pages, the first of which holds `address`, if
/// it can. This process and all later ones then map that part with one fault for every 2 MB, and not for every 64 kB.
void cacheInHugePages(const void* address, std::size_t count);

}  // namespace shaderd::server::platform
