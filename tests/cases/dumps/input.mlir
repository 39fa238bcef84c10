#map = affine_map<(d0) -> (d0 + 1)>
func.func @twice(%x: i32, %m: memref<8xi32, #map>) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.xori %a, %x : i32
  %d = arith.subi %c, %b : i32
  return %d : i32
}
func.func private @unused(%x: i32) -> i32 {
  return %x : i32
}
