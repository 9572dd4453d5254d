// has: OpCapability SubgroupBallotKHR
#version 460
#extension GL_KHR_memory_scope_semantics : require
void main() {
  memoryBarrier(gl_ScopeSubgroup, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}
