#include "kernels/analysis.h"
#include "kernels/classifier.h"

#include <QElapsedTimer>
#include <QRegularExpression>
#include <QTest>

using namespace kernelpad;

namespace {

/// In a script, «cuda:...» marks the text of a region and its language. There must be no other regions.
struct Case {
    const char *name;
    const char *script;
};

void addCases(std::initializer_list<Case> cases)
{
    QTest::addColumn<QString>("marked");
    for (const auto &[name, script] : cases)
        QTest::newRow(name) << QString::fromUtf8(script);
}

QString withoutMarks(QString script)
{
    static const QRegularExpression mark(u"«[a-z]+:|»"_s);
    return script.remove(mark);
}

void checkRegions(std::optional<Reason> reason = {})
{
    QFETCH(QString, marked);
    const Analysis analysis = analyse(withoutMarks(marked));
    QString found = analysis.source;
    for (const Region &region : analysis.regions) {
        const auto shift = found.size() - analysis.source.size();
        found.insert(region.range.end + shift, u'»');
        found.insert(region.range.begin + shift, u"«%1:"_s.arg(infoOf(region.language).id));
    }
    QCOMPARE(found, marked);
    for (const Region &region : analysis.regions)
        QCOMPARE(region.reason, reason.value_or(region.reason));
}

} // namespace

class DetectionTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void byComment_data();
    void byComment() { checkRegions(Reason::Comment); }
    void byArgument_data();
    void byArgument() { checkRegions(Reason::Argument); }
    void byName_data();
    void byName() { checkRegions(Reason::Name); }
    void byContent_data();
    void byContent() { checkRegions(Reason::Content); }
    void piecesOfOneKernel_data();
    void piecesOfOneKernel() { checkRegions(); }
    void notRegions_data();
    void notRegions() { checkRegions(); }
    void brokenPython_data();
    void brokenPython() { checkRegions(); }
    void anyQuotesAndPrefix();
    void markerFarIntoTheText();
    void languageOfFilesWithoutExtension();
    void staysLinear_data();
    void staysLinear();
};

// clang-format off
void DetectionTest::byComment_data()
{
    addCases({
        {"above", "# language=cuda\nx = '«cuda:anything»'"},
        {"on the line", "x = '«mlir:anything»'  # language=mlir"},
        {"any case and spacing", "#Language = HIP\nx = '«hip:a»'"},
        {"c++", "# language=c++\nx = '«cpp:a»'"},
        {"after another comment", "x = '«metal:a»'  # noqa # language=metal"},
        {"above a bracket", "# language=opencl\nx = f(\n    '«opencl:a»')"},
        {"beats the name", "# language=cpp\ncuda_src = '«cpp:__global__ void k() {}»'"},
        {"beats the host", "# language=hip\nx = '«hip:void f();»'\nload_inline('m', x)"},
        {"beats being searched for", "# language=cuda\nok = '«cuda:__global__»' in code"},
        {"the code, not the key", "# language=ptx\nd['key'] = '''«ptx:a»'''"},
        {"only the next statement", "# language=cuda\nx = 1\ny = 'text'"},
        {"none", "# language=none\ncuda_src = '__global__ void k() {}'"},
        {"none beats the host", "x = 'void f();'  # language=none\nload_inline('m', x)"},
        {"none for adjacent literals", "# language=none\nx = ('__global__ void k() {}'\n  '__global__ void l() {}')"},
        {"another language", "# language=sql\nx = '__global__ void k() {}'"},
    });
}

