// Interning, derived requirements, and reading binaries.
#include "spirv/module/module.h"

#include <gmock/gmock.h>

#include "spirv/listing/listing.h"
#include "spirv/module/function_builder.h"
#include "spirv/module/reachability.h"

namespace shaderd::spirv {
namespace {

using testing::HasSubstr;
using testing::Not;

Binary binaryOf(Module& module) {
  EXPECT_TRUE(module.settle());
  return join(module.pieces());
}

std::string listingOf(Module& module) {
  return makeListing(binaryOf(module)).text();
}

std::string listingWithInstruction(Module& module, Op op) {
  FunctionBuilder function(module, module.newId(), module.voidType());
  function.emitVoid(op);
  function.finish();
  return listingOf(module);
}

TEST(Module, SharesEqualTypesAndConstantsAtAnySize) {
  Module module(Version::V1_0);
  std::vector<SpvId> ids;
  for (std::uint32_t value = 0; value < 2000; ++value) {
    ids.push_back(module.uintConstant(value));
  }
  for (std::uint32_t value = 0; value < 2000; ++value) {
    ASSERT_EQ(module.uintConstant(value), ids[value]);
  }
  EXPECT_NE(module.intConstant(1), module.uintConstant(1));
}

TEST(Module, KeepsArraysOfDifferentStridesApart) {
  Module module(Version::V1_0);
  const auto array = [&](Word stride) { return module.arrayType(module.floatType(), module.uintConstant(4), stride); };
  EXPECT_EQ(array(16), array(16));
  EXPECT_NE(array(16), array(4));
  EXPECT_NE(array(4), array(0));
}

TEST(Module, DeclaresAnExtensionOnlyBeforeItBecameCore) {
  Module old(Version::V1_5);
  EXPECT_THAT(
      listingWithInstruction(old, Op::DemoteToHelperInvocation),
      AllOf(HasSubstr("OpCapability DemoteToHelperInvocation"), HasSubstr("SPV_EXT_demote_to_helper_invocation")));
  Module current(Version::V1_6);
  EXPECT_THAT(listingWithInstruction(current, Op::DemoteToHelperInvocation), Not(HasSubstr("OpExtension")));
}

TEST(Module, PrefersARequiredCapabilityAmongAlternatives) {
  Module unasked(Version::V1_4);
  unasked.intern(Op::TypeAccelerationStructureKHR, {}, {});
  EXPECT_THAT(listingOf(unasked), HasSubstr("OpCapability RayTracingKHR"));
  Module asked(Version::V1_4);
  asked.intern(Op::TypeAccelerationStructureKHR, {}, {});
  asked.require(Capability::RayQueryKHR);
  EXPECT_THAT(listingOf(asked), AllOf(Not(HasSubstr("RayTracing")), Not(HasSubstr("ray_tracing"))));
}

TEST(Module, RefusesAnInstructionThatIsTooLongToEncode) {
  Module module(Version::V1_0);
  module.name(module.floatType(), std::string(300'000, 'x'));
  EXPECT_FALSE(module.settle());
}

TEST(Module, DoesNotTakeALiteralForAVariable) {
  Module module(Version::V1_4);
  const SpvId used = module.addVariable(StorageClass::Private, module.floatType());
  const SpvId unused = module.addVariable(StorageClass::Private, module.floatType());
  FunctionBuilder function(module, module.newId(), module.voidType());
  const SpvId value = function.emit(Op::Load, module.floatType(), {used});
  function.emit(Op::CompositeExtract, module.floatType(), {value, unused.word()});
  const SpvId id = function.id();
  function.finish();
  EXPECT_THAT(findReached(module, id).variables, testing::ElementsAre(used));
}

TEST(Binary, SaysWhatIsWrongWithAFile) {
  Module module(Version::V1_0);
  const std::string bytes(binaryOf(module).bytes());
  std::string problem;
  EXPECT_TRUE(readBinary(bytes, problem).has_value());
  EXPECT_FALSE(readBinary("#version 450\n", problem).has_value());
  EXPECT_THAT(problem, HasSubstr("magic number"));
  EXPECT_FALSE(readBinary(bytes.substr(0, bytes.size() - 4), problem).has_value());
  EXPECT_THAT(problem, HasSubstr("ends in the middle"));
}

}  // namespace
}  // namespace shaderd::spirv
