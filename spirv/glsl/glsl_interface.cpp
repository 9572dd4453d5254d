#include "spirv/glsl/glsl_interface.h"

#include <vector>

#include "spirv/glsl/descriptor_heaps.h"
#include "spirv/glsl/numbering.h"
#include "spirv/glsl/variables.h"
#include "spirv/lower/code/calls.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/recipes.h"
#include "spirv/lower/values/constants.h"

namespace shaderd::spirv {
namespace {

class GlslInterface : public ShaderInterface {
 public:
  explicit GlslInterface(Context& context) : context_(context), numbering_(context.program) {}

  /// Unused variables are declared too: the next stage may read an output that this one never writes.
  void begin() override {
    for (const Decl* variable : declaredVariables(context_.program)) {
      if (context_.program.constants.isSpecialized(variable->constant)) {
        declareSpecializationConstant(*variable);
      } else if (isInterface(*variable)) {
        globalPlace(context_, variable->id);
      }
    }
  }

  Place declareGlobal(const Decl& variable) override {
    if (isInDescriptorHeap(context_.program, variable)) {
      return declareHeapVariable(context_, variable);
    }
    Place place = declareVariable(context_, numbering_, variable);
    if (place.isMemory() && (place.storage == StorageClass::Input || place.storage == StorageClass::Output)) {
      stageVariables_.push_back(place.base);
    }
    return place;
  }

  void lowerEntryPoint(const EntryPoint& entryPoint) override {
    const SpvId id = context_.module.newId();
    writeFunction(context_, entryPoint.function,
                  [this, entryPoint, id] { lowerMain(context_.program[entryPoint.function], id); });
    const Decl& main = context_.program[entryPoint.function];
    context_.entryPoints.push_back({entryPoint.stage, id, context_.text(main.name), {}, context_.originOf(main)});
  }

  void finish() override {
    for (EntryPointRow& entryPoint : context_.entryPoints) {
      entryPoint.variables = stageVariables_;
    }
  }

 private:
  void lowerMain(const Decl& main, SpvId id) {
    const OriginScope origin(context_, context_.originOf(main));
    FunctionScope function(context_, id, context_.module.voidType());
    function.builder.name(id, context_.text(main.name));
    applyAnnotations(context_, context_.program.annotationsOf(main.qualifiers).spirv, {id});
    initializeGlobals(context_);
    const ActivationScope activation(context_, main);
    lowerBody(context_, main);
    function.builder.finish();
  }

  /// Built-ins and arrays of resources that nothing sizes would ask for capabilities, so they wait for a use.
  bool isInterface(const Decl& variable) const {
    const Storage storage = variable.qualifiers.storage;
    const bool isResource = storage == Storage::Uniform || storage == Storage::Buffer;
    return storage != Storage::None && storage != Storage::Private && !variable.isBuiltIn() &&
           !variable.qualifiers.has(Qualifier::Subroutine) && !(isResource && context_[variable.type].isUnsizedArray());
  }

  void declareSpecializationConstant(const Decl& variable) {
    if (context_.program.constants[variable.constant].specialization->kind == ExprKind::Literal) {
      lowerConstant(context_, variable.constant);
    }
  }

  Context& context_;
  Numbering numbering_;
  std::vector<SpvId> stageVariables_;
};

class GlslResourceVariables : public ResourceVariables {
 public:
  explicit GlslResourceVariables(Context& context) : context_(context) {}

  /// Only bindless textures give GLSL such variables.
  Place declare(TypeId type, std::string_view /*name*/, bool /*isStatic*/) override {
    context_.unsupported("a variable that holds a sampler or an image");
    return Place::of(zeroConstant(context_, type));
  }

 private:
  Context& context_;
};

}  // namespace

void installGlslInterface(Context& context) {
  context.interface = &context.extension<GlslInterface>();
  context.resourceVariables = &context.extension<GlslResourceVariables>();
}

}  // namespace shaderd::spirv