void DetectionTest::byArgument_data()
{
    addCases({
        {"keywords", "load_inline('m', cuda_sources='«cuda:a»', cpp_sources='«cpp:b»', functions=['f'])"},
        {"positions", "load_inline('m', '«cpp:a»', '«cuda:b»')"},
        {"list", "load_inline('m', ['«cpp:void f();»', '«cpp:void g();»'])"},
        {"variable above", "x = '«cuda:a»'\nload_inline('m', [], x)"},
        {"variable below", "def f():\n    load_inline('m', [], x)\nx = '«cuda:a»'"},
        {"beats the name", "cuda_src = '«cpp:void f();»'\nload_inline('m', cuda_src)"},
        {"hip_sources", "load_inline('m', [], hip_sources='«hip:a»')"},
        {"HIP in cuda_sources", "load_inline('m', [], '«hip:#include <hip/hip_runtime.h>\\n__global__ void k() {}»')"},
        {"HIP built-in", "load_inline('m', [], '«hip:int f() { return __builtin_amdgcn_readfirstlane(1); }»')"},
        {"one HIP call among CUDA's", "load_inline('m', [], '«hip:void f() { cudaFree(a); cudaFree(b); hipFree(c); }»')"},
        {"HIP in the host code", "load_inline('m', '«cpp:void f() { hipFree(c); }»', '«hip:a»')"},
        {"ROCm header", "load_inline('m', [], '«hip:#include <rocblas/rocblas.h>\\ncudaStream_t s;»')"},
        {"a branch for HIP", "load_inline('m', [], '«cuda:#ifdef USE_ROCM\\n#if A\\n#endif\\nhipStream_t s;\\n#endif\\n__global__ void k() {}»')"},
        {"a version of HIP", "load_inline('m', [], '«hip:#if HIP_VERSION >= 402\\nhipStream_t s; cudaEvent_t e;\\n#endif»')"},
        {"HIP after the branch", "load_inline('m', [], '«hip:#ifdef USE_ROCM\\n#endif\\nhipStream_t s; cudaEvent_t a; cudaEvent_t b;»')"},
        {"ROCm's architecture", "os.environ['PYTORCH_ROCM_ARCH'] = 'gfx942'\nload_inline('m', '«cpp:a»', '«hip:b»')"},
        {"unless it is set", "if 'PYTORCH_ROCM_ARCH' not in os.environ:\n    os.putenv('PYTORCH_ROCM_ARCH', a)\nload_inline('m', [], '«hip:b»')"},
        {"hipcc", "os.environ.update({'CXX': '/opt/rocm/bin/hipcc'})\nload_inline('m', [], '«hip:b»')"},
        {"ROCm's flag", "load_inline('m', [], '«hip:b»', extra_cuda_cflags=[f'--offload-arch={arch()}'])"},
        {"Clang's flag for CUDA", "load_inline('m', [], '«cuda:b»', extra_cuda_cflags=['--offload-arch=sm_80'])"},
        {"flags for both", "load_inline('m', [], '«cuda:b»', extra_cuda_cflags=['--offload-arch=gfx942'] if amd() else [])"},
        {"setting only read", "a = os.environ.get('PYTORCH_ROCM_ARCH', 'gfx942')\nload_inline('m', [], '«cuda:b»')"},
        {"setting only on ROCm", "if torch.version.hip:\n    os.environ['CXX'] = 'hipcc'\nload_inline('m', [], '«cuda:b»')"},
        {"settings for both", "os.environ.update(PYTORCH_ROCM_ARCH=a, TORCH_CUDA_ARCH_LIST=b)\nload_inline('m', [], '«cuda:b»')"},
        {"a call for each", "os.environ['PYTORCH_ROCM_ARCH'] = a\nload_inline('m', [], '«hip:a»')\n"
                            "load_inline('n', [], '«cuda:b»', extra_cuda_cflags=['-arch=sm_90'])"},
        {"not HIP", "load_inline('m', [], '«cuda:__global__ void k(int ship, int hipster) {} // hipMalloc»')"},
        {"host code names a stream", "load_inline('m', '«cpp:void f(cudaStream_t s, float *__restrict__ x);»')"},
        {"device code in cpp_sources", "load_inline('m', '«cuda:__global__ void k() {}»')"},
        {"wrapper with CUDA first",
         "def load_cuda(a, b, funcs):\n    return load_inline('m', cuda_sources=[a], cpp_sources=[b], functions=funcs)\n"
         "load_cuda('«cuda:x»', '«cpp:y»', ['f'])"},
        {"import alias", "from torch.utils.cpp_extension import load_inline as jit\njit('m', '«cpp:a»')"},
        {"both branches", "x = '«cuda:int a;»' if c else '«cuda:int b;»'\nload_inline('m', [], x)"},
    });
}

