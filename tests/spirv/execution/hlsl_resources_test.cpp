// HLSL variables that hold resources choose the right ones when they run.
#include "tests/spirv/execution/execution.h"

namespace shaderd::test {
namespace {

TEST_F(Execution, HlslUnrolledLoopVisitsSeparateBuffers) {
  expectResult("a.hlsl", R"(
    RWStructuredBuffer<uint> results : register(u0);
    StructuredBuffer<uint> first : register(t1);
    StructuredBuffer<uint> second : register(t2);
    [numthreads(1, 1, 1)] void main() {
      StructuredBuffer<uint> sources[4] = {first, second, first, second};
      [unroll] for (uint source = 0; source < 4; ++source) {
        if (sources[source][source / 2] == 20) { continue; }
        if (sources[source][source / 2] == 21) { break; }
        results[source] = sources[source][source / 2];
      }
    })",
               {.buffers = {{0, 0, 0, 0}, {10, 11}, {20, 21}}}, {10, 0, 11, 0});
}

TEST_F(Execution, HlslStaticBufferChangesBetweenCalls) {
  expectResult("a.hlsl", R"(
    RWStructuredBuffer<uint> results : register(u0);
    StructuredBuffer<uint> first : register(t1);
    StructuredBuffer<uint> second : register(t2);
    struct Cursor { StructuredBuffer<uint> source; uint position; };
    static Cursor cursor = {first, 0};
    uint next() { return cursor.source[cursor.position++]; }
    void rewindTo(StructuredBuffer<uint> source) { cursor.source = source; cursor.position = 0; }
    [numthreads(1, 1, 1)] void main() {
      results[0] = next();
      results[1] = next();
      rewindTo(second);
      results[2] = next();
    })",
               {.buffers = {{0, 0, 0}, {10, 11}, {20, 21}}}, {10, 11, 20});
}

}  // namespace
}  // namespace shaderd::test
