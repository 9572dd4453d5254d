// args: -T as_6_5 --target-env=vulkan1.2
// has: %work = OpVariable * TaskPayloadWorkgroupEXT
// has: OpEmitMeshTasksEXT * %work
// lacks: OpVariable * Workgroup
struct Payload { uint items[32]; };
groupshared Payload work;

[numthreads(32, 1, 1)]
void main(uint id : SV_GroupIndex) {
  work.items[id] = id;
  DispatchMesh(32, 1, 1, work);
}