void DetectionTest::byName_data()
{
    addCases({
        {"cpp_*", "cpp_source = '«cpp:int f(int x);»'"},
        {"*_cpp", "add_cpp = '«cpp:int f(int x);»'"},
        {"cuda_*", "cuda_body = '«cuda:y[i] = x[i];»'"},
        {"*_cuda", "relu_cuda = '«cuda:y[i] = x[i];»'"},
        {"*_kernel", "add_kernel = '«cuda:void f() {}»'"},
        {"kernel_code", "kernel_code = '«cuda:void f() {}»'"},
        {"hip_*", "hip_src = '«hip:__global__ void k() {}»'"},
        {"*_hip", "gemm_hip = '«hip:void f() {}»'"},
        {"upper case", "CUDA_SRC = '«cuda:void f() {}»'\nKERNEL_CODE = '«cuda:void g() {}»'"},
        {"mixed case", "Cpp_Source = '«cpp:void f();»'\naddKernel = '«cuda:void g() {}»'"},
        {"attribute", "self.cuda_src = '«cuda:void f() {}»'"},
        {"annotated", "cuda_src: str = '«cuda:void f() {}»'"},
        {"keyword of an unknown call", "build(cpp_code='«cpp:void f();»')"},
        {"signature without a semicolon", "cpp_src = '«cpp:int add(int a, int b)»'"},
        {"refined to HIP", "cuda_src = '«hip:void f() { hipDeviceSynchronize(); }»'"},
        {"refined to OpenCL", "add_kernel = '«opencl:__kernel void k(__global int *a) {}»'"},
        {"refined to MLIR", "add_kernel = '«mlir:%0 = arith.addi %a, %b : i32»'"},
        {"an enumerator is not OpenCL", "cpp_src = '«cpp:int f() { return Device::OPENCL; }»'"},
        {"a member is not CUDA", "cpp_src = '«cpp:void f() { config.gridDim = 1; }»'"},
        {"just started", "cuda_src = '''«cuda:\n»'''"},
        {"just opened", "cuda_src = '''«cuda:»'''"},
        {"first word", "cuda_src = '''«cuda:\n__glo\n»'''"},
        {"first words", "cpp_src = '''«cpp:\nvoid ad\n»'''"},
        {"word after a statement", "cuda_s = '«cuda:int a; thre»'\ncuda_t = '«cuda:a = 1; b»'"},
        {"first comment", "hip_src = '''«hip:\n// to do\n»'''"},
        {"runs on into Python", "cuda_src = '''«cuda:\n#include <cuda.h>\nvoid f() {\nimport torch\n»'''"},
    });
}

