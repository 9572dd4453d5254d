// args: -T cs_6_0
// has: OpAccessChain * %first %
// has: OpAccessChain * %second %
// has: OpAccessChain * %second_counter %
RWStructuredBuffer<uint> first;
RWStructuredBuffer<uint> second;
static RWStructuredBuffer<uint> current = first;

void choose() { current = second; }
void write(uint value) { current[0] = value; }

[numthreads(1, 1, 1)]
void main() {
  write(1);
  choose();
  write(current.IncrementCounter());
}
