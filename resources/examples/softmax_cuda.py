"""Row-wise softmax as a PyTorch extension."""

import torch
from torch.utils.cpp_extension import load_inline

THREADS = 8 * 32

cuda_source = f"""
constexpr int kThreads = {THREADS};

__device__ float warp_sum(float value) {{
    for (int step = 16; step > 0; step /= 2)
        value += __shfl_xor_sync(~0u, value, step);
    return value;
}}

// One block per row. Inputs are assumed small.
__global__ void softmax_kernel(
        const float* in, float* out, int width) {{
    __shared__ float total;
    const int row = blockIdx.x * width;
    if (threadIdx.x == 0) total = 0.0f;
    __syncthreads();

    float sum = 0.0f;
    for (int i = threadIdx.x; i < width; i += kThreads)
        sum += out[row + i] = __expf(in[row + i]);
    sum = warp_sum(sum);
    if (threadIdx.x % warpSize == 0)
        atomicAdd(&total, sum);
    __syncthreads();

    for (int i = threadIdx.x; i < width; i += kThreads)
        out[row + i] /= total;
}}

torch::Tensor softmax(torch::Tensor x) {{
    TORCH_CHECK(x.dim() == 2, "expected a matrix");
    auto y = torch::empty_like(x);
    softmax_kernel<<<x.size(0), kThreads>>>(
        x.data_ptr<float>(), y.data_ptr<float>(),
        x.size(1));
    return y;
}}
"""

cpp_source = "torch::Tensor softmax(torch::Tensor x);"

module = load_inline(
    name="row_softmax",
    cpp_sources=cpp_source,
    cuda_sources=cuda_source,
    functions=["softmax"],
)

x = torch.randn(64, 1000, device="cuda")
print(torch.allclose(module.softmax(x), x.softmax(1), atol=1e-6))