void DetectionTest::byContent_data()
{
    addCases({
        {"MLIR split before its type", "s = (f'«mlir:{r} = arith.extsi {v} :»' f' {t}')"},
        {"torch::Tensor", "s = '«cpp:torch::Tensor f(torch::Tensor x);»'"},
        {"__global__", "s = '«cuda:__global__ void k() {}»'"},
        {"__device__", "s = '«cuda:__device__ int f(int x);»'"},
        {"__host__", "s = '«cuda:__host__ int f(int x)»'"},
        {"blockIdx", "s = '«cuda:int i = blockIdx.x;»'"},
        {"threadIdx", "s = '«cuda:blockIdx.x * blockDim.x + threadIdx.x»'"},
        {"hipBlockIdx_x", "s = '«hip:int i = hipBlockIdx_x;»'"},
        {"hipThreadIdx_x", "s = '«hip:__global__ void k() { int i = hipThreadIdx_x; }»'"},
        {"hipLaunchKernelGGL", "s = '«hip:hipLaunchKernelGGL(k, 1, 1, 0, 0);»'"},
        {"hipDeviceSynchronize", "s = '«hip:hipDeviceSynchronize();»'"},
        {"launch", "s = '«cuda:k<<<1, 32>>>(x);»'"},
        {"plain C++", "s = '''«cpp:\n#include <vector>\nint f() { return 1; }\n»'''"},
        {"prototype", "s = '«cpp:void f(float *x, int n);»'"},
        {"English in comments", "s = '''«cuda:\n// This is the kernel.\n/* It adds the\n   two. */\n__global__ void k() {}\n»'''"},
        {"English in a C++ string", "s = '''«cpp:\nTORCH_CHECK(ok,\n  \"x must be on the GPU\");\n»'''"},
        {"labels and initialisers",
         "s = '''«cuda:\nstruct A : B {\npublic:\n  __device__ A(int a)\n    : a(a) {}\n};\n»'''"},
        {"OpenCL", "s = '«opencl:kernel void k(global float *a) { a[get_global_id(0)] = 0; }»'"},
        {"OpenCL by its tag", "s = '''«opencl://CL//\nout[i] = item;\n»'''"},
        {"Metal", "s = '«metal:kernel void k(device float *a [[buffer(0)]]) { a[0] = 1; }»'"},
        {"Metal body", "s = '«metal:uint i = thread_position_in_grid.x; out[i] = metal::exp(x[i]);»'"},
        {"PTX module", "s = '''«ptx:\n.version 8.0\n.target sm_90\n.visible .entry k() { ret; }\n»'''"},
        {"PTX instruction", "asm('«ptx:mapa.shared::cluster.u32 $0, $1, $2;»', '=r,r,r')"},
        {"PTX block", "asm('«ptx:{ .reg .pred p; setp.ne.b32 p, $0, 0; }»')"},
        {"PTX operand as predicate", "asm('«ptx:@$1 sub.u32 $0, $0, 1;»')\nasm('«ptx:@!{$r0} add.u32 $0, $0, 1;»')"},
        {"PTX split after its name", "asm('«ptx:st.async.shared::cluster.f32 »'\n  '«ptx:[{$r0}], {$r1};»')"},
        {"MLIR value named like a conversion", "s = '«mlir:my.store %s, %d : i32»'"},
        {"PTX predicate", "asm('«ptx:@!%p1 st.global.f32 [$0], $1;»')"},
        {"MLIR", "s = '''«mlir:\nfunc.func @f(%a: i32) -> i32 {\n  return %a : i32\n}\n»'''"},
        {"MLIR, generic form", "s = '«mlir:\"my.op\"() [^bb1] : () -> ()»'"},
        {"MLIR, private dialect", "s = '«mlir:%0 = tile.contract %a, %b : tensor<?x4xf32>»'"},
        {"MLIR, old style", "s = '«mlir:%0 = addf %a, %b : f32»'"},
        {"MLIR, empty module", "s = '«mlir:module {}»'"},
        {"MLIR with FileCheck", "s = '''«mlir:\n// CHECK: %{{.*}} = the thing\n%0 = arith.constant 1 : i32\n»'''"},
        {"MLIR, a line at a time",
         "def emit(out, i, t):\n    out.write(f'«mlir:  %v{i} = arith.addi %a, %b : {t}\\n»')\n"
         "    out.write(f'«mlir:{i} = arith.mulf {t}, {t} : {t}»')\n    out.write(f'«mlir:{t}%c = my.op %a : f32»')"},
        {"written to a file", "open('k.cu', 'w').write('«cuda:__global__ void k() {}»')"},
        {"a test's input", "def test():\n    assert run('«cuda:__global__ void k() {}»') == 0"},
        {"imported wrapper", "load_cuda('«cuda:__global__ void k() {}»', '«cpp:torch::Tensor f();»', ['f'])"},
        {"dict entry", "d = {'a': '«cuda:__global__ void k() {}»'}"},
        {"Mako",
         "Template('''«cuda:\n<%\n  import math\n%>\n% for t in the_types:\n__global__ void k(${t} *x) {}\n% endfor\n»''')"},
        {"Jinja", "s = '''«cuda:\n{% for t in types %}\n__global__ void k({{type}} *x) {\n}\n{% endfor %}\n»'''"},
        {"unformatted template", "s = '''«cuda:\n__global__ void {name}({t} *x) {{\n}}\n»'''"},
        {"lines that are replaced", "s.replace('''«cuda:\nint i = threadIdx.x;\n»''', '')"},
        {"statements of a generator",
         "w('«cpp:#include <vector>»')\nw(f'«cpp:if ({c}) {{»')\nw(f'«cpp:{a} = {b};»')\nw('«cpp:return x;»')\nw('done;')"},
    });
}

