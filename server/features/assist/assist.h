// The features that help while typing: hover, completion, signature help and inlay hints.
#pragma once

namespace shaderd::server {

class Server;

void registerHover(Server& server);
void registerCompletion(Server& server);
void registerSignatureHelp(Server& server);
void registerInlayHints(Server& server);

}  // namespace shaderd::server
