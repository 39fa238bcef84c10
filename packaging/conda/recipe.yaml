# Built by `packaging/dev conda`, which sets the two variables.
package:
  name: kernelpad
  version: ${{ env.get("KERNELPAD_VERSION") }}

source:
  - path: ../..
  # conda-forge has no package of this header-only library.
  - path: ${{ env.get("KERNELPAD_DTL") }}
    target_directory: third-party/dtl
    use_gitignore: false

build:
  number: 0
  script:
    # Nor has it one of KSyntaxHighlighting, which is linked statically.
    - export CMAKE_PREFIX_PATH="$PREFIX:$PWD/third-party/kf6"
    - packaging/build-syntax-highlighting "$PWD/third-party/kf6"
    - >-
      cmake -S . -B build-package -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$PREFIX"
      -DCMAKE_UNITY_BUILD=ON -DBUILD_TESTING=OFF -DDTL_INCLUDE_DIR="$PWD/third-party"
    - cmake --build build-package --parallel "$CPU_COUNT"
    - cmake --install build-package --strip

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=3.24
    - ninja
    - perl
    - pkg-config
  host:
    - icu
    - libgl-devel
    - libiconv
    - pcre2
    - qt6-main
    - simdjson
    - xxhash
    - zlib
  run:
    - font-ttf-dejavu-sans-mono

tests:
  - script:
      - kernelpad extract --json "$PREFIX/share/doc/kernelpad/examples/softmax_cuda.py" | grep -q __global__

about:
  summary: Viewer and editor for GPU kernels in Python strings, and for MLIR
  license: MIT AND BSD-3-Clause AND LGPL-2.0-or-later
  license_file: LICENSE