void DetectionTest::piecesOfOneKernel_data()
{
    addCases({
        {"adjacent", "s = ('«cuda:__global__ void k() {\\n»'\n  '«cuda:  x = 1;\\n»'\n  '«cuda:}»')"},
        {"starts with a brace and escapes", "asm('«ptx:{\\n\\t»' '«ptx:.reg .pred p;\\n\\t»' '«ptx:}\\n»')"},
        {"split statement", "s = '''«cuda:__global__ void k() { int n = »''' + f'{n}' + '''«cuda:; }»'''"},
        {"extended", "s = '«cuda:__global__ void k() {»'\ns += '«cuda:x = 1;»'\ns += '«cuda:}»'"},
        {"joined", "s = '\\n'.join(['«mlir:module {»', '«mlir:  func.func private @f()»', '«mlir:}»'])"},
        {"pasted code", "body = '«cuda:x[0] = 1;»'\ns = f'«cuda:__global__ void k() {{ {body} }}»'"},
        {"pasted type", "t = 'unsigned int'\nload_inline('m', f'«cpp:void f({t} x);»')"},
        {"joined type", "s = '«cuda:__global__ void k(»' + 'const float *' + '«cuda:x) {}»'"},
        {"leading type", "s = 'int ' + '«cuda:i = f(threadIdx.x)»' + '«cuda:;»'"},
        {"function that only passes pieces on",
         "A = '«cuda:__global__ void k() {»'\ndef a(): return A\ndef b(): return a() + '«cuda:int x»'"},
        {"pasted operand", "v = '%arg0'\ns = f'«mlir:%0 = arith.addi {v}, {v} : i32»'"},
        {"pasted label", "d = 'Shape (MxN): 4x4'\ns = f'«mlir:func.func @f() attributes {{d = \"{d}\"}}»'"},
        {"quoted in a prompt", "k = '«cuda:__global__ void k() {}»'\np = f'Make the kernel faster:\\n{k}'"},
    });
}

