// RUN: mlir-opt %s --canonicalize | FileCheck %s

#edge = affine_map<(d0)[s0] -> (32, s0 - d0)>
!matrix = memref<?x128xf32>

module @example {
  // CHECK-LABEL: func.func @matmul
  // CHECK:         scf.for %[[TILE:.*]] = %{{.*}} to
  // CHECK:           arith.mulf
  func.func @matmul(%a: !matrix, %b: memref<128x128xf32>, %c: !matrix) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %c128 = arith.constant 128 : index
    %rows = memref.dim %a, %c0 : !matrix
    scf.for %tile = %c0 to %rows step %c32 {
      %height = affine.min #edge(%tile)[%rows]
      scf.parallel (%i, %j) = (%c0, %c0) to (%height, %c128) step (%c1, %c1) {
        %row = arith.addi %tile, %i : index
        %dot = func.call @dot(%a, %b, %row, %j) : (!matrix, memref<128x128xf32>, index, index) -> f32
        memref.store %dot, %c[%row, %j] : !matrix
      }
    }
    return
  }

  func.func private @dot(%a: !matrix, %b: memref<128x128xf32>, %row: index, %column: index) -> f32 {
    %zero = arith.constant 0.0e+00 : f32
    %sum = affine.for %k = 0 to 128 iter_args(%partial = %zero) -> (f32) {
      %x = memref.load %a[%row, %k] : !matrix
      %y = memref.load %b[%k, %column] : memref<128x128xf32>
      %product = arith.mulf %x, %y : f32
      %next = arith.addf %partial, %product : f32
      affine.yield %next : f32
    }
    return %sum : f32
  }
}
