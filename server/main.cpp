// The entry point of the executable.
#include <cstdio>
#include <string>

#include "server/version.h"

int main() {
  std::puts(("shaderd " + std::string(shaderd::server::version())).c_str());
}