void DetectionTest::notRegions_data()
{
    addCases({
        {"path", "cuda_home = '/usr/local/cuda'"},
        {"flags", "cpp_flags = '-O3'\ncuda_flags = '''\n-O3\n--use_fast_math\n'''"},
        {"architectures", "CUDA_ARCH_LIST = '8.0;8.6;9.0+PTX'\nhip_arch = 'gfx90a;gfx942'"},
        {"version", "cuda_version = '12.4.1'\nmlir_version = '19.0.0'"},
        {"kernel name", "add_kernel = 'vector_add'\ncuda_device = 'cuda:0'"},
        {"empty", "cuda_src = ''"},
        {"named message", "cuda_error = 'launch failed ({code}) {name}'"},
        {"named help", "cuda_help = '''\nInstall CUDA first\n'''"},
        {"similar names", "hipster = 'f(x);'\nship_it = 'f(x);'\nbarracuda = 'f(x);'"},
        {"module docstring", "'''\n__global__ void k() {}\n'''"},
        {"function docstring", "def f():\n    '''Example:\n\n    __global__ void k() {}\n    '''"},
        {"prose", "s = 'Each thread reads threadIdx.x and a __global__ function returns void.'"},
        {"message", "raise ValueError('Missing __global__ kernel definition')"},
        {"message with a semicolon", "s = 'threadIdx values must stay below their limit;'"},
        {"lone word", "ok = '__global__' in code\nwords = ['torch::Tensor', 'threadIdx', 'func.func']"},
        {"needles",
         "a = '#include <cuda.h>' in s\nb = s.count('__syncthreads();')\nself.assertIn('tt.func public @f', s)"},
        {"regex", R"py(p = r'__global__\s+void\s+(\w+)\s*\([^)]*\)\s*\{')py"},
        {"regex by its use", "re.compile('#include <(cuda|hip).h>')"},
        {"regex for MLIR", "p = r'%(?P<v>\\w+) = arith.constant 0 : i32'"},
        {"base64", "cuda_blob = '''\nH4sIAAAAAAAAA8tIzcnJVyjPL8pJAQCFEUoNCwAAAA+/\nAAAAB3NzaC1yc2EAAAADAQABAAABAQ==\n'''"},
        {"base64 on one line", "cuda_blob = '''\nH4sIAAAAAAAAA8tIzcnJVyjPL8pJAQCFEUoNCwAAAA==\n'''"},
        {"base64 with slashes", "CUDA_SRC_PACKED = '''\neJzL/UjN+clX//8vykkBABoLBF0=\n'''"},
        {"base85", "CUDA_SRC_PACKED = 'c$@(O0}uSs;aB{Zx3*Lq!hT7-vKd9=mWp2<Ry>eNu8?Gi@bX^cFo_4jH`sA|tY~kD;'"},
        {"log messages", "log('my.backend: %s', a)\nlog('a.b %s : %5.1f', a)\nlog('tensor.shape %s', a)\nlog('x.y: %(n)d%%', a)"},
        {"Fortran", "s = '#define N 8\\nSUBROUTINE clear(a)\\n  a = 0\\nEND'\nt = '#define N 8\\nreal :: a(N)'"},
        {"assembly", "s = '#define N 8\\n.globl f\\nf: ret'"},
        {"prompt", "p = '''You are an expert. Improve the kernel.\n\n__global__ void k() {\n  x = 1;\n}\n'''"},
        {"terse prompt", "p = '''Optimize this kernel:\n__global__ void k() {\n  x = 1;\n}\n'''"},
        {"Markdown", "p = '''\n```cuda\n__global__ void k() {}\n```\n'''"},
        {"LLVM IR", "add_kernel = '''\ndefine void @k(ptr %a) {\n  %0 = load i32, ptr %a\n  ret void\n}\n'''"},
        {"Triton", "add_kernel = '''\n@triton.jit\ndef k(x):\n    i = tl.program_id(0)\n'''"},
        {"Numba", "s = 'i = cuda.blockIdx.x * n + cuda.threadIdx.x'"},
        {"Python that holds CUDA", "s = '''\nimport torch\nsrc = \"\"\"\n__global__ void k() {}\n\"\"\"\n'''"},
        {"pass pipeline", "mlir_pipeline = 'builtin.module(func.func(canonicalize,cse{top-down=true}))'"},
        {"shell script", "s = '''#!/bin/sh\ncat > k.cu <<E\n__global__ void k() {}\nE\n'''"},
        {"GLSL", "s = '''\n#version 450\n#define N 4\nvoid main() { float x = 1.0; }\n'''"},
        {"JavaScript", "s = '''\nconst x = 1;\nif (x) { printf(x); }\n'''"},
        {"Java", "s = '''\npublic class A {\n  int f(int x) { return x; }\n}\n'''"},
        {"Nix and Python beside a generator",
         "w('«cpp:#include <vector>»')\nw('«cpp:a = b;»')\nw('«cpp:f(x);»')\nw('«cpp:return x;»')\n"
         "n = 'f {\\n  inherit self;\\n  path = ./.;\\n};'\np = 'for _ in range(3):\\n  f(x);'"},
        {"statements in no known language", "w('a = b;')\nw('f(x);')\nw('return x;')"},
        {"other code beside a kernel",
         "k = '«cuda:__global__ void k() {}»'\na = 'SELECT f(x) FROM t;'\nb = 'color: rgb(0, 0, 0);'\n"
         "c = 'let x = f(y);'\nd = 'return f(x)'\ne = 'x = 1;'"},
    });
}

