// The options of glslang, as of version 16.6.
#include <array>

#include "server/project/options/foreign/foreign_compiler.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kShiftValues = "[STAGE] N [SET] ...";
constexpr int kYearOfGlslangsHlsl = 2018;

constexpr auto kGlslangOptions = std::to_array<ForeignOption>({
    asDefault("-V -V100", "", "--target-env=vulkan1.0"),
    asDefault("-V*", "N", "--target-env=vulkan1.0 -D VULKAN=$1"),
    asDefault("--client", "vulkan100", "--target-env=vulkan1.0"),
    respelled("-G -G100", "", "--target-env=opengl-spirv"),
    respelled("--client", "opengl100", "--target-env=opengl-spirv"),
    respelled("--target-env", "vulkan*", "--target-env=vulkan$1"),
    respelled("--target-env", "opengl", "--target-env=opengl-spirv"),
    respelled("--target-env", "spirv*", "--target-spv=spv$1"),

    respelled("-o", "FILE", "--output=$1", "The output file; by default `STAGE.spv`"),
    respelled("-x", "", "--format=num", "Write hexadecimal numbers"),
    respelled("--variable-name --vn", "NAME", "--variable=$1", "Write a C header with an array of this name"),
    asDefault("-H", "", "--target-env=vulkan1.0 --glslang-listing",
              "As `-V`, and print the module in glslang's layout"),
    respelled("--spirv-dis", "", "--assembly", "Also print the module as assembly"),
    respelled("-E", "", "--preprocess", "Only preprocess"),
    respelled("--depfile", "FILE", "--dependency-file=$1", "Write the files that are read, as rules for Make"),
    respelled("--stdin", "", "--stdin", "Read standard input"),
    respelled("-l", "", "--link", "Link the files of each stage"),
    respelled("--validate-io", "", "--match-stages", "Check the stages of a module each against the next"),
    respelled("-s", "", "--silent", "Print no messages"),
    respelled("--quiet", "", "--quiet", "Do not print the names of the inputs"),
    respelled("--error-column", "", "--columns", "Give columns in messages"),
    respelled("--absolute-path", "", "--absolute-paths", "Give absolute paths in messages"),
    respelled("-h --help", "", "--help", "List the options"),
    respelled("-v --version", "", "--version", "Print the versions"),
    respelled("-dumpversion -dumpfullversion", "", "--bare-version", "Print the version of glslang that this matches"),
    respelled("-c", "", "--show-limits", "Print the limits"),

    respelled("-D", "", "--lang=hlsl"),
    respelled("-S", "NAME", "--stage=$1"),
    respelled("-e --entry-point", "NAME", "-fspv-entrypoint-name=$1",
              "The entry point's name in the module, and in HLSL that of its function by default"),
    respelled("--source-entrypoint --sep", "NAME", "-E $1"),
    respelled("-D* --d --define-macro", "NAME[=VALUE]", "-D $1"),
    respelled("-U* --u --undef-macro", "NAME", "-U $1"),
    alike("-I*", "FOLDER"),
    respelled("-P* --p --preamble-text", "TEXT", "--preamble=$1"),
    respelled("-d", "", "--default-version=110"),
    respelled("--glsl-version", "VERSION", "--glsl-version=$1"),
    respelled("*.conf", "", "--limits=$<", "As `--limits`, from a file"),
    respelled("-w --suppress-warnings", "", "-w"),
    respelled("-R", "", "--relaxed-vulkan"),
    respelled("--set-default-uniform-block --sdub", "NAME SET BINDING", "--uniform-block=$1 -fvk-bind-globals $3 $2"),
    respelled("--set-atomic-counter-block --sacb", "NAME SET", "--counter-block=$1 --counter-set=$2"),

    alike("-O"),
    alike("-Os"),
    respelled("-Od", "", "-O0"),
    alike("-g"),
    respelled("-g0", "", "--strip"),
    respelled("-gV", "", "--debug-info-without-text"),
    respelled("-gVS", "", "--debug-info"),
    respelled("--spirv-val", "", "--validate"),
    respelled("--keep-uncalled --ku", "", "--keep-uncalled"),
    respelled("--no-link", "", "--export-functions"),
    respelled("--invert-y --iy", "", "-fvk-invert-y"),
    alike("--nan-clamp"),
    alike("--discard-is-terminate"),
    alike("--hlsl-offsets"),
    respelled("--hlsl-enable-16bit-types", "", "-enable-16bit-types"),
    respelled("--hlsl-dx-position-w", "", "-fvk-use-dx-position-w"),
    respelled("-fhlsl_functionality1", "", "-fspv-reflect"),
    respelled("--no-storage-format --nsf", "", "-fspv-use-unknown-image-format"),

    respelled("--auto-map-bindings --auto-map-binding --amb", "", "--auto-map-bindings"),
    respelled("--auto-map-locations --aml", "", "--auto-map-locations"),
    respelled("--uniform-base", "N", "--uniform-base=$1"),
    respelled("-u*", "NAME:LOCATION", "--uniform-location=$1"),
    respelled("--bindings-per-resource-type", "", "--bindings-by-kind"),
    respelled("--hlsl-iomap --hlsl-iomapper --hlsl-iomapping", "", "--kinds-by-register"),
    respelled("--flatten-uniform-arrays --flatten-uniform-array --fua", "", "-fspv-flatten-resource-arrays"),
    respelled("--resource-set-binding --resource-set-bindings --rsb", "[STAGE] REGISTER SET BINDING ...",
              "--bind-register=$2:$3:$4:$1"),
    respelled("--resource-set-binding --resource-set-bindings --rsb", "[STAGE] SET", "--default-set=$2:$1"),
    respelled("--shift-ubo-binding --shift-ubo-bindings --sub --shift-cbuffer-binding --shift-cbuffer-bindings --scb",
              kShiftValues, "--binding-base=ubo:$2:$1:$3"),
    respelled("--shift-ssbo-binding --shift-ssbo-bindings --sbb", kShiftValues, "--binding-base=ssbo:$2:$1:$3"),
    respelled("--shift-texture-binding --shift-texture-bindings --stb", kShiftValues,
              "--binding-base=texture:$2:$1:$3"),
    respelled("--shift-sampler-binding --shift-sampler-bindings --ssb", kShiftValues,
              "--binding-base=sampler:$2:$1:$3"),
    respelled("--shift-combined-sampler-binding --shift-combined-sampler-bindings --scsb", kShiftValues,
              "--binding-base=combined:$2:$1:$3"),
    respelled("--shift-image-binding --shift-image-bindings --sib", kShiftValues, "--binding-base=image:$2:$1:$3"),
    respelled("--shift-uav-binding --shift-uav-bindings --suavb", kShiftValues, "--binding-base=uav:$2:$1:$3"),
    respelled("--shift-as-binding --shift-as-bindings --sab", kShiftValues, "--binding-base=as:$2:$1:$3"),

    inert("-C --enhanced-msgs", "", "shaderd always reports every error, in its own words"),
    inert("-r --relaxed-errors", "", "what is an error stays one"),
    inert("-m -t", "", "they test glslang itself"),
    inert("--relax-set-binding-limits", "", "shaderd has no such limits"),
    inert("--lto", "", "the outputs that the next stage does not read stay, and do no harm"),
    inert("--reflect-all-block-variables --reflect-basic-array-suffix --reflect-intermediate-io "
          "--reflect-separate-buffers --reflect-strict-array-suffix --reflect-unwrap-io-blocks",
          "", "they change only what -q prints"),
    refusedOutput("-q", "", "shaderd does not have glslang's reflection; use 'shaderd reflect'"),
    refusedOutput("-i --dump-builtin-symbols", "",
                  "shaderd does not have glslang's tree and tables; use 'shaderd ast'"),
    refused("--auto-sampled-textures", "", "shaderd does not merge textures with their samplers"),
    refused("--hlsl-dx9-compatible", "",
            "shaderd does not give Direct3D 9's samplers and semantics glslang's meanings"),
    refused("--set-block-backing", "NAME STORAGE", "glslang 16.6 lists it and does not take it either"),
});

}  // namespace

