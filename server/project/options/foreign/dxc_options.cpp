// The options of DXC, as of version 1.9.
#include <array>

#include "server/project/options/foreign/foreign_compiler.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kOnlyForDxil = "they concern only DXIL";
constexpr std::string_view kNeedsDxil = "it needs a DXIL container, which shaderd neither reads nor writes";

constexpr auto kDxcOptions = std::to_array<ForeignOption>({
    respelled("-spirv", "", "-spirv --spirv", "Generate SPIR-V. Without it, only `-P` and `-M` work"),
    respelled("-Fo*", "FILE", "--output=$1", "Write the module"),
    respelled("-Fc*", "FILE", "--assembly-file=$1",
              "Write assembly, which goes to standard output if no file is named at all"),
    respelled("-Fh*", "FILE", "--header-file=$1", "Write a C header"),
    respelled("-Vn*", "NAME", "--variable=$1", "The name of its array; by default `g_` and the entry point"),
    respelled("-Fe*", "FILE", "--message-file=$1", "Write the messages to a file"),
    respelled("-P", "", "--preprocess", "Only preprocess, to the file that follows or that `-Fi` names"),
    respelled("-Fi*", "FILE", "--preprocessed-file=$1", "The file for `-P`; by default the input's name with `.i`"),
    respelled("-M", "", "--only-dependencies", "Only print the files that are read, as a rule for Make"),
    respelled("-MD", "", "--dependencies", "Also write that rule, to the input's name with `.d`"),
    respelled("-MF*", "FILE", "--dependency-file=$1", "The same to this file"),
    respelled("-H -Vi", "", "--list-includes", "Print the files that are included"),
    respelled("-help --help -?", "", "--help", "List the options"),
    respelled("--version -version", "", "--version", "Print the version"),

    alike("-T*", "PROFILE"),
    alike("-E*", "NAME"),
    alike("-D*", "NAME[=VALUE]"),
    alike("-I*", "FOLDER"),
    alike("-HV*", "YEAR"),
    alike("-enable-16bit-types"),
    respelled("-no-min-precision", "", "-enable-16bit-types"),
    alike("-Gec"),
    alike("-flegacy-macro-expansion"),
    respelled("-WX -Werror", "", "-Werror"),
    respelled("-no-warnings -w", "", "-w"),
    alike("-W*", "[no-|error=]NAME"),

    respelled("-O1 -O2 -O3", "", "-O", "Optimize, which is the default"),
    respelled("-O0 -Od -fcgl", "", "-O0"),
    respelled("-Zi -fspv-debug=source -fspv-debug=line", "", "-g"),
    respelled("-fspv-debug=vulkan", "", "--debug-info-without-text"),
    respelled("-fspv-debug=vulkan-with-source", "", "--debug-info"),
    alike("-fspv-target-env=*", "TARGET"),
    respelled("-fspv-target-env=universal1.5", "", "--target-env=vulkan1.2 --export-functions"),
    alike("-fspv-extension=*", "NAME"),
    alike("-fspv-entrypoint-name=*", "NAME"),
    alike("-fspv-reflect"),
    alike("-fspv-use-vulkan-memory-model"),
    alike("-fspv-use-unknown-image-format"),
    alike("-fspv-enable-maximal-reconvergence"),
    alike("-Gis"),
    alike("-denorm*", "any|preserve|ftz"),
    alike("-ffinite-math-only"),
    alike("-fno-finite-math-only"),

    alike("-Zpr"),
    alike("-Zpc"),
    alike("-fvk-use-dx-layout"),
    alike("-fvk-use-gl-layout"),
    alike("-fvk-use-scalar-layout"),
    alike("-fspv-use-legacy-buffer-matrix-order"),
    alike("-fvk-invert-y"),
    alike("-fvk-use-dx-position-w"),
    alike("-fvk-support-nonzero-base-vertex"),
    alike("-fvk-support-nonzero-base-instance"),
    alike("-fvk-stage-io-order=*", "decl|alpha"),
    alike("-pack-optimized -pack_optimized"),
    alike("-pack-prefix-stable -pack_prefix_stable"),
    respelled("-fspv-preserve-interface", "", "",
              "Keep the inputs that nothing reads, as `shaderd compile` always does"),

    alike("-auto-binding-space", "N"),
    alike("-fvk-b-shift", "SHIFT SPACE|all"),
    alike("-fvk-t-shift", "SHIFT SPACE|all"),
    alike("-fvk-s-shift", "SHIFT SPACE|all"),
    alike("-fvk-u-shift", "SHIFT SPACE|all"),
    alike("-fvk-auto-shift-bindings"),
    alike("-fvk-bind-register -vkbr", "REGISTER SPACE BINDING SET"),
    alike("-fvk-bind-globals", "BINDING SET"),
    alike("-fvk-bind-resource-heap", "BINDING SET"),
    alike("-fvk-bind-sampler-heap", "BINDING SET"),
    alike("-fvk-bind-counter-heap", "BINDING SET"),
    alike("-fspv-flatten-resource-arrays"),
    alike("-fspv-preserve-bindings"),

    inert("-all-resources-bound -all_resources_bound -res-may-alias -res_may_alias -Gfa -Gfp -Gpp -Zs -Zsb -Zss "
          "-Qembed_debug -Qsource_in_debug_module -Qpdb_in_private -Qkeep_reflect_in_dxil -Qstrip_debug -Qstrip_priv "
          "-Qstrip_reflect -Qstrip_reflect_from_dxil -Qstrip_rootsignature",
          "", kOnlyForDxil),
    inert("-enable-lifetime-markers -disable-lifetime-markers -enable-payload-qualifiers -disable-payload-qualifiers "
          "-export-shaders-only -flegacy-resource-reservation -fnew-inlining-behavior -no-legacy-cbuf-layout "
          "-not_use_legacy_cbuf_load -fdisable-loc-tracking",
          "", kOnlyForDxil),
    inert("-default-linkage -exports -force-rootsig-ver -force_rootsig_ver -rootsig-define -validator-version "
          "-select-validator -opt-enable -opt-disable -memdep-block-scan-limit -fhlsl-unused-resource-bindings=*",
          "VALUE", kOnlyForDxil),
    inert("-Ges", "", "it changes nothing in DXC either"),
    inert("-Vd -fspv-print-all -fspv-reduce-load-size -fspv-fix-func-call-arguments", "",
          "they steer SPIRV-Tools, which does not run here"),
    inert("-fspv-max-id -fspv-max-id=*", "N", "ids never run out below the limit of SPIR-V itself"),
    inert("-fspv-debug=file -fspv-debug=tool", "",
          "shaderd records the names of files only with their lines, and no command line"),
    inert("-nologo -Qunused-arguments -Cc -Lx -Ni -No -fdiagnostics-show-option -fno-diagnostics-show-option "
          "-fcolor-diagnostics -fno-color-diagnostics -ignore-line-directives -ftime-report",
          "", "they change only how DXC's own text looks"),
    inert("-encoding", "utf8", "it is the default"),
    refusedOutput("-encoding", "NAME", "text is written as UTF-8, and read in the encoding that it is found to have"),
    refusedOutput("-fspv-debug=rich -fspv-debug=rich-with-source", "",
                  "shaderd has only the debug information of -fspv-debug=vulkan-with-source"),
    refusedOutput("-Oconfig=*", "PASSES", "shaderd has an optimizer of its own, without the passes of SPIRV-Tools"),
    refused("-fspv-extension=SPV_NV_ray_tracing", "", "shaderd traces rays only with SPV_KHR_ray_tracing"),
    refused("-fspv-use-descriptor-heap", "", "shaderd makes HLSL's heaps only as arrays of descriptors"),
    refusedOutput("-Fd* -Fre* -Frs* -Fsh* -getprivate -setprivate -setrootsignature -verifyrootsignature "
                  "-binding-table-define -import-binding-table",
                  "FILE", kNeedsDxil),
    refusedOutput("-dumpbin -link -recompile -extractrootsignature -metal", "", kNeedsDxil),
    refusedOutput("-ast-dump -Odump -verify -ftime-trace", "", "it shows the inside of DXC"),
});

void completeAsDxc(std::string_view /*path*/, CompilerArguments& arguments) {
  if (arguments.entryPoint.empty()) {
    arguments.entryPoint = "main";
  }
  arguments.hasYear = true;
}

}  // namespace

constinit const ForeignCompiler kDxc = {
    .programs = "dxc",
    .options = kDxcOptions,
    .defaults = "--lang=hlsl --target-env=d3d -O --dxc-names",
    .complete = completeAsDxc,
    .warnings =
        "ambiguous-shift effect-syntax extra-tokens ignored-attribute ignored-initializer implicit-truncation "
        "index-out-of-range literal-conversion loop-variable-redeclared macro-redefined precision-loss "
        "unknown-attribute warning-directive",
    .takesSlashes = true};

}  // namespace shaderd::server
