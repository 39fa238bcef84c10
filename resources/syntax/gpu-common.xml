<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language [
  <!ENTITY rest "[A-Za-z0-9_]*+">
  <!ENTITY call "(?=\s*+(?:&lt;[\w\s:,*]{0,80}+>\s*+)?\()">
  <!ENTITY api "(?:cuda|hip|(?:cu|hip|roc)(?:blas|dnn|fft|rand|solver|sparse)|cu|hiprtc|nvrtc|nvtx|nccl)[A-Z]">
  <!ENTITY apiMacro "(?:CU|CUDART|(?:CUDA|HIP)_(?:ERROR|R|C|VERSION)|(?:CU|HIP)(?:BLAS|BLASLT|DNN|FFT|RAND|SOLVER|SPARSE)|HIPRTC|NVRTC)_">
  <!ENTITY helper "(?:make_(?:u?(?:char|short|int|long|longlong)|float|double|half|bfloat16)[1-4]|(?:unsafeA|a)tomic[A-Z]|(?:cu|hip)rand_|rocblas_)">
  <!ENTITY alert "\b(?:BUG|FIXME|HACK|NOTE|TODO|WARNING)\b">
  <!ENTITY capital "(?!&alert;)[BFHNTW]">
]>
<!--
  Rules shared by CUDA, HIP and Metal.

  Words come from ISO C++, which also colours strings, includes, unusual numbers and documentation.
  Everyday tokens are matched here, as that is several times faster. CUDA and HIP colour each
  other's names, because portable kernels mix them.
