<?xml version="1.0" encoding="UTF-8"?>
<!-- The types that shared-mime-info lacks. It has OpenCL. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-cuda">
    <comment>CUDA source code</comment>
    <sub-class-of type="text/x-c++src"/>
    <glob pattern="*.cu"/>
    <glob pattern="*.cuh"/>
  </mime-type>
  <mime-type type="text/x-hip">
    <comment>HIP source code</comment>
    <sub-class-of type="text/x-c++src"/>
    <glob pattern="*.hip"/>
  </mime-type>
  <mime-type type="text/x-metal">
    <comment>Metal shader source code</comment>
    <sub-class-of type="text/x-c++src"/>
    <glob pattern="*.metal"/>
  </mime-type>
  <mime-type type="text/x-mlir">
    <comment>MLIR code</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mlir"/>
    <glob pattern="*.ttir"/>
    <glob pattern="*.ttgir"/>
  </mime-type>
  <mime-type type="text/x-ptx">
    <comment>PTX assembly code</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ptx"/>
  </mime-type>
</mime-info>
