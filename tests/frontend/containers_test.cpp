// The interner, its hash table, and the walk over graphs.
#include <gmock/gmock.h>

#include <functional>
#include <string>

#include "frontend/support/graph_walk.h"
#include "frontend/support/interner.h"

namespace shaderd {
namespace {

TEST(Interner, KeepsValuesApartWhoseFingerprintsCollide) {
  using TextId = Id<std::string>;
  Interner<TextId, std::string> texts;
  const auto intern = [&texts](const std::string& text) {
    return texts.intern(
        7, [&text](const std::string& known) { return known == text; }, [&text] { return text; });
  };
  constexpr std::size_t kCount = 300;
  for (std::size_t round = 0; round < 2; ++round) {
    for (std::size_t number = 0; number < kCount; ++number) {
      ASSERT_EQ(intern(std::to_string(number)), TextId(number));
    }
  }
  EXPECT_EQ(texts.size(), kCount);
}

TEST(GraphWalk, PutsEachNodeAfterItsSuccessorsAndEndsOnACycle) {
  const std::vector<std::vector<std::size_t>> edges = {{1, 2}, {3}, {3, 0}, {}, {0}};
  const std::vector<std::size_t> roots = {0};
  const auto visitSuccessors = [&edges](std::size_t node, const auto& visit) {
    std::ranges::for_each(edges[node], visit);
  };
  EXPECT_THAT(reachableInPostOrder<std::size_t>(roots, edges.size(), std::identity(), visitSuccessors),
              testing::ElementsAre(3, 1, 2, 0));
}

}  // namespace
}  // namespace shaderd
