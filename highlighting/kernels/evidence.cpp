#include "kernels/evidence.h"

#include "text/characters.h"

#include <QRegularExpression>
#include <QStringList>
#include <QStringTokenizer>

#include <array>

namespace kernelpad {
namespace {

/// The words that have a role. Nearly every word of a kernel is looked up here, and few are found, so the
/// table is sparse and its hash reads only three letters.
class Vocabulary
{
public:
    Vocabulary();
    Role roleOf(QStringView word) const { return word.isEmpty() ? Role::None : m_slots[slotOf(word)].role; }

private:
    struct Entry {
        QStringView word;
        Role role = Role::None;
    };

    /// The word's slot, or else the free one that it would get.
    std::size_t slotOf(QStringView word) const
    {
        std::size_t slot = word.size();
        for (const QChar c : {word.front(), word[word.size() / 2], word.back()})
            slot = slot * Multiplier + c.unicode();
        for (slot %= m_slots.size(); m_slots[slot].role != Role::None && m_slots[slot].word != word;)
            slot = (slot + 1) % m_slots.size();
        return slot;
    }

    static constexpr std::size_t Multiplier = 37;
    static constexpr std::size_t SlotCount = 2048;
    std::array<Entry, SlotCount> m_slots{};
};

Vocabulary::Vocabulary()
{
    const std::initializer_list<std::pair<Role, QStringView>> table{
        {Role::Cuda, u"__global__ __device__ __host__ __shared__ __constant__ __launch_bounds__ __syncthreads "
                     u"__syncwarp __forceinline__ __shfl_sync __shfl_down_sync __shfl_xor_sync __ldg blockIdx "
                     u"threadIdx blockDim gridDim atomicAdd atomicCAS __half __half2 __half2float __float2half"},
        {Role::CudaApi, u"__nv_bfloat16 __nv_bfloat162 nvcuda __CUDA_ARCH__ __CUDACC__"},
        {Role::Hip,
         u"HIP_KERNEL_NAME __hip_bfloat16 __hip_fp8_e4m3_fnuz hip_bfloat16 rocwmma hipcub rocprim rocblas_handle"},
        {Role::OpenCl, u"__kernel __global __local __constant get_global_id get_local_id get_group_id "
                       u"get_global_size get_local_size CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE "
                       u"get_num_groups __read_only __write_only read_imagef write_imagef"},
        {Role::Metal, u"metal_stdlib threadgroups_per_grid threads_per_grid threads_per_simdgroup "
                      u"thread_position_in_grid thread_position_in_threadgroup "
                      u"threadgroup_position_in_grid threads_per_threadgroup thread_index_in_simdgroup "
                      u"simdgroup_index_in_threadgroup thread_index_in_threadgroup threadgroup_barrier simd_sum "
                      u"simd_max simd_shuffle simd_shuffle_xor simdgroup_matrix simdgroup_barrier"},
        {Role::Torch, u"PYBIND11_MODULE TORCH_CHECK TORCH_LIBRARY TORCH_LIBRARY_IMPL"},
        {Role::Cpp, u"constexpr typedef typename nullptr static_cast reinterpret_cast static_assert sizeof "
                    u"__restrict__ __restrict __attribute__ extern printf"},
        {Role::Namespace, u"std torch at c10 cutlass cute thrust cub sycl py pybind11 tvm ck metal"},
        {Role::Keyword, u"if else for while do switch case default return break continue goto const static inline "
                        u"struct class enum union using namespace template volatile signed asm"},
        {Role::Type, u"void int float double char bool long short unsigned auto half uint size_t int8_t int16_t "
                     u"int32_t int64_t uint8_t uint16_t uint32_t uint64_t float2 float4 int2 int4"},
        {Role::AddressSpace, u"global local device threadgroup constant"},
        {Role::OtherLanguage, u"function var let fn uniform varying attribute precision package impl digraph wire "
                              u"SELECT CREATE INSERT UPDATE DELETE DROP public pub use assign always endmodule echo "
                              u"message syntax import export inherit"},
        {Role::English, u"the The a A an An is are was were to of you You your Your that with be been it It its in "
                        u"should must please Please Here here will can cannot from by on as has have we We This"},
        {Role::MlirDialect, u"arith func scf cf affine memref tensor vector linalg llvm gpu nvvm rocdl math index "
                            u"stablehlo mhlo tosa tt ttg ttng builtin transform spirv nvgpu amdgpu bufferization"},
    };
    for (const auto &[role, words] : table) {
        for (const QStringView word : words.tokenize(u' ', Qt::SkipEmptyParts))
            m_slots[slotOf(word)] = {word, role};
    }
}

/// Whether the word is the prefix and a capitalised name, like hipMalloc but not hipster or hip_count.
bool isApiName(QStringView word, QStringView prefix)
{
    return word.size() > prefix.size() + 2 && word.startsWith(prefix) && word[prefix.size()].isUpper();
}

/// The words of a name in snake_case or camelCase, in lower case.
QStringList wordsOf(QStringView name)
{
    QString spaced;
    for (qsizetype at = 0; at < name.size(); ++at) {
        if (name[at].isUpper() && characterAt(name, at - 1).isLower())
            spaced += u'_';
        spaced += name[at].isLetter() ? name[at].toLower() : u'_';
    }
    return spaced.split(u'_', Qt::SkipEmptyParts);
}

} // namespace

Role roleOf(QStringView word)
{
    static const Vocabulary vocabulary;
    constexpr int ShortestApiName = 6;
    if (const Role role = vocabulary.roleOf(word); role != Role::None || word.size() < ShortestApiName)
        return role;
    if (word.front() == u'c')
        return isApiName(word, u"cuda") || isApiName(word, u"cublas") ? Role::CudaApi : Role::None;
    if (word.front() == u'h' || word.front() == u'_')
        return isApiName(word, u"hip") || isApiName(word, u"hipblas") || word.startsWith(u"__builtin_amdgcn")
                   ? Role::Hip
                   : Role::None;
    return Role::None;
}

bool isCodeWord(QStringView word)
{
    const Role role = roleOf(word);
    return role != Role::None && role != Role::English && role != Role::OtherLanguage && role != Role::MlirDialect;
}

Language languageOf(Role role)
{
    switch (role) {
    case Role::Cpp:
    case Role::Torch: return Language::Cpp;
    case Role::Cuda:
    case Role::CudaApi: return Language::Cuda;
    case Role::Hip: return Language::Hip;
    case Role::OpenClTag:
    case Role::OpenCl: return Language::OpenCl;
    case Role::Metal: return Language::Metal;
    case Role::Mlir: return Language::Mlir;
    case Role::Ptx: return Language::Ptx;
    default: return Language::Text;
    }
}

bool isPtxOpcode(QStringView word)
{
    static const QList<QStringView> opcodes =
        QStringView(
            u"ld st mov add sub mul mad fma div cvt cvta setp selp shfl bar mma wmma wgmma cp atom red ex2 lg2 "
            u"rcp sqrt rsqrt tanh prmt lop3 shl shr and or xor min max ldmatrix stmatrix mbarrier fence tcgen05 "
            u"mapa elect vote redux prefetch barrier membar nanosleep griddepcontrol setmaxnreg multimem abs neg sin "
            u"cos bfe bfi popc dp4a createpolicy movmatrix tensormap activemask rem sad mul24 mad24 addc subc madc clz "
            u"bfind "
            u"brev bmsk szext dp2a cnot shf slct testp copysign ldu prefetchu applypriority isspacep getctarank bra "
            u"clusterlaunchcontrol")
            .split(u' ');
    return opcodes.contains(word);
}

bool isRocmHeader(QStringView header)
{
    static constexpr auto Prefixes =
        std::to_array<QStringView>({u"hip/", u"hipblas", u"hipcub/", u"rocblas", u"rocprim/", u"rocwmma/", u"ATen/hip/",
                                    u"c10/hip/", u"ck_tile/"});
    return std::ranges::any_of(Prefixes, [header](QStringView prefix) { return header.startsWith(prefix); });
}

bool asksForGpuMaker(QStringView condition)
{
    // Code for one maker compares versions too, and tells the device's pass from the host's.
    static const QRegularExpression maker(
        uR"((?<![A-Z])(HIP|ROCM|AMD|CUDA|NVCC|NVIDIA)(?!_DEVICE_COMPILE|\w*VERSION\w*\s*[<>=]))"_s);
    return condition.contains(maker);
}

bool isEncodedData(QStringView text)
{
    constexpr int ShortestBase64 = 16;
    constexpr int ShortestBase85 = 60;
    constexpr int MostCharactersPerChange = 5;
    int length = 0;
    int caseChanges = 0;
    bool isBase64 = true;
    bool isOneWord = true;
    for (const QStringView line : text.tokenize(u'\n')) {
        QChar previous;
        for (const QChar c : line.trimmed()) {
            if (c.isSpace())
                return false;
            ++length;
            caseChanges += c.isLetter() && previous.isLetter() && c.isUpper() != previous.isUpper() ? 1 : 0;
            previous = c.isLetter() ? c : previous;
            isOneWord &= isWordCharacter(c);
            isBase64 &= isWordCharacter(c) || isOneOf(c, u"+/=-");
        }
    }
    if (isBase64)
        return length >= ShortestBase64 && !isOneWord && caseChanges > 0;
    return length >= ShortestBase85 && caseChanges * MostCharactersPerChange >= length;
}

std::optional<Language> languageOfVariable(QStringView name)
{
    constexpr int LongestName = 200;
    const QStringList words = wordsOf(name.left(LongestName));
    if (words.isEmpty())
        return std::nullopt;
    // In cuda_cpp_source, the C++ is the more particular.
    const std::initializer_list<std::pair<QStringView, Language>> hints{
        {u"cpp", Language::Cpp},       {u"cxx", Language::Cpp},     {u"mlir", Language::Mlir},
        {u"ptx", Language::Ptx},       {u"hip", Language::Hip},     {u"rocm", Language::Hip},
        {u"opencl", Language::OpenCl}, {u"metal", Language::Metal}, {u"cuda", Language::Cuda}};
    for (const auto &[word, language] : hints) {
        if (words.contains(word))
            return language;
    }
    const bool isKernel = (words.size() > 1 && words.back() == u"kernel") || words.join(u'_').endsWith(u"kernel_code");
    return isKernel ? std::optional(Language::Cuda) : std::nullopt;
}

std::optional<Language> languageOfComment(QStringView comment)
{
    constexpr QStringView Key = u"language";
    for (const QStringView part : comment.tokenize(u'#')) {
        QStringView rest = part.trimmed();
        if (!rest.startsWith(Key, Qt::CaseInsensitive))
            continue;
        rest = rest.sliced(Key.size()).trimmed();
        if (!rest.startsWith(u'='))
            continue;
        rest = rest.sliced(1).trimmed();
        const QStringView name =
            rest.first(skipWhile(rest, 0, [](QChar c) { return isWordCharacter(c) || c == u'+'; }));
        if (name.isEmpty())
            return std::nullopt; // Commented-out code, such as language="c++".
        const Language language = languageNamed(name).value_or(Language::Text);
        return holdsKernels(language) ? Language::Text : language;
    }
    return std::nullopt;
}

} // namespace kernelpad
