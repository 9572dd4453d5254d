// args: -T cs_6_0
// has: OpMemberDecorate %Particle 1 Offset 4
// has: OpAccessChain * %particles * %int_1 %int_1
struct Particle {
  float mass;
  struct {
    float age;
    float heat;
  };
};
RWStructuredBuffer<Particle> particles;

[numthreads(1, 1, 1)]
void main() { particles[0].heat = particles[1].age; }
