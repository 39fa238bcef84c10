"""Mistakes made on purpose. Each line that a compiler should name ends in a comment with the log's name."""
from torch.utils.cpp_extension import load_inline

WIDTH = "\n32\n"
helpers = "__device__ float twice(float x) {\n  return 2 * x;\n}\n"
kernels = f"""
constexpr int width = {WIDTH};
__global__ void scale(float* p) {{
	p[threadIdx.x] = twice(p[0]) * factor; // nvcc
}}
"""
host = """
int count(int n) {
	const char* note = "é\\n"; return n + offset; // gcc
}
#include <algorithm>
struct Point {};
void order(Point* points) {
    std::sort(points, points + 2); // gcc-header
}
"""
generic = """
struct Opaque {};
template <typename T> __global__ void negate(T* p) {
    p[0] = -p[0]; // nvcc-template
}
void launch() { negate<<<1, 1>>>((Opaque*)nullptr); }
"""
rocm = """
__global__ void fill(float* p) { p[threadIdx.x] = 1; }
void run(float* p) {
    cudaDeviceSynchronize(); fill<<<1, size>>>(p); // hipcc
}
"""


def device():
    load_inline("device", "", [helpers, kernels], functions=[])


def cpu():
    load_inline("cpu", host, functions=["count"])


def templates():
    load_inline("templates", "", generic, functions=[], no_implicit_headers=True)


def amd():
    load_inline("amd", "", rocm, functions=[], no_implicit_headers=True)


def raw():
    import cupy
    cupy.RawKernel(r"""
extern "C" __global__ void shift(float* p) {
    p[threadIdx.x] += amount; // nvrtc
}
""", "shift")


def ir():
    from mlir.ir import Module
    Module.parse("""
func.func @add(%a: i32) -> i32 {
  %sum = arith.addi %a, %missing : i32 // mlir-opt
  return %sum : i32
}
""")


def portable():
    load_inline("portable", host, functions=None, is_python_module=False, no_implicit_headers=True)
