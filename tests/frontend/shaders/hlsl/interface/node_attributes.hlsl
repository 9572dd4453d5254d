// options: -T lib_6_8 --target-env=d3d
struct Job { uint size; };

[NodeIsProgramEntry]  // error: misplaced-attribute
void helper() {}

[Shader("node")]
[NodeLaunch("Thread")]  // error: invalid-attribute
[NodeDispatchGrid(1, 1, 1)]
[NodeMaxRecursionDepth(33)]  // error: invalid-attribute
[numthreads(1, 1, 1)]
void first(
    [AllowSparseNodes]  // error: invalid-entry-point
    [NodeArraySize(2)]  // error: invalid-entry-point
    const RWDispatchNodeInputRecord<Job> input) {
  input.Get().size = 1;  // error: not-assignable
}

[Shader("compute")]
[numthreads(1, 1, 1)]
void second() {
  GetRemainingRecursionLevels();  // error: wrong-stage
}
