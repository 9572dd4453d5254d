// options: -T lib_6_8 --target-env=d3d
struct Job {
  float weight;
  struct {
    uint3 grid : SV_DispatchGrid;
    struct { float depth; };
  };
};

[Shader("node")]
[NodeMaxDispatchGrid(8, 1, 1)]
[numthreads(8, 1, 1)]
void run(DispatchNodeInputRecord<Job> input) {
  Job job = input.Get();
  job.depth = job.grid.x * job.weight;
  job.height = 1;  // error: no-such-member
}