void completeAsGlslang(std::string_view path, CompilerArguments& arguments) {
  arguments.language = arguments.language.value_or(path.ends_with(".hlsl") ? Language::Hlsl : Language::Glsl);
  std::string& nameInModule = arguments.module.entryPointName;
  if (arguments.language == Language::Glsl) {
    // A new name counts only if the function that gets it is named too.
    nameInModule = arguments.entryPoint.empty() ? "" : nameInModule;
    arguments.entryPoint.clear();
    return;
  }
  if (arguments.entryPoint.empty()) {
    arguments.entryPoint = nameInModule.empty() ? "main" : nameInModule;
  }
  arguments.hlsl.followsGlslang = true;
  arguments.hlsl.year = kYearOfGlslangsHlsl;
  arguments.hasYear = true;
  arguments.bindings.automatic = arguments.autoMapsBindings ? AutomaticBindings::Used : AutomaticBindings::None;
}

constinit const ForeignCompiler kGlslang = {
    .programs = "glslang glslangvalidator",
    .options = kGlslangOptions,
    .defaults = "--target-env=opengl --default-version=100",
    .complete = completeAsGlslang,
    .warnings = "unknown-extension unknown-attribute warning-directive ignored-initializer tool-skipped",
    .ignoresCase = true,
    .definesAsEmpty = true};

}  // namespace shaderd::server
