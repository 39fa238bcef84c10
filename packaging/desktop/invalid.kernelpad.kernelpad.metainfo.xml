<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- The ID must be a reversed domain name. The project has none, so it uses a reserved one. -->
  <id>invalid.kernelpad.kernelpad</id>
  <name>kernelpad</name>
  <summary>View and edit GPU kernels and MLIR</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>kernelpad developers</developer_name>
  <description>
    <p>
      A desktop viewer and editor for GPU kernels and MLIR. It finds the C++, CUDA and HIP inside Python strings,
      colours it, and shows each kernel beside its source as the compiler sees it.
    </p>
    <p>Errors land on your Python lines, and pass dumps of any size open at once. Only Run executes Python.</p>
  </description>
  <launchable type="desktop-id">kernelpad.desktop</launchable>
  <provides>
    <binary>kernelpad</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
