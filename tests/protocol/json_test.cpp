// Writing JSON.
#include "protocol/json.h"

#include <gtest/gtest.h>

namespace shaderd::protocol {
namespace {

TEST(Serialize, WritesALongStringAsTheLibraryWould) {
  for (int byte = 0; byte < 256; ++byte) {
    std::string text = std::string(5000, 'a') + "\n\n";
    // At each place among the bytes that are looked at together.
    for (std::size_t column = 0; column < 17; ++column) {
      text.append(column, ' ').append(1, static_cast<char>(byte)).append(column % 3, 'b').append("\n");
    }
    const Json message = {{"id", 1}, {"result", {{"stale", false}, {"text", text + "光"}}}};
    ASSERT_EQ(serialize(message), message.dump(-1, ' ', false, Json::error_handler_t::replace)) << byte;
  }
}

}  // namespace
}  // namespace shaderd::protocol
