#include "server/features/assist/assist.h"

#include "server/features/features.h"

namespace shaderd::server {

void registerAssist(Server& server) {
  registerHover(server);
  registerCompletion(server);
  registerSignatureHelp(server);
  registerInlayHints(server);
}

}  // namespace shaderd::server
