package weft.compute.cuda;

import jcuda.driver.CUdeviceptr;

/** Turns JCuda's device pointers into numbers and back. */
final class Address extends CUdeviceptr {
  static CUdeviceptr of(long address) {
    return new CUdeviceptr().withByteOffset(address);
  }

  long value() {
    return getNativePointer();
  }
}