-->
<language name="GPU Common" section="Sources" extensions="" hidden="true"
          version="1" kateversion="5.79" author="kernelpad contributors" license="MIT">
  <highlighting>
    <list name="qualifiers">
      <item>__align__</item>
      <item>__cluster_dims__</item>
      <item>__constant__</item>
      <item>__device__</item>
      <item>__forceinline__</item>
      <item>__global__</item>
      <item>__grid_constant__</item>
      <item>__host__</item>
      <item>__inline__</item>
      <item>__kernel__</item>
      <item>__launch_bounds__</item>
      <item>__managed__</item>
      <item>__maxnreg__</item>
      <item>__noinline__</item>
      <item>__restrict</item>
      <item>__restrict__</item>
      <item>__shared__</item>
    </list>
    <list name="variables">
      <item>blockDim</item>
      <item>blockIdx</item>
      <item>gridDim</item>
      <item>threadIdx</item>
      <item>warpSize</item>
    </list>
    <list name="namespaces">
      <item>cooperative_groups</item>
      <item>nvcuda</item>
      <item>rocwmma</item>
      <item>wmma</item>
    </list>
    <list name="device types">
      <item>_Float16</item>
      <item>__bf16</item>
      <item>__half</item>
      <item>__half2</item>
      <item>__half2_raw</item>
      <item>__half_raw</item>
      <item>char1</item>
      <item>char2</item>
      <item>char3</item>
      <item>char4</item>
      <item>dim3</item>
      <item>double1</item>
      <item>double2</item>
      <item>double3</item>
      <item>double4</item>
      <item>float1</item>
      <item>float2</item>
      <item>float3</item>
      <item>float4</item>
      <item>grid_group</item>
      <item>half</item>
      <item>half2</item>
      <item>int1</item>
      <item>int2</item>
      <item>int3</item>
      <item>int4</item>
      <item>long1</item>
      <item>long2</item>
      <item>long3</item>
      <item>long4</item>
      <item>longlong1</item>
      <item>longlong2</item>
      <item>longlong3</item>
      <item>longlong4</item>
      <item>short1</item>
      <item>short2</item>
      <item>short3</item>
      <item>short4</item>
      <item>thread_block</item>
      <item>thread_block_tile</item>
      <item>uchar</item>
      <item>uchar1</item>
      <item>uchar2</item>
      <item>uchar3</item>
      <item>uchar4</item>
      <item>uint</item>
      <item>uint1</item>
      <item>uint2</item>
      <item>uint3</item>
      <item>uint4</item>
      <item>ulong</item>
      <item>ulong1</item>
      <item>ulong2</item>
      <item>ulong3</item>
      <item>ulong4</item>
      <item>ulonglong1</item>
      <item>ulonglong2</item>
      <item>ulonglong3</item>
      <item>ulonglong4</item>
      <item>ushort</item>
      <item>ushort1</item>
      <item>ushort2</item>
      <item>ushort3</item>
      <item>ushort4</item>
    </list>
    <list name="device functions">
      <item>__activemask</item>
      <item>__all_sync</item>
      <item>__any_sync</item>
      <item>__ballot</item>
      <item>__ballot_sync</item>
      <item>__bfloat1622float2</item>
      <item>__bfloat162float</item>
      <item>__brev</item>
      <item>__byte_perm</item>
      <item>__clz</item>
      <item>__cosf</item>
      <item>__cvta_generic_to_shared</item>
      <item>__dp4a</item>
      <item>__expf</item>
      <item>__fadd_rz</item>
      <item>__fdividef</item>
      <item>__ffs</item>
      <item>__float22bfloat162_rn</item>
      <item>__float22half2_rn</item>
      <item>__float2bfloat16</item>
      <item>__float2bfloat16_rn</item>
      <item>__float2half</item>
      <item>__float2half2_rn</item>
      <item>__float2half_rn</item>
      <item>__float2int_rd</item>
      <item>__float2int_rn</item>
      <item>__float2int_ru</item>
      <item>__float2int_rz</item>
      <item>__float2uint_rd</item>
      <item>__float2uint_rn</item>
      <item>__float2uint_ru</item>
      <item>__float2uint_rz</item>
      <item>__float_as_int</item>
      <item>__float_as_uint</item>
      <item>__floats2half2_rn</item>
      <item>__fmaf_rn</item>
      <item>__fmul_rz</item>
      <item>__frcp_rn</item>
      <item>__frsqrt_rn</item>
      <item>__fsqrt_rn</item>
      <item>__hadd</item>
      <item>__hadd2</item>
      <item>__half22float2</item>
      <item>__half2float</item>
      <item>__halves2half2</item>
      <item>__hdiv</item>
      <item>__hfma</item>
      <item>__hfma2</item>
      <item>__high2float</item>
      <item>__hmax</item>
      <item>__hmin</item>
      <item>__hmul</item>
      <item>__hmul2</item>
      <item>__hneg</item>
      <item>__hsub</item>
      <item>__hsub2</item>
      <item>__int2float_rd</item>
      <item>__int2float_rn</item>
      <item>__int2float_ru</item>
      <item>__int2float_rz</item>
      <item>__int_as_float</item>
      <item>__ldcg</item>
      <item>__ldcs</item>
      <item>__ldg</item>
      <item>__log2f</item>
      <item>__logf</item>
      <item>__low2float</item>
      <item>__match_any_sync</item>
      <item>__mul24</item>
      <item>__mul64hi</item>
      <item>__mulhi</item>
      <item>__nanosleep</item>
      <item>__popc</item>
      <item>__popcll</item>
      <item>__powf</item>
      <item>__reduce_add_sync</item>
      <item>__reduce_max_sync</item>
      <item>__reduce_min_sync</item>
      <item>__saturatef</item>
      <item>__shfl</item>
      <item>__shfl_down</item>
      <item>__shfl_down_sync</item>
      <item>__shfl_sync</item>
      <item>__shfl_up</item>
      <item>__shfl_up_sync</item>
      <item>__shfl_xor</item>
      <item>__shfl_xor_sync</item>
      <item>__sincosf</item>
      <item>__sinf</item>
      <item>__stcg</item>
      <item>__stcs</item>
      <item>__syncthreads</item>
      <item>__syncthreads_and</item>
      <item>__syncthreads_count</item>
      <item>__syncthreads_or</item>
      <item>__syncwarp</item>
      <item>__tanf</item>
      <item>__threadfence</item>
      <item>__threadfence_block</item>
      <item>__threadfence_system</item>
      <item>__trap</item>
      <item>__uint2float_rd</item>
      <item>__uint2float_rn</item>
      <item>__uint2float_ru</item>
      <item>__uint2float_rz</item>
      <item>__uint_as_float</item>
      <item>__umul24</item>
      <item>__umul64hi</item>
      <item>__umulhi</item>
      <item>acosf</item>
      <item>acoshf</item>
      <item>asinf</item>
      <item>asinhf</item>
      <item>atan2f</item>
      <item>atanf</item>
      <item>atanhf</item>
      <item>atomicAdd</item>
      <item>atomicAnd</item>
      <item>atomicCAS</item>
      <item>atomicDec</item>
      <item>atomicExch</item>
      <item>atomicInc</item>
      <item>atomicMax</item>
      <item>atomicMin</item>
      <item>atomicOr</item>
      <item>atomicSub</item>
      <item>atomicXor</item>
      <item>cbrtf</item>
      <item>ceilf</item>
      <item>clock64</item>
      <item>copysignf</item>
      <item>cosf</item>
      <item>coshf</item>
      <item>cospif</item>
      <item>erfcf</item>
      <item>erff</item>
      <item>erfinvf</item>
      <item>exp10f</item>
      <item>exp2f</item>
      <item>expf</item>
      <item>expm1f</item>
      <item>fabsf</item>
      <item>fill_fragment</item>
      <item>floorf</item>
      <item>fmaf</item>
      <item>fmaxf</item>
      <item>fminf</item>
      <item>fmodf</item>
      <item>frexpf</item>
      <item>h2exp</item>
      <item>hexp</item>
      <item>hlog</item>
      <item>hrsqrt</item>
      <item>hsqrt</item>
      <item>hypotf</item>
      <item>ldexpf</item>
      <item>lgammaf</item>
      <item>load_matrix_sync</item>
      <item>log10f</item>
      <item>log1pf</item>
      <item>log2f</item>
      <item>logf</item>
      <item>lrintf</item>
      <item>lroundf</item>
      <item>make_double2</item>
      <item>make_float2</item>
      <item>make_float3</item>
      <item>make_float4</item>
      <item>make_half2</item>
      <item>make_int2</item>
      <item>make_int4</item>
      <item>make_uint2</item>
      <item>make_uint4</item>
      <item>mma_sync</item>
      <item>modff</item>
      <item>nearbyintf</item>
      <item>normcdff</item>
      <item>powf</item>
      <item>rintf</item>
      <item>roundf</item>
      <item>rsqrtf</item>
      <item>sincosf</item>
      <item>sinf</item>
      <item>sinhf</item>
      <item>sinpif</item>
      <item>sqrtf</item>
      <item>store_matrix_sync</item>
      <item>tanf</item>
      <item>tanhf</item>
      <item>tex1D</item>
      <item>tex1Dfetch</item>
      <item>tex2D</item>
      <item>tex3D</item>
      <item>tgammaf</item>
      <item>this_grid</item>
      <item>this_thread_block</item>
      <item>tiled_partition</item>
      <item>truncf</item>
    </list>
    <!-- Also common names for variables, so coloured only where they are called. -->
    <list name="math">
      <item>abs</item>
      <item>acos</item>
      <item>acosh</item>
      <item>asin</item>
      <item>asinh</item>
      <item>atan</item>
      <item>atan2</item>
      <item>atanh</item>
      <item>cbrt</item>
      <item>ceil</item>
      <item>clock</item>
      <item>copysign</item>
      <item>cos</item>
      <item>cosh</item>
      <item>cospi</item>
      <item>erf</item>
      <item>erfc</item>
      <item>erfinv</item>
      <item>exp</item>
      <item>exp10</item>
      <item>exp2</item>
      <item>expm1</item>
      <item>fabs</item>
      <item>floor</item>
      <item>fma</item>
      <item>fmax</item>
      <item>fmin</item>
      <item>fmod</item>
      <item>frexp</item>
      <item>hypot</item>
      <item>isfinite</item>
      <item>isinf</item>
      <item>isnan</item>
      <item>ldexp</item>
      <item>lgamma</item>
      <item>llabs</item>
      <item>llmax</item>
      <item>llmin</item>
      <item>log</item>
      <item>log10</item>
      <item>log1p</item>
      <item>log2</item>
      <item>lrint</item>
      <item>lround</item>
      <item>max</item>
      <item>min</item>
      <item>modf</item>
      <item>nearbyint</item>
      <item>normcdf</item>
      <item>pow</item>
      <item>printf</item>
      <item>rint</item>
      <item>round</item>
      <item>rsqrt</item>
      <item>signbit</item>
      <item>sin</item>
      <item>sincos</item>
      <item>sinh</item>
      <item>sinpi</item>
      <item>sqrt</item>
      <item>tan</item>
      <item>tanh</item>
      <item>tgamma</item>
      <item>trunc</item>
      <item>ullmax</item>
      <item>ullmin</item>
      <item>umax</item>
      <item>umin</item>
    </list>
    <list name="cuda types">
      <item>CUdeviceptr</item>
      <item>CUresult</item>
      <item>CUstream</item>
      <item>CUtensorMap</item>
      <item>__nv_bfloat16</item>
      <item>__nv_bfloat162</item>
      <item>__nv_fp4_e2m1</item>
      <item>__nv_fp8_e4m3</item>
      <item>__nv_fp8_e5m2</item>
      <item>cuComplex</item>
      <item>cuDoubleComplex</item>
      <item>cuFloatComplex</item>
      <item>cublasHandle_t</item>
      <item>cublasStatus_t</item>
      <item>cudaArray</item>
      <item>cudaArray_t</item>
      <item>cudaChannelFormatDesc</item>
      <item>cudaDataType</item>
      <item>cudaDeviceProp</item>
      <item>cudaError</item>
      <item>cudaError_t</item>
      <item>cudaEvent_t</item>
      <item>cudaExtent</item>
      <item>cudaFuncAttributes</item>
      <item>cudaGraphExec_t</item>
      <item>cudaGraph_t</item>
      <item>cudaLaunchAttribute</item>
      <item>cudaLaunchConfig_t</item>
      <item>cudaMemcpyKind</item>
      <item>cudaPitchedPtr</item>
      <item>cudaResourceDesc</item>
      <item>cudaStream_t</item>
      <item>cudaTextureDesc</item>
      <item>cudaTextureObject_t</item>
      <item>curandState</item>
      <item>nv_bfloat16</item>
      <item>nv_bfloat162</item>
      <item>nv_half</item>
      <item>nvrtcProgram</item>
      <item>nvrtcResult</item>
    </list>
    <list name="cuda functions">
      <item>cudaDeviceGetAttribute</item>
      <item>cudaDeviceReset</item>
      <item>cudaDeviceSynchronize</item>
      <item>cudaEventCreate</item>
      <item>cudaEventCreateWithFlags</item>
      <item>cudaEventDestroy</item>
      <item>cudaEventElapsedTime</item>
      <item>cudaEventRecord</item>
      <item>cudaEventSynchronize</item>
      <item>cudaFree</item>
      <item>cudaFreeAsync</item>
      <item>cudaFreeHost</item>
      <item>cudaFuncGetAttributes</item>
      <item>cudaFuncSetAttribute</item>
      <item>cudaGetDevice</item>
      <item>cudaGetDeviceCount</item>
      <item>cudaGetDeviceProperties</item>
      <item>cudaGetErrorName</item>
      <item>cudaGetErrorString</item>
      <item>cudaGetLastError</item>
      <item>cudaGraphCreate</item>
      <item>cudaGraphDestroy</item>
      <item>cudaGraphInstantiate</item>
      <item>cudaGraphLaunch</item>
      <item>cudaHostAlloc</item>
      <item>cudaHostRegister</item>
      <item>cudaHostUnregister</item>
      <item>cudaLaunchCooperativeKernel</item>
      <item>cudaLaunchKernel</item>
      <item>cudaLaunchKernelEx</item>
      <item>cudaMalloc</item>
      <item>cudaMallocAsync</item>
      <item>cudaMallocHost</item>
      <item>cudaMallocManaged</item>
      <item>cudaMallocPitch</item>
      <item>cudaMemGetInfo</item>
      <item>cudaMemPrefetchAsync</item>
      <item>cudaMemcpy</item>
      <item>cudaMemcpy2D</item>
      <item>cudaMemcpyAsync</item>
      <item>cudaMemcpyFromSymbol</item>
      <item>cudaMemcpyToSymbol</item>
      <item>cudaMemset</item>
      <item>cudaMemsetAsync</item>
      <item>cudaOccupancyMaxActiveBlocksPerMultiprocessor</item>
      <item>cudaOccupancyMaxPotentialBlockSize</item>
      <item>cudaPeekAtLastError</item>
      <item>cudaSetDevice</item>
      <item>cudaStreamBeginCapture</item>
      <item>cudaStreamCreate</item>
      <item>cudaStreamCreateWithFlags</item>
      <item>cudaStreamDestroy</item>
      <item>cudaStreamEndCapture</item>
      <item>cudaStreamSynchronize</item>
      <item>cudaStreamWaitEvent</item>
    </list>
    <list name="cuda constants">
      <item>CUDART_VERSION</item>
      <item>CUDA_SUCCESS</item>
      <item>CUDA_VERSION</item>
      <item>__CUDACC__</item>
      <item>__CUDA_ARCH__</item>
      <item>cudaDevAttrMultiProcessorCount</item>
      <item>cudaErrorInvalidValue</item>
      <item>cudaErrorNotReady</item>
      <item>cudaEventDefault</item>
      <item>cudaEventDisableTiming</item>
      <item>cudaFuncAttributeMaxDynamicSharedMemorySize</item>
      <item>cudaMemcpyDefault</item>
      <item>cudaMemcpyDeviceToDevice</item>
      <item>cudaMemcpyDeviceToHost</item>
      <item>cudaMemcpyHostToDevice</item>
      <item>cudaMemcpyHostToHost</item>
      <item>cudaStreamDefault</item>
      <item>cudaStreamNonBlocking</item>
      <item>cudaSuccess</item>
    </list>
    <list name="hip variables">
      <item>hipBlockDim_x</item>
      <item>hipBlockDim_y</item>
      <item>hipBlockDim_z</item>
      <item>hipBlockIdx_x</item>
      <item>hipBlockIdx_y</item>
      <item>hipBlockIdx_z</item>
      <item>hipGridDim_x</item>
      <item>hipGridDim_y</item>
      <item>hipGridDim_z</item>
      <item>hipGridIdx_x</item>
      <item>hipGridIdx_y</item>
      <item>hipGridIdx_z</item>
      <item>hipThreadIdx_x</item>
      <item>hipThreadIdx_y</item>
      <item>hipThreadIdx_z</item>
    </list>
    <list name="hip types">
      <item>__hip_bfloat16</item>
      <item>__hip_bfloat162</item>
      <item>__hip_fp8_e4m3</item>
      <item>__hip_fp8_e4m3_fnuz</item>
      <item>__hip_fp8_e5m2</item>
      <item>__hip_fp8_e5m2_fnuz</item>
      <item>hipArray</item>
      <item>hipArray_t</item>
      <item>hipChannelFormatDesc</item>
      <item>hipComplex</item>
      <item>hipDataType</item>
      <item>hipDeviceProp_t</item>
      <item>hipDeviceptr_t</item>
      <item>hipDoubleComplex</item>
      <item>hipError_t</item>
      <item>hipEvent_t</item>
      <item>hipExtent</item>
      <item>hipFloatComplex</item>
      <item>hipFuncAttributes</item>
      <item>hipFunction_t</item>
      <item>hipGraphExec_t</item>
      <item>hipGraph_t</item>
      <item>hipLaunchParm</item>
      <item>hipMemcpyKind</item>
      <item>hipModule_t</item>
      <item>hipPitchedPtr</item>
      <item>hipResourceDesc</item>
      <item>hipStream_t</item>
      <item>hipTextureDesc</item>
      <item>hipTextureObject_t</item>
      <item>hip_bfloat16</item>
      <item>hiprtcProgram</item>
      <item>hiprtcResult</item>
    </list>
    <list name="hip functions">
      <item>HIP_DYNAMIC_SHARED</item>
      <item>HIP_KERNEL_NAME</item>
      <item>HIP_SYMBOL</item>
      <item>__lane_id</item>
      <item>hipBindTexture</item>
      <item>hipBindTextureToArray</item>
      <item>hipChooseDevice</item>
      <item>hipConfigureCall</item>
      <item>hipCreateChannelDesc</item>
      <item>hipD3D10GetDevice</item>
      <item>hipD3D10MapResources</item>
      <item>hipD3D10RegisterResource</item>
      <item>hipD3D10ResourceGetMappedArray</item>
      <item>hipD3D10ResourceGetMappedPitch</item>
      <item>hipD3D10ResourceGetMappedPointer</item>
      <item>hipD3D10ResourceGetMappedSize</item>
      <item>hipD3D10ResourceGetSurfaceDimensions</item>
      <item>hipD3D10ResourceSetMapFlags</item>
      <item>hipD3D10SetDirect3DDevice</item>
      <item>hipD3D10UnmapResources</item>
      <item>hipD3D10UnregisterResource</item>
      <item>hipD3D9GetDevice</item>
      <item>hipD3D9GetDirect3DDevice</item>
      <item>hipD3D9MapResources</item>
      <item>hipD3D9RegisterResource</item>
      <item>hipD3D9ResourceGetMappedArray</item>
      <item>hipD3D9ResourceGetMappedPitch</item>
      <item>hipD3D9ResourceGetMappedPointer</item>
      <item>hipD3D9ResourceGetMappedSize</item>
      <item>hipD3D9ResourceGetSurfaceDimensions</item>
      <item>hipD3D9ResourceSetMapFlags</item>
      <item>hipD3D9SetDirect3DDevice</item>
      <item>hipD3D9UnmapResources</item>
      <item>hipD3D9UnregisterResource</item>
      <item>hipDeviceCanAccessPeer</item>
      <item>hipDeviceDisablePeerAccess</item>
      <item>hipDeviceEnablePeerAccess</item>
      <item>hipDeviceGetAttribute</item>
      <item>hipDeviceReset</item>
      <item>hipDeviceSynchronize</item>
      <item>hipEventCreate</item>
      <item>hipEventCreateWithFlags</item>
      <item>hipEventDestroy</item>
      <item>hipEventElapsedTime</item>
      <item>hipEventQuery</item>
      <item>hipEventRecord</item>
      <item>hipEventSynchronize</item>
      <item>hipFree</item>
      <item>hipFreeArray</item>
      <item>hipFreeAsync</item>
      <item>hipFreeHost</item>
      <item>hipFuncGetAttributes</item>
      <item>hipFuncSetAttribute</item>
      <item>hipGLMapBufferObject</item>
      <item>hipGLRegisterBufferObject</item>
      <item>hipGLSetGLDevice</item>
      <item>hipGLUnmapBufferObject</item>
      <item>hipGLUnregisterBufferObject</item>
      <item>hipGetChannelDesc</item>
      <item>hipGetDevice</item>
      <item>hipGetDeviceCount</item>
      <item>hipGetDeviceProperties</item>
      <item>hipGetErrorName</item>
      <item>hipGetErrorString</item>
      <item>hipGetLastError</item>
      <item>hipGetSymbolAddress</item>
      <item>hipGetSymbolSize</item>
      <item>hipGetTextureAlignmentOffset</item>
      <item>hipGetTextureReference</item>
      <item>hipGraphCreate</item>
      <item>hipGraphDestroy</item>
      <item>hipGraphInstantiate</item>
      <item>hipGraphLaunch</item>
      <item>hipHostAlloc</item>
      <item>hipHostFree</item>
      <item>hipHostGetDevicePointer</item>
      <item>hipHostGetFlags</item>
      <item>hipHostMalloc</item>
      <item>hipHostRegister</item>
      <item>hipHostUnregister</item>
      <item>hipLaunchCooperativeKernel</item>
      <item>hipLaunchKernel</item>
      <item>hipLaunchKernelGGL</item>
      <item>hipMalloc</item>
      <item>hipMalloc3D</item>
      <item>hipMalloc3DArray</item>
      <item>hipMallocArray</item>
      <item>hipMallocAsync</item>
      <item>hipMallocHost</item>
      <item>hipMallocManaged</item>
      <item>hipMallocPitch</item>
      <item>hipMemGetInfo</item>
      <item>hipMemPrefetchAsync</item>
      <item>hipMemcpy</item>
      <item>hipMemcpy2D</item>
      <item>hipMemcpy2DArrayToArray</item>
      <item>hipMemcpy2DFromArray</item>
      <item>hipMemcpy2DToArray</item>
      <item>hipMemcpy3D</item>
      <item>hipMemcpyArrayToArray</item>
      <item>hipMemcpyAsync</item>
      <item>hipMemcpyFromArray</item>
      <item>hipMemcpyFromSymbol</item>
      <item>hipMemcpyPeer</item>
      <item>hipMemcpyPeerAsync</item>
      <item>hipMemcpyToArray</item>
      <item>hipMemcpyToSymbol</item>
      <item>hipMemset</item>
      <item>hipMemset2D</item>
      <item>hipMemset3D</item>
      <item>hipMemsetAsync</item>
      <item>hipModuleGetFunction</item>
      <item>hipModuleLaunchKernel</item>
      <item>hipModuleLoad</item>
      <item>hipModuleLoadData</item>
      <item>hipModuleUnload</item>
      <item>hipOccupancyMaxActiveBlocksPerMultiprocessor</item>
      <item>hipOccupancyMaxPotentialBlockSize</item>
      <item>hipPeekAtLastError</item>
      <item>hipSetDevice</item>
      <item>hipSetupArgument</item>
      <item>hipStreamBeginCapture</item>
      <item>hipStreamCreate</item>
      <item>hipStreamCreateWithFlags</item>
      <item>hipStreamDestroy</item>
      <item>hipStreamEndCapture</item>
      <item>hipStreamQuery</item>
      <item>hipStreamSynchronize</item>
      <item>hipStreamWaitEvent</item>
      <item>hipThreadExit</item>
      <item>hipThreadSynchronize</item>
      <item>hipUnbindTexture</item>
      <item>hiprtcCompileProgram</item>
      <item>hiprtcCreateProgram</item>
      <item>hiprtcGetCode</item>
      <item>safeAtomicAdd</item>
      <item>unsafeAtomicAdd</item>
    </list>
    <list name="hip constants">
      <item>HIP_VERSION</item>
      <item>__HIPCC__</item>
      <item>__HIP_DEVICE_COMPILE__</item>
      <item>__HIP_PLATFORM_AMD__</item>
      <item>hipErrorInvalidValue</item>
      <item>hipErrorNotReady</item>
      <item>hipEventDefault</item>
      <item>hipEventDisableTiming</item>
      <item>hipFilterModePoint</item>
      <item>hipFuncAttributeMaxDynamicSharedMemorySize</item>
      <item>hipHostMallocCoherent</item>
      <item>hipHostMallocDefault</item>
      <item>hipHostMallocMapped</item>
      <item>hipHostMallocNonCoherent</item>
      <item>hipHostMallocPortable</item>
      <item>hipHostMallocWriteCombined</item>
      <item>hipHostRegisterDefault</item>
      <item>hipHostRegisterIoMemory</item>
      <item>hipHostRegisterMapped</item>
      <item>hipHostRegisterPortable</item>
      <item>hipMemcpyDefault</item>
      <item>hipMemcpyDeviceToDevice</item>
      <item>hipMemcpyDeviceToHost</item>
      <item>hipMemcpyHostToDevice</item>
      <item>hipMemcpyHostToHost</item>
      <item>hipReadModeElementType</item>
      <item>hipStreamDefault</item>
      <item>hipStreamNonBlocking</item>
      <item>hipSuccess</item>
      <item>hipTextureType1D</item>
    </list>

    <!-- ISO C++'s words. Its own rules for them cannot be reused, because they do not leave the context. -->
    <list name="control flow">
      <include>controlflow##ISO C++</include>
    </list>
    <list name="keywords">
      <include>keywords##ISO C++</include>
    </list>
    <list name="modifiers">
      <include>modifiers##ISO C++</include>
    </list>
    <list name="c++ types">
      <include>types##ISO C++</include>
    </list>
    <list name="macros">
      <include>StdMacros##ISO C++</include>
      <include>InMacro##ISO C++</include>
    </list>
    <list name="extensions">
      <item>__asm</item>
      <item>__asm__</item>
      <item>__attribute__</item>
      <item>__declspec</item>
      <item>__volatile__</item>
    </list>
    <list name="literal prefixes">
      <item>L</item>
      <item>LR</item>
      <item>R</item>
      <item>U</item>
      <item>UR</item>
      <item>u</item>
      <item>u8</item>
      <item>u8R</item>
      <item>uR</item>
    </list>

    <!-- Unions: one look-up is much cheaper than one in each list. -->
    <list name="types">
      <include>c++ types</include>
      <include>device types</include>
      <include>cuda types</include>
      <include>hip types</include>
    </list>
    <list name="built-ins">
      <include>variables</include>
      <include>hip variables</include>
      <include>namespaces</include>
    </list>
    <list name="functions">
      <include>device functions</include>
      <include>cuda functions</include>
      <include>hip functions</include>
    </list>
    <list name="constants">
      <include>cuda constants</include>
      <include>hip constants</include>
    </list>
    <list name="c++ words">
      <include>control flow</include>
      <include>keywords</include>
      <include>modifiers</include>
      <include>c++ types</include>
      <include>macros</include>
      <include>extensions</include>
      <include>literal prefixes</include>
      <item>std</item>
    </list>
    <list name="known words">
      <include>c++ words</include>
      <include>qualifiers</include>
      <include>built-ins</include>
      <include>device types</include>
      <include>cuda types</include>
      <include>hip types</include>
      <include>functions</include>
      <include>constants</include>
      <include>math</include>
    </list>

    <list name="opening directives">
      <item>if</item>
      <item>ifdef</item>
      <item>ifndef</item>
    </list>
    <list name="branch directives">
      <item>elif</item>
      <item>elifdef</item>
      <item>elifndef</item>
      <item>else</item>
    </list>
    <list name="other directives">
      <item>error</item>
      <item>import</item>
      <item>include_next</item>
      <item>line</item>
      <item>undef</item>
      <item>warning</item>
    </list>

    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <IncludeRules context="Punctuation And Literals"/>
        <keyword String="known words" lookAhead="true" context="Known Word"/>
        <!-- The only pattern tried on ordinary code. The engine remembers where it next matches. -->
        <RegExpr String="(?&lt;![A-Za-z0-9_])(?:(?=[_CHNachmnru])(?:__|&api;|CU[a-z]|&apiMacro;|&helper;)|[A-Za-z]&rest;(*SKIP)(?&lt;=_t))" lookAhead="true" context="Unlisted Name"/>
        <DetectIdentifier/>
        <StringDetect String="&lt;&lt;&lt;" attribute="Launch" context="Launch"/>
      </context>

      <!-- All of C++ but its names, for any dialect to include. -->
      <context name="Punctuation And Literals" attribute="Normal" lineEndContext="#stay">
        <!-- Only indentation has spaces enough to be worth a rule of their own. -->
        <DetectSpaces column="0"/>
        <AnyChar String=" (),;=*]+:>-&amp;!|?%^~\&#9;"/>
        <AnyChar String="{}/#.[0123456789&quot;'" lookAhead="true" context="Token"/>
      </context>

      <context name="Token" attribute="Normal" lineEndContext="#pop">
        <DetectChar char="{" attribute="Normal" context="#pop" beginRegion="Brace"/>
        <DetectChar char="}" attribute="Normal" context="#pop" endRegion="Brace"/>
        <AnyChar String="0123456789" lookAhead="true" context="#pop!Number"/>
        <DetectChar char="/" lookAhead="true" context="#pop!Slash"/>
        <Detect2Chars char="[" char1="[" attribute="Normal" context="#pop!Attribute"/>
        <Float lookAhead="true" context="#pop!Number"/>
        <DetectChar char="#" firstNonSpace="true" attribute="Preprocessor" context="#pop!Directive"/>
        <AnyChar String=".[#" attribute="Normal" context="#pop"/>
        <AnyChar String="&quot;'" lookAhead="true" context="#pop!SelectString##ISO C++"/>
      </context>

      <context name="Known Word" attribute="Normal" lineEndContext="#pop">
        <keyword String="types" attribute="Type" context="#pop"/>
        <IncludeRules context="C++ Keywords"/>
        <keyword String="built-ins" attribute="Built-in" context="#pop"/>
        <keyword String="qualifiers" attribute="Qualifier" context="#pop"/>
        <keyword String="functions" attribute="Function" context="#pop"/>
        <keyword String="constants" attribute="Constant" context="#pop"/>
        <keyword String="math" lookAhead="true" context="#pop!Function If Called"/>
        <IncludeRules context="Other C++ Words"/>
      </context>
      <context name="C++ Words" attribute="Normal" lineEndContext="#stay">
        <keyword String="c++ words" lookAhead="true" context="C++ Word"/>
      </context>
      <context name="C++ Word" attribute="Normal" lineEndContext="#pop">
        <keyword String="c++ types" attribute="Type" context="#pop"/>
        <IncludeRules context="C++ Keywords"/>
        <IncludeRules context="Other C++ Words"/>
      </context>
      <context name="C++ Keywords" attribute="Normal" lineEndContext="#pop">
        <keyword String="modifiers" attribute="Modifier" context="#pop"/>
        <keyword String="control flow" attribute="Control Flow" context="#pop"/>
        <StringDetect String="operator&lt;&lt;" lookAhead="true" context="#pop!Shift Operator"/>
        <keyword String="keywords" attribute="Keyword" context="#pop"/>
      </context>
      <context name="Other C++ Words" attribute="Normal" lineEndContext="#pop">
        <StringDetect String="std::" attribute="Built-in" context="#pop!Standard Name"/>
        <keyword String="macros" attribute="Standard Macro" context="#pop"/>
        <keyword String="extensions" attribute="Extension" context="#pop"/>
        <RegExpr String="\w++[&quot;']|" lookAhead="true" context="#pop!Prefixed Literal"/>
        <DetectIdentifier attribute="Normal" context="#pop"/>
      </context>
      <context name="Prefixed Literal" attribute="Normal" lineEndContext="#pop">
        <AnyChar String="LRUu" lookAhead="true" context="#pop!SelectString##ISO C++"/>
        <DetectIdentifier attribute="Normal" context="#pop"/>
      </context>
      <context name="Standard Name" attribute="Built-in" lineEndContext="#pop" fallthroughContext="#pop">
        <DetectIdentifier/>
        <Detect2Chars char=":" char1=":"/>
      </context>
      <!-- A template of the shift operator is followed by a third bracket, yet launches nothing. -->
      <context name="Shift Operator" attribute="Normal" lineEndContext="#pop">
        <DetectIdentifier attribute="Keyword"/>
        <Detect2Chars char="&lt;" char1="&lt;" attribute="Normal" context="#pop"/>
      </context>

      <!-- Here and below, an empty last alternative stops a pattern from searching the rest of the line. -->
      <context name="Function If Called" attribute="Normal" lineEndContext="#pop">
        <RegExpr String="&rest;&call;|" attribute="Function" context="#pop"/>
        <DetectIdentifier attribute="Normal" context="#pop"/>
      </context>
      <context name="Unlisted Name" attribute="Normal" lineEndContext="#pop" fallthroughContext="#pop!Function If Called">
        <Detect2Chars char="_" char1="_" lookAhead="true" context="#pop!Reserved Name"/>
        <!-- The last form is a declaration: an API name, then the variable's. -->
        <RegExpr String="&rest;(?&lt;=_t)|CU[a-z]&rest;|&api;&rest;(?=\s++[A-Za-z_]|\s*+\*)|" attribute="Type" context="#pop"/>
        <!-- Enumerators have two words after the prefix. One word is usually a variable: cudaStatus. -->
        <RegExpr String="(?:&apiMacro;|&api;[a-z0-9]*+[A-Z])&rest;(?!\s*+[(&lt;.]|\s*+=[^=])|" attribute="Constant" context="#pop"/>
      </context>
      <context name="Reserved Name" attribute="Normal" lineEndContext="#pop">
        <RegExpr String="__(?:builtin_&rest;|[a-z]&rest;(?&lt;!__)(?&lt;!_t)(?&lt;!_raw)(?&lt;!_e\dm\d)(?&lt;!_fnuz)&call;)|" attribute="Function" context="#pop"/>
        <RegExpr String="__(?:(?:nv|hip)_(?:bfloat|half|fp\d)&rest;|u?int128|fp16|&rest;(?&lt;=_t))|" attribute="Type" context="#pop"/>
        <RegExpr String="__(?:CUDA|HIP|NV|AMDGCN|gfx)&rest;|" attribute="Constant" context="#pop"/>
        <DetectIdentifier attribute="Normal" context="#pop"/>
      </context>

      <!-- A launch may span lines. One left open ends with its statement. -->
      <context name="Launch" attribute="Normal" lineEndContext="#stay">
        <RegExpr String=">(?=>>>)" attribute="Normal"/>
        <StringDetect String=">>>" attribute="Launch" context="#pop"/>
        <IncludeRules context="Launch Arguments"/>
      </context>
      <context name="Launch Parentheses" attribute="Normal" lineEndContext="#stay">
        <DetectChar char=")" attribute="Normal" context="#pop"/>
        <IncludeRules context="Launch Arguments"/>
      </context>
      <context name="Launch Arguments" attribute="Normal" lineEndContext="#stay">
        <DetectChar char=";" lookAhead="true" context="#pop"/>
        <DetectChar char="(" attribute="Normal" context="Launch Parentheses"/>
        <DetectChar char="&lt;"/>
        <IncludeRules context="Code"/>
      </context>

      <context name="Number" attribute="Normal" lineEndContext="#pop" fallthroughContext="#pop!Number##ISO C++">
        <!-- Forms that the rules below would cut short: 1e3, 1'000, 0b1, 017, 0x1p3. -->
        <RegExpr String="(?&lt;![\w.])(?:[0-9]++[eE']|0[0-9bB]|0[xX][0-9A-Fa-f]*+['.pP]|[0-9]*+\.[0-9]++')" lookAhead="true" context="#pop!Number##ISO C++"/>
        <Float attribute="Float" context="#pop!Number Suffix"/>
        <HlCHex attribute="Hex" context="#pop!Number Suffix"/>
        <Int attribute="Decimal" context="#pop!Number Suffix"/>
      </context>
      <context name="Number Suffix" attribute="Normal" lineEndContext="#pop" fallthroughContext="#pop">
        <DetectIdentifier attribute="Number Suffix" context="#pop"/>
      </context>

      <context name="Attribute" attribute="Attribute" lineEndContext="#stay">
        <DetectIdentifier/>
        <Detect2Chars char="]" char1="]" attribute="Normal" context="#pop"/>
        <AnyChar String="(),: " attribute="Normal"/>
        <AnyChar String="0123456789&quot;/" lookAhead="true" context="Token"/>
        <DetectChar char=";" lookAhead="true" context="#pop"/>
      </context>

      <context name="Slash" attribute="Normal" lineEndContext="#pop">
        <!-- Rulers only look like documentation. -->
        <StringDetect String="////" attribute="Comment" context="#pop!Line Comment"/>
        <StringDetect String="/***" lookAhead="true" context="#pop!Plain Comment"/>
        <StringDetect String="///" lookAhead="true" context="#pop!MatchComment##ISO C++"/>
        <StringDetect String="//!" lookAhead="true" context="#pop!MatchComment##ISO C++"/>
        <StringDetect String="/**" lookAhead="true" context="#pop!MatchComment##ISO C++"/>
        <StringDetect String="/*!" lookAhead="true" context="#pop!MatchComment##ISO C++"/>
        <IncludeRules context="Plain Comment"/>
        <DetectChar char="/" attribute="Normal" context="#pop"/>
      </context>
      <context name="Plain Comment" attribute="Comment" lineEndContext="#pop">
        <Detect2Chars char="/" char1="/" attribute="Comment" context="#pop!Line Comment"/>
        <Detect2Chars char="/" char1="*" attribute="Comment" context="#pop!Block Comment" beginRegion="Comment"/>
      </context>
      <!-- One match takes all the prose up to an alert, in place of a dozen rules for each word. -->
      <context name="Line Comment" attribute="Comment" lineEndContext="#pop">
        <RegExpr String="(?:[^BFHNTW\\]++|&capital;|\\(?!$))++|"/>
        <LineContinue/>
        <IncludeRules context="##Alerts"/>
      </context>
      <context name="Block Comment" attribute="Comment" lineEndContext="#stay">
        <Detect2Chars char="*" char1="/" attribute="Comment" context="#pop" endRegion="Comment"/>
        <RegExpr String="(?:[^BFHNTW*]++|&capital;|\*(?!/))++|"/>
        <IncludeRules context="##Alerts"/>
      </context>

      <!--
        ISO C++ would colour macro bodies and some #if branches with its own names only. These rules
        return to the including context instead. An unknown word may be a stringified macro argument.
      -->
      <context name="Directive" attribute="Preprocessor" lineEndContext="#pop" fallthroughContext="#pop">
        <DetectSpaces/>
        <WordDetect String="include" attribute="Preprocessor" context="#pop!Include##ISO C++"/>
        <WordDetect String="define" attribute="Preprocessor" context="#pop!Macro Name"/>
        <WordDetect String="pragma" attribute="Preprocessor" context="#pop!Directive Text"/>
        <WordDetect String="endif" attribute="Preprocessor" context="#pop" endRegion="Conditional"/>
        <keyword String="opening directives" attribute="Preprocessor" context="#pop!Condition" beginRegion="Conditional"/>
        <keyword String="branch directives" attribute="Preprocessor" context="#pop!Condition" endRegion="Conditional" beginRegion="Conditional"/>
        <keyword String="other directives" attribute="Preprocessor" context="#pop!Directive Text"/>
      </context>
      <context name="Macro Name" attribute="Preprocessor" lineEndContext="#pop" fallthroughContext="#pop">
        <DetectSpaces/>
        <DetectIdentifier attribute="Preprocessor" context="#pop"/>
      </context>
      <context name="Condition" attribute="Preprocessor" lineEndContext="#pop" fallthroughContext="#pop!Directive Text">
        <RegExpr String="(?&lt;=if)\s++(?:0|false)\s*+(?=$|/[/*])|" attribute="Preprocessor" context="#pop!Disabled"/>
      </context>
      <context name="Directive Text" attribute="Preprocessor" lineEndContext="#pop">
        <DetectSpaces/>
        <keyword String="constants" attribute="Constant"/>
        <DetectIdentifier/>
        <RangeDetect char="&quot;" char1="&quot;"/>
        <Detect2Chars char="/" char1="/" lookAhead="true" context="Slash"/>
        <Detect2Chars char="/" char1="*" lookAhead="true" context="Slash"/>
        <LineContinue/>
      </context>
      <context name="Disabled" attribute="Comment" lineEndContext="#stay">
        <DetectSpaces/>
        <RegExpr String="#\s*+(?:el(?:se|if)|endif)|" firstNonSpace="true" lookAhead="true" context="#pop"/>
        <IncludeRules context="Disabled Text"/>
      </context>
      <context name="Disabled Nested" attribute="Comment" lineEndContext="#stay">
        <DetectSpaces/>
        <RegExpr String="#\s*+endif|" firstNonSpace="true" attribute="Comment" context="#pop"/>
        <IncludeRules context="Disabled Text"/>
      </context>
      <context name="Disabled Text" attribute="Comment" lineEndContext="#stay">
        <RegExpr String="#\s*+if|" firstNonSpace="true" attribute="Comment" context="Disabled Nested"/>
        <DetectIdentifier/>
        <RangeDetect char="&quot;" char1="&quot;"/>
        <Detect2Chars char="/" char1="/" lookAhead="true" context="Plain Comment"/>
        <Detect2Chars char="/" char1="*" lookAhead="true" context="Plain Comment"/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Keyword" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="Control Flow" defStyleNum="dsControlFlow" spellChecking="false"/>
      <itemData name="Modifier" defStyleNum="dsAttribute" spellChecking="false"/>
      <itemData name="Attribute" defStyleNum="dsAttribute" spellChecking="false"/>
      <itemData name="Qualifier" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="Built-in" defStyleNum="dsBuiltIn" spellChecking="false"/>
      <itemData name="Type" defStyleNum="dsDataType" spellChecking="false"/>
      <itemData name="Function" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Constant" defStyleNum="dsConstant" spellChecking="false"/>
      <itemData name="Launch" defStyleNum="dsOperator" spellChecking="false"/>
      <itemData name="Standard Macro" defStyleNum="dsOthers" spellChecking="false"/>
      <itemData name="Extension" defStyleNum="dsExtension" spellChecking="false"/>
      <itemData name="Decimal" defStyleNum="dsDecVal" spellChecking="false"/>
      <itemData name="Hex" defStyleNum="dsBaseN" spellChecking="false"/>
      <itemData name="Float" defStyleNum="dsFloat" spellChecking="false"/>
      <itemData name="Number Suffix" defStyleNum="dsBuiltIn" spellChecking="false"/>
      <itemData name="Preprocessor" defStyleNum="dsPreprocessor" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment" spellChecking="true"/>
    </itemDatas>
  </highlighting>

  <general>
    <comments>
      <comment name="singleLine" start="//" position="afterwhitespace"/>
      <comment name="multiLine" start="/*" end="*/" region="Comment"/>
    </comments>
    <keywords casesensitive="true" additionalDeliminator="#&quot;'"/>
  </general>
</language>
