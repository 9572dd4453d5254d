// args: -T cs_6_0
// count 3: OpFunctionCall %int %next
RWStructuredBuffer<int> results;

struct Counter {
  static const int kStep = 2;
  static int total;
  static int origin() { return 3; }
  int unused;
};
int Counter::total = 0;

int next() { return results[0]++; }

// The object is evaluated although a static member does not need it. Without side effects, a constant stays one.
[numthreads(1, 1, 1)]
void main() {
  Counter counters[4];
  int sized[counters[0].kStep] = {1, 2};
  results[1] = counters[next()].origin();
  results[2] = counters[next()].kStep;
  counters[next()].total += sized[1];
  results[3] = Counter::total;
}
