"""The sum of a vector on an AMD GPU. On ROCm, HIP code goes in cuda_sources."""

import torch
from torch.utils.cpp_extension import load_inline

source = r"""
#include <hip/hip_runtime.h>

constexpr int kThreads = 256;

__global__ void sum_kernel(const float* in, float* out, int n) {
    __shared__ float partial[kThreads];
    const int lane = hipThreadIdx_x;
    const int i = hipBlockIdx_x * kThreads + lane;
    partial[lane] = i < n ? in[i] : 0.0f;
    __syncthreads();

    for (int step = kThreads / 2; step > 0; step /= 2) {
        if (lane < step) partial[lane] += partial[lane + step];
        __syncthreads();
    }
    if (lane == 0) atomicAdd(out, partial[0]);
}

torch::Tensor vector_sum(torch::Tensor x) {
    auto total = torch::zeros({1}, x.options());
    const int n = x.numel();
    const dim3 blocks((n + kThreads - 1) / kThreads);
    hipLaunchKernelGGL(sum_kernel, blocks, dim3(kThreads), 0, 0,
                       x.data_ptr<float>(), total.data_ptr<float>(), n);
    const hipError_t status = hipGetLastError();
    TORCH_CHECK(status == hipSuccess, hipGetErrorString(status), "\n");
    return total;
}
"""

module = load_inline(
    name="vector_sum",
    cpp_sources="torch::Tensor vector_sum(torch::Tensor x);",
    cuda_sources=source,
    functions=["vector_sum"],
)

print(module.vector_sum(torch.ones(10_000, device="cuda")))
