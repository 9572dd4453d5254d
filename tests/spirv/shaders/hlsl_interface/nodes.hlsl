// args: -T lib_6_8 --target-env=vulkan1.3
// args: -T lib_6_8 --target-env=vulkan1.3 -O
// has: OpExtension "SPV_AMDX_shader_enqueue"
// has: OpExecutionModeId %spread MaxNumWorkgroupsAMDX %uint_64 %uint_32 %uint_1
// has: OpExecutionModeId %spread MaxNodeRecursionAMDX %uint_3
// has: OpExecutionMode %gather CoalescingAMDX
// has: OpExecutionModeId %gather ShaderIndexAMDX %uint_5
// has: OpExecutionMode %single LocalSize 1 1 1
// has: OpExecutionModeId %twin StaticNumWorkgroupsAMDX %uint_2 %uint_1 %uint_1
// has: OpExecutionModeId %twin SharesInputWithAMDX
// has: OpConstantStringAMDX "gather"
// has: OpConstantStringAMDX "idle"
// has: PayloadNodeBaseIndexAMDX %uint_5
// has: PayloadNodeArraySizeAMDX %uint_4
// has: NodeSharesPayloadLimitsWithAMDX
// has: OpMemberDecorate %Grid* 1 PayloadDispatchIndirectAMDX
// has: OpDecorate %Batch* TrackFinishWritingAMDX
// has: = OpAllocateNodePayloadsAMDX * %uint_4 %uint_1 %uint_0
// has: = OpAllocateNodePayloadsAMDX * %uint_4 %uint_1 %uint_2
// has: = OpAllocateNodePayloadsAMDX * %uint_2 %uint_7 %uint_0
// has: OpMemoryModel Logical Vulkan
// has: = OpFinishWritingNodePayloadAMDX %bool %input
// has: = OpNodePayloadArrayLengthAMDX %uint %items
// count 5: OpEnqueueNodePayloadsAMDX
// count 4: = OpVariable * NodePayloadAMDX
struct Item { uint index; float2x2 turn; bool isLast; };
struct Grid { uint before; uint2 groups : SV_DispatchGrid; };
struct [NodeTrackRWInputSharing] Batch { Grid grid; uint total; };
RWStructuredBuffer<uint> results;

void fill(ThreadNodeOutputRecords<Item> records, uint index) {
  records.Get().index = index;
  records[0].isLast = index == 0;
}

void send(NodeOutput<Item> output, uint index) {
  ThreadNodeOutputRecords<Item> records = output.GetThreadNodeOutputRecords(1);
  fill(records, index);
  records.OutputComplete();
}

[Shader("node")] [NodeMaxDispatchGrid(64, 32, 1)] [NumThreads(8, 1, 1)] [NodeMaxRecursionDepth(3)]
void spread(RWDispatchNodeInputRecord<Batch> input, uint3 id : SV_DispatchThreadID,
            [MaxRecordsSharedWith(many)] [NodeID("gather", 5)] NodeOutput<Item> one,
            [MaxRecords(8)] [NodeArraySize(4)] [AllowSparseNodes] NodeOutputArray<Item> many, EmptyNodeOutput idle) {
  input.Get().total = id.x;
  Barrier(input, GROUP_SYNC | DEVICE_SCOPE);
  send(one, input.Get().grid.before);
  if (input.FinishedCrossGroupSharing()) {
    send(many[2], GetRemainingRecursionLevels());
  }
}

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(8, 1, 1)] [NodeID("gather", 5)]
void gather([MaxRecords(8)] GroupNodeInputRecords<Item> items, uint thread : SV_GroupIndex,
            [MaxRecords(7)] NodeOutput<Item> copies, [MaxRecords(8)] EmptyNodeOutputArray done) {
  GroupNodeOutputRecords<Item> records = copies.GetGroupNodeOutputRecords(7);
  records[thread] = items[thread];
  records.OutputComplete();
  done[items.Get().index].GroupIncrementOutputCount(items.Count());
}

[Shader("node")] [NodeLaunch("thread")]
void single(ThreadNodeInputRecord<Item> item, EmptyNodeOutput done) {
  results[0] = item.Get().index;
  done.ThreadIncrementOutputCount(1);
}

[Shader("node")] [NodeDispatchGrid(2, 1, 1)] [NumThreads(1, 1, 1)] [NodeShareInputOf("spread")]
void twin(RWDispatchNodeInputRecord<Batch> batch) {}
