#include "server/version.h"

namespace shaderd::server {

std::string_view version() {
  return SHADERD_VERSION;
}

}  // namespace shaderd::server
