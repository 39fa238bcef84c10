#include "kernels/hosts.h"

#include <QList>

namespace kernelpad {
namespace {

constexpr QStringView TorchCudaFlags = u"-D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ "
                                       u"-D__CUDA_NO_BFLOAT16_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__ "
                                       u"--expt-relaxed-constexpr";
constexpr QStringView TorchHipFlags = u"-DWITH_HIP -D__HIP_PLATFORM_AMD__=1 -DUSE_ROCM=1 -DHIPBLAS_V2 "
                                      u"-DCUDA_HAS_FP16=1 -D__HIP_NO_HALF_OPERATORS__=1 "
                                      u"-D__HIP_NO_HALF_CONVERSIONS__=1 -DHIP_ENABLE_WARP_SYNC_BUILTINS=1";

// The module's name is the same for all, so that they share one precompiled header.
constexpr BuildRecipe TorchRecipe{
    .signature = u"name cpp_sources cuda_sources sycl_sources functions extra_cflags extra_cuda_cflags "
                 u"extra_sycl_cflags extra_ldflags extra_include_paths build_directory verbose with_cuda with_sycl "
                 u"is_python_module with_pytorch_error_handling keep_intermediates use_pch no_implicit_headers",
    .commonFlags = u"-DTORCH_EXTENSION_NAME=extension -DTORCH_API_INCLUDE_EXTENSION_H",
    .cudaFlags = TorchCudaFlags,
    .hipFlags = TorchHipFlags,
    .standard = u"-std=c++20",
    .cppOptions = u"extra_cflags",
    .deviceOptions = u"extra_cuda_cflags",
    .includeFolders = u"extra_include_paths"};

constexpr BuildRecipe TvmRecipe{.signature = u"name",
                                .standard = u"-std=c++17",
                                .packageFolders = u"tvm_ffi/include",
                                .cppOptions = u"extra_cflags",
                                .deviceOptions = u"extra_cuda_cflags",
                                .includeFolders = u"extra_include_paths"};

constexpr BuildRecipe CompileKernelRecipe{
    .signature = u"kernel_source kernel_name compute_capability cuda_include_dirs nvcc_options",
    .usesNvrtc = true,
    .cudaFlags = TorchCudaFlags,
    .hipFlags = TorchHipFlags,
    .includesToolkit = true,
    .packageFolders = u"torch/include torch/include/torch/csrc/api/include",
    .deviceOptions = u"nvcc_options",
    .includeFolders = u"cuda_include_dirs",
    .architecture = u"compute_capability",
    .instances = u"kernel_name"};

constexpr BuildRecipe CuPyRecipe{.signature = u"code name options backend",
                                 .usesNvrtc = true,
                                 .deviceOutput = u"-cubin",
                                 .cudaFlags = u"-ftz=true --device-as-default-execution-space",
                                 .standard = u"-std=c++17",
                                 .includesToolkit = true,
                                 .packageFolders =
                                     u"cupy/_core/include/cupy/_cccl/cub cupy/_core/include/cupy/_cccl/thrust "
                                     u"cupy/_core/include/cupy/_cccl/libcudacxx cupy/_core/include",
                                 .deviceOptions = u"options",
                                 .instances = u"name_expressions",
                                 .rewritings = u"jitify translate_cucomplex"};

constexpr BuildRecipe CuPyCacheRecipe = [] {
    BuildRecipe recipe = CuPyRecipe;
    recipe.signature = u"source options";
    return recipe;
}();

constexpr BuildRecipe pyCudaRecipe(QStringView flags)
{
    return {.signature = u"source nvcc options keep no_extern_c arch code cache_dir include_dirs",
            .deviceOutput = u"-cubin",
            .cudaFlags = flags,
            .packageFolders = u"pycuda/cuda",
            .deviceOptions = u"options",
            .includeFolders = u"include_dirs",
            .architecture = u"arch"};
}
constexpr BuildRecipe PyCudaRecipe = pyCudaRecipe({});
constexpr BuildRecipe DynamicPyCudaRecipe = pyCudaRecipe(u"-rdc=true");

constexpr BuildRecipe NvrtcRecipe{.signature = u"source name numHeaders",
                                  .usesNvrtc = true,
                                  .rewritings = u"numHeaders",
                                  .optionsCall = u"nvrtcCompileProgram"};

constexpr BuildRecipe CudaCoreRecipe{.signature = u"code code_type options",
                                     .usesNvrtc = true,
                                     .deviceOptions = u"options",
                                     .optionsCall = u"ProgramOptions"};

} // namespace

const std::vector<Host> &allHosts()
{
    using enum Language;
    using enum Host::Kind;
    constexpr QStringView TorchCuda = u"#include <torch/types.h>\n#include <cuda.h>\n#include <cuda_runtime.h>";
    constexpr QStringView Tvm = u"#include <tvm/ffi/container/tensor.h>\n#include <tvm/ffi/dtype.h>\n"
                                u"#include <tvm/ffi/error.h>\n#include <tvm/ffi/extra/c_env_api.h>\n"
                                u"#include <tvm/ffi/function.h>\n";
    constexpr QStringView Inductor = u"async_compile AsyncCompile";
    constexpr CodeParameter PyCudaSource{u"source", 0, Cuda, u"kernel.cu", u"extern \"C\" {"};
    // clang-format off
    static const std::vector<Host> hosts{
        {u"load_inline build_inline", u"tvm_ffi ffi", TvmExtension,
         {{u"cpp_sources", -1, Cpp, u"main.cpp", Tvm}, {u"cuda_sources", -1, Cuda, u"cuda.cu", Tvm}}, &TvmRecipe},
        // PyTorch has no hip_sources, but people write it, and mean HIP.
        {u"load_inline", u"", TorchExtension,
         {{u"cpp_sources", 1, Cpp, u"main.cpp", u"#include <torch/extension.h>"},
          {u"cuda_sources", 2, Cuda, u"cuda.cu", TorchCuda},
          {u"sycl_sources", 3, Cpp, u"sycl.sycl", u"#include <torch/types.h>\n#include <sycl/sycl.hpp>"},
          {u"hip_sources", -1, Hip, u"hip.hip"}}, &TorchRecipe},
        {u"_compile_kernel", u"torch", Unit, {{u"kernel_source", 0, Cuda}, {u"header_code", 3, Cuda}},
         &CompileKernelRecipe},
        {u"_create_jit_fn _create_multi_output_jit_fn", u"", Fragments, {{u"code_string", 0, Cuda}}},
        {u"compile_shader", u"mps", Unit, {{u"source", 0, Metal}}},
        {u"cpp xpu", Inductor, Unit, {{u"source_code", 0, Cpp}}},
        {u"cuda", Inductor, Unit, {{u"source_code", 0, Cuda}}},
        {u"rocm", Inductor, Unit, {{u"source_code", 0, Hip}}},
        {u"cpp_pybinding", u"", Unit, {{u"source_code", 1, Cpp}}},
        {u"metal", Inductor, Unit, {{u"source", 1, Metal}}},
        {u"triton cutedsl pallas halide nv_universal_gemm", Inductor, Unit, {{u"source_code", 1, Python}}},
        {u"RawKernel RawModule", u"", Unit, {{u"code", 0, Cuda}}, &CuPyRecipe},
        {u"ElementwiseKernel", u"pycuda", Fragments, {{u"operation", 1, Cuda}, {u"preamble", -1, Cuda}}},
        {u"ElementwiseKernel", u"pyopencl cl", Fragments, {{u"operation", 2, OpenCl}, {u"preamble", -1, OpenCl}}},
        {u"ElementwiseKernel", u"", Fragments,
         {{u"operation", 2, Cuda}, {u"preamble", 5, Cuda}, {u"loop_prep", -1, Cuda}, {u"after_loop", -1, Cuda}}},
        {u"elementwise", u"cuda", Fragments, {{u"operation", 2, Cuda}, {u"preamble", -1, Cuda}}},
        {u"reduce", u"cuda", Fragments,
         {{u"map_expr", 2, Cuda}, {u"reduce_expr", 3, Cuda}, {u"post_map_expr", 4, Cuda}, {u"preamble", -1, Cuda}}},
        {u"create_ufunc", u"", Fragments, {{u"routine", 2, Cuda}, {u"preamble", 3, Cuda}, {u"loop_prep", -1, Cuda}}},
        {u"GenericScanKernel", u"", Fragments,
         {{u"input_expr", 3, OpenCl}, {u"scan_expr", 4, OpenCl}, {u"output_statement", 6, OpenCl},
          {u"preamble", -1, OpenCl}}},
        {u"ReductionKernel", u"pycuda", Fragments,
         {{u"reduce_expr", 2, Cuda}, {u"map_expr", 3, Cuda}, {u"preamble", -1, Cuda}}},
        {u"ReductionKernel", u"pyopencl cl", Fragments,
         {{u"reduce_expr", 3, OpenCl}, {u"map_expr", 4, OpenCl}, {u"preamble", -1, OpenCl}}},
        {u"ReductionKernel", u"", Fragments,
         {{u"map_expr", 2, Cuda}, {u"reduce_expr", 3, Cuda}, {u"post_map_expr", 4, Cuda}, {u"preamble", 9, Cuda}}},
        {u"SourceModule", u"", PyCudaModule, {PyCudaSource}, &PyCudaRecipe},
        {u"DynamicSourceModule", u"", PyCudaModule, {PyCudaSource}, &DynamicPyCudaRecipe},
        {u"nvrtcCreateProgram", u"", Unit, {{u"source", 0, Cuda}}, &NvrtcRecipe},
        {u"hiprtcCreateProgram", u"", Unit, {{u"source", 0, Hip}}},
        {u"Program", u"pyopencl cl", Unit, {{u"source", 1, OpenCl}}},
        {u"Program", u"cuda", Unit, {{u"code", 0, Cuda}}, &CudaCoreRecipe},
        {u"metal_kernel", u"fast", Fragments, {{u"source", 3, Metal}, {u"header", 4, Metal}}},
        {u"cuda_kernel", u"fast", Fragments, {{u"source", 3, Cuda}, {u"header", 4, Cuda}}},
        {u"func_native", u"", Fragments,
         {{u"snippet", 0, Cuda}, {u"adj_snippet", 1, Cuda}, {u"replay_snippet", 2, Cuda}}},
        {u"compile", u"pycuda", PyCudaModule, {PyCudaSource}, &PyCudaRecipe},
        {u"compile_with_cache", u"cupy", Unit, {{u"source", 0, Cuda}}, &CuPyCacheRecipe},
        {u"CUSource", u"", Unit, {{u"data", 0, Cuda}}},
        {u"PTXSource", u"", Unit, {{u"data", 0, Ptx}}},
        {u"tune_kernel run_kernel", u"kernel_tuner", Unit, {{u"kernel_source", 1, Cuda}, {u"kernel_string", -1, Cuda}}},
        {u"import_source", u"tilelang", Fragments, {{u"source", 0, Cuda}}},
        {u"inline_asm_elementwise", u"", Fragments, {{u"asm", 0, Ptx}}},
        {u"inline_asm", u"llvm", Fragments, {{u"asm_string", 2, Ptx}}},
        {u"cppdef", u"", Fragments, {{u"src", 0, Cpp}}},
        {u"set_source", u"cffi ffi ffibuilder", Fragments, {{u"source", 1, Cpp}}},
        {u"parse", u"Module", Unit, {{u"asm", 0, Mlir}}},
        {u"parse", u"Operation", Unit, {{u"source", 0, Mlir}}},
    };
    // clang-format on
    return hosts;
}

const Host *hostNamed(QStringView dottedName)
{
    QList<QStringView> parts = dottedName.split(u'.');
    const QStringView function = parts.takeLast().trimmed();
    for (const Host &host : allHosts()) {
        if (function.isEmpty() || !host.functions.contains(function) || !host.functions.split(u' ').contains(function))
            continue;
        const auto qualifies = [&](QStringView qualifier) { return parts.contains(qualifier); };
        if (host.qualifiers.isEmpty() || std::ranges::any_of(host.qualifiers.split(u' '), qualifies))
            return &host;
    }
    return nullptr;
}

} // namespace kernelpad
