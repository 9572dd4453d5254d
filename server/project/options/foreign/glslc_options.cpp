// The options of glslc, as of shaderc 2026.3.
#include <array>

#include "server/project/options/foreign/foreign_compiler.h"

namespace shaderd::server {
namespace {

constexpr auto kGlslcOptions = std::to_array<ForeignOption>({
    respelled("-o*", "FILE", "--output=$1", "The output file; - for standard output"),
    respelled("-c", "", "--each", "One module for each input"),
    respelled("-S", "", "--each --assembly", "Assembly in place of a binary"),
    respelled("-E", "", "--preprocess", "Only preprocess"),
    respelled("-mfmt=*", "bin|c|num", "--format=$1", "A binary, a C initializer list, or bare numbers"),
    respelled("-M -MM", "", "--only-dependencies -w", "Only list the files that are read, as a rule for Make"),
    respelled("-MD", "", "--dependencies", "Also write that rule"),
    respelled("-MF*", "FILE", "--dependency-file=$1", "The file for the rule of `-MD`"),
    respelled("-MT*", "TARGET", "--dependency-target=$1", "The target of that rule"),
    respelled("-h --help", "", "--help", "List the options"),
    respelled("--version", "", "--version", "Print the version"),
    respelled("--show-limits", "", "--show-limits", "Print the limits"),

    positional("-x*", "LANGUAGE", "--lang=$1"),
    positional("-fshader-stage=*", "NAME", "-fshader-stage=$1"),
    positional("-fentry-point=*", "NAME", "-E $1"),
    alike("-D*", "NAME[=VALUE]"),
    alike("-I*", "FOLDER"),
    respelled("-std=*", "VERSION", "--glsl-version=$1"),
    alike("--target-env=*", "TARGET"),
    respelled("--target-env=opengl --target-env=opengl4.5", "", "--target-env=opengl-spirv"),
    refused("--target-env=opengl_compat", "", "glslc no longer has it either"),
    alike("--target-spv=*", "VERSION"),
    respelled("-flimit=*", "TEXT", "--limits=$1"),
    respelled("-flimit-file", "FILE", "--limits=$<", "As `--limits`, from a file"),
    alike("-w"),
    alike("-Werror"),

    respelled("-O", "", "-O", "Optimize for speed; without `-g`, also drop names"),
    respelled("-Os", "", "-Os", "The same for size"),
    alike("-O0"),
    alike("-g"),
    respelled("-finvert-y", "", "-fvk-invert-y"),
    respelled("-fnan-clamp", "", "--nan-clamp"),
    respelled("-fhlsl-offsets", "", "--hlsl-offsets"),
    respelled("-fhlsl-16bit-types", "", "-enable-16bit-types"),
    respelled("-fhlsl_functionality1 -fhlsl-functionality1", "", "-fspv-reflect"),

    respelled("-fauto-bind-uniforms", "", "--auto-map-bindings"),
    respelled("-fauto-map-locations", "", "--auto-map-locations"),
    respelled("-fpreserve-bindings", "", "-fspv-preserve-bindings"),
    respelled("-fhlsl-iomap", "", "--kinds-by-register"),
    respelled("-fresource-set-binding", "[STAGE] REGISTER SET BINDING ...", "--bind-register=$2:$3:$4:$1"),
    respelled("-fubo-binding-base -fcbuffer-binding-base", "[STAGE] N", "--binding-base=ubo:$2:$1"),
    respelled("-fssbo-binding-base", "[STAGE] N", "--binding-base=ssbo:$2:$1"),
    respelled("-ftexture-binding-base", "[STAGE] N", "--binding-base=texture:$2:$1"),
    respelled("-fsampler-binding-base", "[STAGE] N", "--binding-base=sampler:$2:$1"),
    respelled("-fimage-binding-base", "[STAGE] N", "--binding-base=image:$2:$1"),
    respelled("-fuav-binding-base", "[STAGE] N", "--binding-base=uav:$2:$1"),
    refused("-fauto-combined-image-sampler", "", "shaderd does not merge textures with their samplers"),
    refusedOutput("*.spvasm", "", "shaderd has no assembler; use spirv-as"),
});

/// The limits that are not glslang's.
constexpr auto kGlslcLimits = std::to_array<std::pair<std::string_view, int>>({
    {"MaxLights", 8},
    {"MaxTextureUnits", 2},
    {"MaxTextureCoords", 8},
    {"MaxVertexAttribs", 16},
    {"MaxVaryingFloats", 60},
    {"MaxVertexTextureImageUnits", 16},
    {"MaxTextureImageUnits", 16},
    {"MaxFragmentUniformComponents", 1024},
    {"MaxDrawBuffers", 8},
    {"MaxVertexUniformVectors", 256},
    {"MaxVaryingVectors", 15},
    {"MaxFragmentUniformVectors", 256},
    {"MaxComputeUniformComponents", 512},
    {"MaxGeometryUniformComponents", 512},
    {"MaxGeometryVaryingComponents", 60},
    {"MaxFragmentAtomicCounterBuffers", 0},
    {"MaxAtomicCounterBufferSize", 32},
});

void completeAsGlslc(std::string_view path, CompilerArguments& arguments) {
  completeAsGlslang(path, arguments);
  for (const auto& [name, value] : kGlslcLimits) {
    arguments.glsl.limits.insert(arguments.glsl.limits.begin(), {std::string(name), value});
  }
}

}  // namespace

constinit const ForeignCompiler kGlslc = {.programs = "glslc",
                                          .options = kGlslcOptions,
                                          .defaults = "--target-env=vulkan1.0 --default-version=110",
                                          .complete = completeAsGlslc,
                                          .warnings = "unknown-extension unknown-attribute warning-directive",
                                          .definesAsEmpty = true};

}  // namespace shaderd::server