void DetectionTest::brokenPython_data()
{
    addCases({
        {"unclosed literal", "cuda_src = '''«cuda:\n__global__ void k() {\n\ndef f():\n    pass\n»"},
        {"unclosed call", "x = '«cuda:a»'\nload_inline('m', [], x"},
        {"error above", "def (:\nx = = 1\ns = '«cuda:__global__ void k() {}»'"},
        {"unclosed quote above", "x = 'oops\ns = '«cuda:__global__ void k() {}»'"},
        {"Python 2", "print '«cuda:__global__ void k() {}»'"},
        {"bad indentation", "if x:\n        a = 1\n    cuda_src = '«cuda:void f() {}»'"},
        {"single braces in an f-string", "s = f'''«cuda:\n__global__ void k() {\n  x = 1;\n}\n»'''"},
    });
}
// clang-format on

void DetectionTest::anyQuotesAndPrefix()
{
    for (const QString &prefix : u",r,b,f,t,u,R,B,F,rb,Br,fR,Rf,tr"_s.split(u',')) {
        for (const QString &quote : {u"'"_s, u"\""_s, u"'''"_s, u"\"\"\""_s}) {
            const QString code = u"__device__ int f(int x);"_s;
            const Analysis analysis = analyse(u"s = %1%2%3%2"_s.arg(prefix, quote, code));
            QVERIFY2(analysis.regions.size() == 1, qPrintable(analysis.source));
            QCOMPARE(analysis.regions.front().range.of(analysis.source), code);
        }
    }
}

void DetectionTest::markerFarIntoTheText()
{
    const QString code = u"int f(int x) { return x; }\n"_s.repeated(4000) + u"void g() { hipDeviceSynchronize(); }"_s;
    for (const QString &script : {u"s = '''%1'''"_s, u"load_inline('m', [], '''%1''')"_s})
        QCOMPARE(analyse(script.arg(code)).regions.at(0).language, Language::Hip);
}

void DetectionTest::languageOfFilesWithoutExtension()
{
    QCOMPARE(languageOfFile(u"-", u"import torch\n"), Language::Python);
    QCOMPARE(languageOfFile(u"-", u"__global__ void k() {}\n"), Language::Cuda);
    QCOMPARE(languageOfFile(u"dump.log", u"// -----// IR Dump After CSE (cse) //----- //\n"), Language::Mlir);
    QCOMPARE(languageOfFile(u"README", u"This is the manual.\n"), Language::Text);
}

void DetectionTest::staysLinear_data()
{
    constexpr int Many = 50'000;
    QTest::addColumn<QString>("script");
    QTest::newRow("shared history") << QString(u"s = 'a (b) c d'\n"_s + u"s = s + x\nf(s + y)\n"_s.repeated(Many));
    QTest::newRow("fragments") << QString(u"w('#include <a>')\n"_s + u"w('a = b;')\n"_s.repeated(Many));
    QTest::newRow("adjacent") << QString(u"s = ('__global__ void k() {'\n"_s + u"'a = b;'\n"_s.repeated(Many) + u')');
    QTest::newRow("comments") << u"# language=cuda\n"_s.repeated(Many);
    QTest::newRow("one line") << u"s = '%1'"_s.arg(u"k<<<(a "_s.repeated(Many));
}

void DetectionTest::staysLinear()
{
    // Anything quadratic in these takes longer than the test is given to run.
    QFETCH(QString, script);
    const Analysis analysis = analyse(script);
    QCOMPARE(analysis.source, script);
    QVERIFY(std::ranges::is_sorted(analysis.regions, {}, [](const Region &region) { return region.range.begin; }));
}

QTEST_GUILESS_MAIN(DetectionTest)
#include "detectiontest.moc"
