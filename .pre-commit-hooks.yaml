# For https://pre-commit.com. Both hooks use the kernelpad that is installed.
- id: kernelpad-check
  name: kernelpad check
  description: Finds mistakes in the kernels inside Python strings, without running anything.
  entry: kernelpad check
  language: system
  types_or: [python, jupyter]
  require_serial: true
- id: kernelpad-format
  name: kernelpad format
  description: Lays out the kernels inside Python strings with clang-format.
  entry: kernelpad format
  language: system
  types_or: [python, jupyter]
  require_serial: true
