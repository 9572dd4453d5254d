// How much memory is asked for ahead of a unit.
#include "server/platform/heap_forecast.h"

#include <gmock/gmock.h>

#include <vector>

namespace shaderd::server {
namespace {

class Forecasts : public testing::Test {
 protected:
  std::vector<std::size_t> hints;
  HeapForecast forecast{[this](std::size_t bytes) { hints.push_back(bytes); }};
};

TEST_F(Forecasts, ASmallUnitGetsNoHint) {
  forecast.noteRoot(1000);
  forecast.noteGeneration();
  EXPECT_THAT(hints, testing::IsEmpty());
}

TEST_F(Forecasts, AUnitThatIsMadeAgainGetsNoSecondHint) {
  forecast.noteRoot(100'000);
  forecast.noteRoot(100'000);
  EXPECT_THAT(hints, testing::ElementsAre(2'800'000));
}

TEST_F(Forecasts, AModuleGetsAHintOfItsOwn) {
  forecast.noteRoot(100'000);
  forecast.noteGeneration();
  EXPECT_THAT(hints, testing::SizeIs(2));
}

TEST_F(Forecasts, AHintReachesPastTheNextHeader) {
  forecast.noteRoot(1000);
  forecast.noteHeader(100'000);
  forecast.noteHeader(1000);
  EXPECT_THAT(hints, testing::ElementsAre(testing::Gt(24 * 101'000)));
}

}  // namespace
}  // namespace shaderd::server
